#pragma once

#include <doctest/doctest.h>

#include <ostream>
#include <string>

#include "base/result.hpp"
#include "support/memory_files.hpp"

namespace flowsim::test {

/// `path:line:column: code`, which is what most tests pin of a diagnostic.
inline std::string place_and_code(const Diagnostic& diagnostic) {
  if (!diagnostic.where) return diagnostic.code;
  return diagnostic.where.file_and_line() + ":" + std::to_string(diagnostic.where.column()) + ": " +
         diagnostic.code;
}

/// The value of a result that has to have one.
template <typename T>
T must(Result<T> result) {
  if (!result) FAIL(place_and_code(result.error()) << ": " << result.error().message);
  return std::move(result).take();
}

/// Where and why a result failed, or "no fault".
template <typename T>
std::string fault_of(const Result<T>& result) {
  return result ? "no fault" : place_and_code(result.error());
}

}  // namespace flowsim::test
