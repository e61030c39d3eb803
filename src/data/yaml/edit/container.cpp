#include "data/yaml/edit/container.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "data/yaml/spans.hpp"

namespace flowsim::edit {

Container::Container(const yaml::Node& node, Splices& splices)
    : node_{node}, text_{node.file->text()}, splices_{splices} {
  // A slot is the text of one child, with its dash or its key. Each starts at the first thing
  // after the previous one and its comma.
  std::size_t at = node.begin + (is_block() ? 0 : 1);
  const auto add_slot = [&](std::size_t end) {
    Slot& slot = slots_.emplace_back(Slot{yaml::skip_blanks(text_, at), end});
    at = yaml::skip_blanks(text_, end);
    if (!is_block() && text_.substr(at).starts_with(',')) slot.comma = at++;
  };
  for (const yaml::Node* item : node.items) add_slot(item->end);
  for (const yaml::Entry& entry : node.entries) add_slot(entry.value->end);
}

void Container::arrange(const std::vector<Child>& children) {
  if (children.empty() && is_block()) return collapse(node_.is_array() ? "[]" : "{}");
  // Between two children that are kept, the old slots go and the new texts come.
  std::size_t next = 0;
  std::vector<std::string> added;
  for (const Child& child : children) {
    if (child.kept) {
      fill_gap(next, *child.kept, std::move(added));
      added.clear();
      next = *child.kept + 1;
    } else {
      added.push_back(child.text);
    }
  }
  fill_gap(next, slots_.size(), std::move(added));
  if (is_block()) {
    remove_from_block();
  } else {
    remove_from_flow();
  }
}

void Container::collapse(const std::string& text) {
  const Slot& first = slots_.front();
  // The lead is what comes before the block, such as `documents:`. The text goes on its line.
  const std::size_t lead_end = text_.substr(0, first.begin).find_last_not_of(" \t\n") + 1;
  const std::size_t lead_start = line_start(text_, lead_end);
  if (lead_end == 0) {
    splices_.push_back({first.begin, first.end, text});
  } else if (contains(text_.substr(lead_start, lead_end - lead_start), "#")) {
    // That line ends in a comment, so the text stays below it. It must then be indented, which a
    // list in the same column as its key was not.
    const bool is_indented = first.begin - line_start(text_, first.begin) > 0 && node_.is_object();
    splices_.push_back({first.begin, first.end, (is_indented ? "" : "  ") + text});
  } else {
    splices_.push_back({lead_end, first.end, " " + text});
  }
  for (std::size_t i = 1; i < slots_.size(); ++i) erase_lines(slots_[i].begin, slots_[i].end);
}

std::string Container::laid_out(const std::string& text, const Slot& beside) const {
  std::string whole = is_block() ? "- " + replace_all(text, "\n", "\n  ") : text;
  if (!contains(whole, "\n")) return whole;
  return replace_all(whole, "\n", "\n" + indent_to(text_, beside.begin));
}

/// Puts `texts` where the slots from `from` up to `to` were. Old slots are overwritten first, so
/// any texts left over are inserted beside a slot that stays, and any slots left over are removed.
void Container::fill_gap(std::size_t from, std::size_t to, std::vector<std::string> texts) {
  auto text = texts.begin();
  for (; from < to; ++from) {
    Slot& slot = slots_[from];
    slot.removed = text == texts.end();
    if (!slot.removed) splices_.push_back({slot.begin, slot.end, laid_out(*text++, slot)});
  }
  texts.erase(texts.begin(), text);
  if (texts.empty()) return;
  if (to == 0) {
    insert_first(texts);
  } else {
    insert_after(slots_[to - 1], texts);
  }
}

void Container::insert_first(const std::vector<std::string>& texts) {
  if (slots_.empty())
    return splices_.push_back({node_.begin + 1, node_.begin + 1, join(texts, ", ")});
  const Slot& first = slots_.front();
  std::string gap = is_block() ? "" : ",";
  gap += is_block() || starts_line(text_, first.begin) ? "\n" + indent_to(text_, first.begin) : " ";
  for (const std::string& text : texts) {
    splices_.push_back({first.begin, first.begin, laid_out(text, first) + gap});
  }
}

void Container::insert_after(const Slot& slot, const std::vector<std::string>& texts) {
  const std::size_t end = slot.comma ? *slot.comma + 1 : slot.end;
  const bool has_own_lines = starts_line(text_, slot.begin) && ends_line(text_, end);
  std::vector<std::string> parts;
  parts.reserve(texts.size());
  for (const std::string& text : texts) parts.push_back(laid_out(text, slot));
  if (!is_block() && !has_own_lines) {
    return splices_.push_back({slot.end, slot.end, ", " + join(parts, ", ")});
  }
  if (!is_block() && !slot.comma) splices_.push_back({end, end, ","});
  const std::string indent = indent_to(text_, slot.begin);
  const std::string lines = indent + join(parts, (is_block() ? "\n" : ",\n") + indent);
  splices_.push_back(insert_below(text_, end, slot.comma ? lines + "," : lines));
}

void Container::remove_from_block() {
  auto slot = slots_.begin();
  if (slot->removed && !starts_line(text_, slot->begin)) {
    // It shares its line with a dash. The first survivor moves up, unless a comment is in between.
    const std::size_t begin = slot->begin;
    const auto is_next = [&](const Slot& above, const Slot& below) {
      return text_.find_first_not_of(" \t\n", line_end(text_, above.end)) == below.begin;
    };
    // Some slot stays, since a block that loses them all is collapsed, so `slot[1]` exists.
    while (slot->removed && is_next(slot[0], slot[1])) ++slot;
    erase(begin, slot->removed ? line_end(text_, slot->end) : slot->begin);
    ++slot;
  }
  for (; slot != slots_.end(); ++slot) {
    if (slot->removed) erase_lines(slot->begin, slot->end);
  }
}

void Container::remove_from_flow() {
  const auto last =
      std::find_if(slots_.rbegin(), slots_.rend(), [](const Slot& slot) { return !slot.removed; });
  const Slot* survivor = last == slots_.rend() ? nullptr : &*last;
  // The last child that stays keeps its comma only if the old list ended with one too.
  if (survivor && survivor->comma && !slots_.back().comma) {
    erase(*survivor->comma, *survivor->comma + 1);
  }
  for (const Slot& slot : slots_) {
    if (!slot.removed) continue;
    std::size_t end = slot.end;
    if (slot.comma == text_.find_first_not_of(" \t", end)) {
      end = *slot.comma + 1;
    } else if (slot.comma) {
      erase(*slot.comma, *slot.comma + 1);
    }
    // The white space goes too: the whole line, or else the side that faces the children that stay.
    if (starts_line(text_, slot.begin) && ends_line(text_, end)) {
      erase_lines(slot.begin, end);
    } else if (survivor && &slot > survivor && !starts_line(text_, slot.begin)) {
      erase(text_.find_last_not_of(" \t", slot.begin - 1) + 1, end);
    } else {
      const bool trails = (survivor != nullptr && &slot > survivor) || ends_line(text_, end);
      erase(slot.begin, trails ? end : text_.find_first_not_of(" \t", end));
    }
  }
}

void Container::erase_lines(std::size_t begin, std::size_t end) {
  erase(line_start(text_, begin), std::min(line_end(text_, end) + 1, text_.size()));
}

}  // namespace flowsim::edit
