#include "data/yaml/tabs.hpp"

#include <algorithm>
#include <string>
#include <string_view>

#include "base/text.hpp"
#include "data/yaml/spans.hpp"

namespace flowsim::yaml {
namespace {

Diagnostic misplaced_tab(const SourceFile& file, std::size_t at) {
  return error("bad-yaml", file.at(at), "Flow does not read a tab here")
      .with_hint("YAML is indented with spaces, on blank lines and before comments too");
}

/// For the lines that start at `from` or later, and before `to`.
Status check_line_starts(const SourceFile& file, std::size_t from, std::size_t to) {
  const std::string_view text = std::string_view{file.text()}.substr(0, to);
  for (auto at = text.find('\t', from); at != std::string_view::npos;
       at = text.find('\t', at + 1)) {
    if (at == 0 || text[at - 1] == '\n') return misplaced_tab(file, at);
  }
  return {};
}

Status check_dash_before(const Node& item) {
  const std::string_view before = std::string_view{item.file->text()}.substr(0, item.begin);
  const std::size_t dash = before.find_last_not_of(" \t");
  if (dash == std::string_view::npos || before[dash] != '-') return {};
  const std::size_t tab = before.find('\t', dash);
  return tab == std::string_view::npos ? Status{} : misplaced_tab(*item.file, tab);
}

/// The first line with text sets the indentation, so no tab may follow its spaces. After that a tab
/// is text, unless it comes before the indentation is complete.
Status check_block_string(const Node& scalar) {
  const std::string_view text = scalar.file->text();
  const std::string_view header =
      text.substr(scalar.begin, end_of_name(text, scalar.begin) - scalar.begin);
  // A digit in the header gives the indentation outright.
  if (std::ranges::any_of(header, is_digit)) return {};
  std::size_t indentation = 0;
  for (auto end = text.find('\n', scalar.begin); end != std::string_view::npos;
       end = text.find('\n', end + 1)) {
    const std::size_t first = text.find_first_not_of(' ', end + 1);
    if (first == std::string_view::npos) break;
    const std::size_t spaces = first - end - 1;
    if (text[first] == '\t' && (indentation == 0 || spaces < indentation)) {
      return misplaced_tab(*scalar.file, first);
    }
    if (text[first] == '\n' || text[first] == '\t') continue;
    if (first >= scalar.end) break;
    if (indentation == 0) indentation = spaces;
  }
  return {};
}

}  // namespace

Status check_tabs(const SourceFile& file, const std::deque<Node>& nodes) {
  if (!contains(file.text(), "\t")) return {};
  std::size_t checked = 0;
  for (const Node& node : nodes) {
    if (node.is_alias || node.begin < checked) continue;
    if (node.style == Style::Quoted || node.style == Style::Flow) {
      TRY(check_line_starts(file, checked, node.begin));
      checked = node.end;
    } else if (node.style == Style::Block && node.is_string()) {
      TRY(check_block_string(node));
    } else {
      for (const Node* item : node.items) TRY(check_dash_before(*item));
    }
  }
  return check_line_starts(file, checked, file.text().size());
}

}  // namespace flowsim::yaml
