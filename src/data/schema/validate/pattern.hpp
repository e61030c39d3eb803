#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/result.hpp"

namespace re2 {
class RE2;
}

namespace flowsim::schema {

/// A regular expression in the syntax of Rust's `regex` crate, which Flow uses. Matching is
/// unanchored, takes linear time, and is safe from any thread.
class Pattern {
 public:
  /// A failure has no location.
  static Result<Pattern> compile(std::string_view text);

  const std::string& text() const { return text_; }
  bool matches(std::string_view subject) const;

 private:
  std::string text_;
  std::shared_ptr<const re2::RE2> compiled_;
};

}  // namespace flowsim::schema
