#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.hpp"

namespace flowsim {

enum class Severity { Error, Warning, Note };

std::string_view name_of(Severity severity);

/// Something to tell the user about their files. Kept as data, and rendered once, at the edge.
struct Diagnostic {
  Severity severity = Severity::Error;
  /// A stable kebab-case name, which has a row in the table of `base/codes.cpp`.
  std::string code;
  Location where;
  std::string message;
  /// Further facts, a line each.
  std::vector<std::string> details;
  /// How to fix it.
  std::string hint;

  /// These chain onto a new diagnostic: `return error(...).with_hint("...");`.
  Diagnostic&& with_detail(std::string detail) &&;
  Diagnostic&& with_hint(std::string fix) &&;
};

[[gnu::cold]] Diagnostic error(std::string code, Location where, std::string message);
Diagnostic warning(std::string code, Location where, std::string message);
Diagnostic note(std::string code, Location where, std::string message);

/// Everything that a check found, for checks that go on after the first fault.
class Diagnostics {
 public:
  void add(Diagnostic diagnostic);
  void add(Diagnostics others);

  std::size_t error_count() const { return error_count_; }
  bool has_errors() const { return error_count_ > 0; }
  bool empty() const { return all_.empty(); }
  /// In the order found.
  const std::vector<Diagnostic>& all() const { return all_; }
  /// By file and position, without repeats. Repeats arise when, say, two collections share a schema
  /// file and each finds the same fault in it.
  std::vector<Diagnostic> sorted() const;

 private:
  std::vector<Diagnostic> all_;
  std::size_t error_count_ = 0;
};

}  // namespace flowsim
