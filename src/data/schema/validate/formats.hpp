#pragma once

#include <string_view>
#include <vector>

namespace flowsim::schema {

/// A value of the keyword `format`. There is one object for each, so addresses compare.
struct Format {
  std::string_view name;
  bool (*accepts)(std::string_view text);
  /// What a message says that a value should look like.
  std::string_view example;

  /// By name or alias. Null for a name that Flow does not know.
  static const Format* named(std::string_view name);
  static std::vector<std::string_view> names();
};

}  // namespace flowsim::schema
