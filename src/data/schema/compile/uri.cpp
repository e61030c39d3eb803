#include "data/schema/compile/uri.hpp"

#include <fmt/core.h>

#include <vector>

#include "base/bytes.hpp"
#include "base/text.hpp"

namespace flowsim::schema {
namespace {

/// Cuts off and returns what follows the first `mark`.
std::optional<std::string_view> cut_after(std::string_view& text, char mark) {
  const std::size_t at = text.find(mark);
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view tail = text.substr(at + 1);
  text = text.substr(0, at);
  return tail;
}

std::string without_dot_segments(std::string_view path) {
  if (!path.starts_with('/')) return std::string{path};
  const std::vector<std::string_view> segments = split(path.substr(1), '/');
  std::vector<std::string_view> kept;
  for (const std::string_view& segment : segments) {
    if (segment == ".." && !kept.empty()) kept.pop_back();
    if (segment != "." && segment != "..") {
      kept.push_back(segment);
    } else if (&segment == &segments.back()) {
      kept.emplace_back();
    }
  }
  return "/" + join(kept, "/");
}

std::string merge_paths(const UriParts& base, std::string_view path) {
  if (path.starts_with('/')) return std::string{path};
  if (base.authority && base.path.empty()) return "/" + std::string{path};
  return std::string{base.path.substr(0, base.path.rfind('/') + 1)}.append(path);
}

std::string encode_path(std::string_view path) {
  std::string encoded;
  for (const char c : path) {
    if (is_letter(c) || is_digit(c) || contains("/-._~!$&'()*+,;=:@", {&c, 1})) {
      encoded += c;
    } else {
      encoded += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  return encoded;
}

}  // namespace

UriParts UriParts::of(std::string_view text) {
  UriParts parts;
  parts.fragment = cut_after(text, '#');
  parts.query = cut_after(text, '?');
  if (const std::size_t at = text.find_first_of(":/"); at < text.size() && text[at] == ':') {
    parts.scheme = text.substr(0, at);
    text.remove_prefix(at + 1);
  }
  if (text.starts_with("//")) {
    parts.authority = text.substr(2, text.find('/', 2) - 2);
    text.remove_prefix(2 + parts.authority->size());
  }
  parts.path = text;
  return parts;
}

std::string resolve_uri(std::string_view base, std::string_view reference) {
  const UriParts from = UriParts::of(base);
  UriParts to = UriParts::of(reference);
  std::string path{to.path};
  if (!to.scheme && !to.authority) {
    to.authority = from.authority;
    if (to.path.empty() && !to.query) to.query = from.query;
    path = to.path.empty() ? std::string{from.path} : merge_paths(from, to.path);
  }
  const std::string scheme = to_lower(to.scheme.value_or(from.scheme.value_or("")));
  // One file must have one URI, however its path was escaped, or it would be compiled twice.
  if (scheme == "file") {
    path = encode_path(decode_percent(path));
    to.authority = to.authority.value_or("");
  }

  std::string uri = scheme + ":";
  if (to.authority) uri.append("//").append(*to.authority);
  uri += without_dot_segments(path);
  if (to.query) uri.append("?").append(*to.query);
  return uri;
}

std::string file_uri(std::string_view absolute_path) {
  return "file://" + encode_path(absolute_path);
}

std::optional<std::string> path_of_uri(std::string_view uri) {
  const UriParts parts = UriParts::of(uri);
  if (!uri.starts_with("file:///") || parts.query) return std::nullopt;
  return decode_percent(parts.path);
}

}  // namespace flowsim::schema
