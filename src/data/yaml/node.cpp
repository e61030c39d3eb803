#include "data/yaml/node.hpp"

#include "base/text.hpp"

namespace flowsim::yaml {
namespace {

/// The length of the escape sequence that starts `raw`.
std::size_t escape_length(std::string_view raw) {
  if (raw.starts_with("\\x")) return 4;
  if (raw.starts_with("\\u")) return 6;
  return raw.starts_with("\\U") ? 10 : 2;
}

/// Whether `raw` starts with an escape that stands for white space, such as `\n` or `\x20`.
bool escapes_space(std::string_view raw) {
  if (raw.size() < 2 || raw.front() != '\\') return false;
  if (escape_length(raw) == 2) return contains("ntrvf \t\n", raw.substr(1, 1));
  const std::string_view digits = raw.substr(2, escape_length(raw) - 2);
  unsigned code = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), code, 16);
  return code <= ' ' && is_space(static_cast<char>(code));
}

}  // namespace

const Node* Node::find(std::string_view name) const {
  for (const Entry& entry : entries) {
    if (entry.name() == name) return entry.value;
  }
  return nullptr;
}

void pack(const Node& node, doc::Builder& out) {
  if (node.is_object()) {
    out.begin_object();
    for (const Entry& entry : node.entries) pack(*entry.value, out.key(entry.name()));
    out.end();
  } else if (node.is_array()) {
    out.begin_array();
    for (const Node* item : node.items) pack(*item, out);
    out.end();
  } else if (node.is_string()) {
    out.string(node.text);
  } else {
    out.value(node.scalar ? node.scalar.root() : doc::Value::null());
  }
}

doc::Document to_document(const Node& node) {
  doc::Builder builder;
  pack(node, builder);
  return builder.finish();
}

// YAML's folding and indentation change only white space. So if both sides skip white space, the
// content's characters match the file's one for one, with an escape sequence counting as one. `i`
// walks the content and `at` the file.
MappedText mapped_text(const Node& string) {
  if (string.anchor) return mapped_text(*string.anchor);
  const std::string_view raw = std::string_view{string.file->text()}.substr(0, string.end);
  const std::string& text = string.text;
  const char quote = string.style == Style::Quoted ? raw[string.begin] : '\0';
  std::size_t at = string.begin + (quote == '\0' ? 0 : 1);
  if (string.style == Style::Block) at = std::min(raw.find('\n', at), raw.size());

  std::vector<MappedText::Run> runs{{0, at}};
  for (std::size_t i = 0; i < text.size() && at < raw.size(); ++i) {
    if (is_space(text[i])) continue;
    while (at < raw.size() &&
           (is_space(raw[at]) || (quote == '"' && escapes_space(raw.substr(at))))) {
      at += is_space(raw[at]) ? 1 : escape_length(raw.substr(at));
    }
    if (at >= raw.size()) break;
    // A new run starts wherever the two have drifted apart.
    if (at - runs.back().file_offset != i - runs.back().text_offset) runs.push_back({i, at});
    if (quote == '"' && raw[at] == '\\') {
      at += escape_length(raw.substr(at));
      while (i + 1 < text.size() && is_continuation_byte(text[i + 1])) ++i;
    } else if (quote == '\'' && raw[at] == '\'') {
      at += 2;  // Inside single quotes, a quote is written twice.
    } else {
      ++at;
    }
  }
  return {text, string.file->shared_from_this(), std::move(runs)};
}

}  // namespace flowsim::yaml
