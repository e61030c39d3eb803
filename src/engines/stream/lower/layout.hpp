#pragma once

#include <initializer_list>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/time.hpp"

/// Text that people will read: SQL, YAML and their comments.
namespace flowsim::stream::lower {

using Blanks = std::initializer_list<std::pair<std::string_view, std::string_view>>;

/// `pattern`, less a first line feed, with each `${name}` replaced. The later lines of a value line
/// up under its first, and a line that an empty value leaves blank is dropped. Values are not
/// searched for blanks in turn.
std::string fill(std::string_view pattern, Blanks blanks);

/// With commas between them: on one line if they are short, and otherwise a line each.
std::string comma_list(const std::vector<std::string>& items);
/// `WHERE a`, then a line `AND b` for each other condition. Empty conditions are left out.
std::string where_all(std::initializer_list<std::string_view> conditions);
/// The paragraphs that are not empty, with a blank line between them.
std::string paragraphs(std::initializer_list<std::string_view> texts);

/// Our own sentences, as lines that start with `marker` and fit the page.
std::string comment(std::string_view marker, std::string_view sentences);

/// A SQL expression for `text` that is all on one line, so that no indentation can change it.
std::string text_literal(std::string_view text);
/// `6m30s`, which a catalog's `readDelay` takes too.
std::string spell_duration(Duration length);

/// Gives out names for columns and tables that need no quotes, and that no two things share.
class Names {
 public:
  Names();

  /// As near to `wish` as it can be. The name is also the holder's with each suffix below.
  std::string claim(std::string_view wish);

  static constexpr std::string_view kSum = "_sum";
  static constexpr std::string_view kCount = "_count";
  static constexpr std::string_view kMicros = "_micros";

 private:
  /// In lower case.
  std::set<std::string> taken_;
};

}  // namespace flowsim::stream::lower
