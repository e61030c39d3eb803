#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace flowsim::schema {

/// The five components of RFC 3986. Any text splits; nothing is checked.
struct UriParts {
  std::optional<std::string_view> scheme;
  std::optional<std::string_view> authority;
  std::string_view path;
  std::optional<std::string_view> query;
  std::optional<std::string_view> fragment;

  static UriParts of(std::string_view text);
};

/// `reference` made absolute against `base`, without its fragment. A file has one spelling.
std::string resolve_uri(std::string_view base, std::string_view reference);

std::string file_uri(std::string_view absolute_path);
/// The absolute path in a URI that names a local file.
std::optional<std::string> path_of_uri(std::string_view uri);

}  // namespace flowsim::schema
