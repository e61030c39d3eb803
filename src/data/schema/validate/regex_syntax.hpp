#pragma once

#include <string>
#include <string_view>

#include "base/result.hpp"

namespace flowsim::schema {

/// Respells a pattern of Rust's `regex` crate for RE2, whose `\d`, `\s` and `\w` are ASCII only and
/// which lacks some escapes, flags and long repetitions. What Rust refuses or RE2 would misread
/// fails here, with only a message; other faults are left for RE2 to find.
Result<std::string> translate_rust_regex(std::string_view pattern);

}  // namespace flowsim::schema
