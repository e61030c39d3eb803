DELETE FROM out WHERE member = $member AND tool = $tool;
