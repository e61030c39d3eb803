#include "data/yaml/syntax.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "data/yaml/quirks.hpp"
#include "data/yaml/spans.hpp"

namespace flowsim::yaml {
namespace {

Diagnostic bad_yaml(Location where, std::string message, std::string hint) {
  return error("bad-yaml", std::move(where), std::move(message)).with_hint(std::move(hint));
}

Diagnostic unclosed_quote(Location where) {
  return bad_yaml(std::move(where), "this quote is never closed",
                  "end the string with the same quote");
}

Diagnostic missing_colon(Location where) {
  if (where.file->text().compare(where.offset, 2, "//") == 0) {
    return bad_yaml(std::move(where), "`//` does not start a comment here",
                    "JSON has no comments, and those of YAML start with `#`");
  }
  return bad_yaml(std::move(where), "this line is not `key: value`",
                  "put a colon and a space after the key, or indent the line if it continues text");
}

/// A key without its colon runs on into the next line, and yaml-cpp blames the colon there.
Location find_run_on_key(const ParserFault& fault) {
  if (fault.reason != "illegal map value") return {};
  const SourceFile& file = *fault.where.file;
  const std::string_view text = file.text();
  std::size_t at = skip_blanks(text, fault.last_node_end);
  while (at + 1 < text.size() && contains(":-", text.substr(at, 1)) && is_space(text[at + 1])) {
    at = skip_blanks(text, at + 1);
  }
  const bool runs_on = file.line_of(at) < fault.where.line();
  return runs_on ? file.at(at) : Location{};
}

Status check_indentation_at(const Location& where) {
  const std::string& text = where.file->text();
  const auto first = text.find_first_not_of(' ', where.file->start_of_line(where.line()));
  if (first == std::string::npos || text[first] != '\t') return {};
  return bad_yaml(where.file->at(first), "this line is indented with a tab",
                  "YAML is indented with spaces");
}

bool starts_with_bracket(std::string_view text) {
  const std::string_view start = text.substr(skip_blanks(text, 0));
  return start.starts_with('{') || start.starts_with('[');
}

/// `reason` is yaml-cpp's own message, which is all that tells its faults apart.
std::string hint_for(std::string_view reason) {
  if (contains(reason, "anchor") || contains(reason, "alias")) {
    return "define `&name` before `*name`, and quote text that starts with `*` or `&`";
  }
  if (contains(reason, "invalid unicode")) {
    return "write the character itself: Flow reads no surrogate pair here, even in JSON";
  }
  if (contains(reason, "escape") || contains(reason, "hex number")) {
    return "double the backslash, or use single quotes";
  }
  return "check the indentation and brackets here, and quote text that holds `: ` or `#`";
}

}  // namespace

Status check_characters(const SourceFile& file) {
  const std::string& text = file.text();
  // yaml-cpp takes some of these for the end of the file.
  const auto control = std::find_if(text.begin(), text.end(), [](char c) {
    return (static_cast<unsigned char>(c) < 0x20 && c != '\n' && c != '\t') || c == '\x7F';
  });
  if (control != text.end()) {
    return bad_yaml(file.at(control - text.begin()), "YAML allows no control character",
                    *control == '\r' ? "end lines with LF or CRLF"
                                     : "remove it, or escape it in double quotes");
  }
  if (text.starts_with("```")) {
    return bad_yaml(file.at(0), "this is a Markdown code fence", "remove it, and the closing one");
  }
  // Loading took the first mark. yaml-cpp would skip another without counting its bytes.
  if (!text.starts_with("\xEF\xBB\xBF")) return {};
  return bad_yaml(file.at(0), "this file starts with two byte order marks",
                  "save it as UTF-8 without one");
}

Status check_anchor_name(std::string_view name, Location where) {
  const auto fits = [](char c) { return is_letter(c) || is_digit(c) || c == '-' || c == '_'; };
  if (std::all_of(name.begin(), name.end(), fits)) return {};
  return bad_yaml(std::move(where), "Flow does not read this anchor's name",
                  "use letters, digits, `-` and `_`, or quote text that starts with `&`");
}

Status check_quoted(const Node& scalar) {
  const std::string_view text = scalar.file->text();
  const auto end = end_of_quoted(text, scalar.begin);
  if (!end || find_unclosed_quote(text, scalar.begin, scalar.begin + 1)) {
    return unclosed_quote(scalar.where());
  }
  if (text[scalar.begin] != '"') return {};
  // yaml-cpp takes `\'` for a quote, and Flow refuses it.
  for (std::size_t at = scalar.begin; at < *end; ++at) {
    if (text[at] != '\\') continue;
    if (text[at + 1] == '\'') {
      return bad_yaml(scalar.file->at(at), "`\\'` is not an escape", "remove the backslash");
    }
    ++at;  // The escaped character may itself be a backslash.
  }
  return {};
}

Status check_plain(const Node& scalar) {
  if (!scalar.file->path().ends_with(".json")) return {};
  const std::string_view text = scalar.file->text();
  const std::string_view written = text.substr(scalar.begin, scalar.end - scalar.begin);
  const auto at = std::min(written.find("//"), written.find("/*"));
  // After a colon, the slashes are those of a URL.
  if (at == std::string_view::npos || written.substr(0, at).ends_with(':')) return {};
  return bad_yaml(scalar.file->at(scalar.begin + at), "Flow would read this comment as data",
                  "remove it: JSON has no comments");
}

Status check_indentation(const Node& node) {
  return node.begin == node.end ? Status{} : check_indentation_at(node.where());
}

Status check_key(const Node& key, const Node& mapping, std::size_t previous_end) {
  if (key.is_array() || key.is_object()) {
    return bad_yaml(key.where(), "a key must be a scalar", "quote it if it is meant as text");
  }
  if (key.begin == key.end) {
    return bad_yaml(key.where(), "a key is missing here",
                    "write it on the line of its colon, in at most 1,024 characters");
  }
  if (mapping.style != Style::Block) return {};
  const std::string_view text = key.file->text();
  if (text.substr(key.begin).starts_with("\u00A0")) {
    return bad_yaml(key.where(), "this line is not indented with plain spaces",
                    "retype its indentation, or quote the key if this is part of it");
  }
  // yaml-cpp accepts a last line with no colon as a key without a value. Only `? key` may be that.
  const std::size_t start = skip_properties(text, skip_blanks(text, previous_end));
  const bool is_explicit = start < key.begin && text[start] == '?';
  const auto next = text.find_first_not_of(" \t", key.end);
  const bool has_colon = next != std::string_view::npos && text[next] == ':' &&
                         !contains(text.substr(key.begin, key.end - key.begin), "\n");
  if (is_explicit || has_colon) return {};
  return missing_colon(key.where());
}

Diagnostic text_after_document(const Location& where, std::size_t document_end) {
  const std::string_view text = where.file->text();
  const std::string_view next = text.substr(skip_blanks(text, document_end));
  if (next.starts_with("---") || next.starts_with("...")) {
    return bad_yaml(where, "a second YAML document starts here",
                    "a file holds one document; move this one to a file of its own");
  }
  if (starts_with_bracket(text) && starts_with_bracket(next)) {
    return bad_yaml(where, "a second value starts here, and this file holds only one",
                    "put JSON lines in one array, as `jq -s .` does");
  }
  return bad_yaml(where, "this text belongs to no value", hint_for({}));
}

Diagnostic explain(const ParserFault& fault) {
  // The usual mistakes are tried in turn, and yaml-cpp's own words are the last resort.
  const SourceFile& file = *fault.where.file;
  if (const auto at = find_unclosed_quote(file.text(), fault.last_node_end, fault.where.offset)) {
    return unclosed_quote(file.at(*at));
  }
  if (fault.bracket && skip_blanks(file.text(), fault.where.offset) == file.text().size()) {
    return bad_yaml(fault.bracket, "this bracket is never closed",
                    "close it, or quote text that starts with `[` or `{`");
  }
  // Inside brackets a tab is only white space.
  const bool in_brackets = fault.bracket || starts_with_bracket(file.text());
  if (Status indentation = check_indentation_at(fault.where); !indentation && !in_brackets) {
    return std::move(indentation.error());
  }
  if (const Location key = find_run_on_key(fault)) return missing_colon(key);
  Diagnostic found =
      bad_yaml(fault.where, "this is not valid YAML: " + undisguise(std::string{fault.reason}),
               hint_for(fault.reason));
  if (fault.bracket) {
    found.details.push_back(fmt::format("inside the bracket at {}", fault.bracket.file_and_line()));
  }
  return found;
}

}  // namespace flowsim::yaml
