SELECT $tool, count(*) AS others FROM out WHERE member = $member;
INSERT INTO out VALUES ($member, $tool);
