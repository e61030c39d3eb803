#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "engines/module/check/workspace.hpp"
#include "engines/module/definition.hpp"

namespace flowsim::module {

/// One complaint of a checker's.
struct Fault {
  /// The entry is a few lines of ours that use the module's class as a run would.
  enum class File { Module, Entry, Other };

  File file = File::Other;
  /// From 1.
  std::size_t line = 1;
  std::size_t column = 1;
  /// The message, and then its details. Never empty.
  std::vector<std::string> lines;
  std::string hint;
  /// It is of a kind that sound code also gets, when the type of something that it uses is unknown.
  bool may_be_for_lack_of_types = false;
};

struct Findings {
  std::vector<Fault> faults;
  /// Says which import is not installed here, though Flow would install it.
  std::optional<Diagnostic> missing_package;
};

/// These fail, with the reason, when the module could not be checked.
Result<Findings> check_typescript(const Definition& definition, const Workspace& workspace);
Result<Findings> check_python(const Definition& definition, const Workspace& workspace);

}  // namespace flowsim::module
