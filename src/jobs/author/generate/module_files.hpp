#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/new_files.hpp"
#include "sim/plan/plan.hpp"

namespace flowsim::author {

/// A module that passes `validate` and throws when it runs, for each module file that is missing.
std::vector<NewFile> module_stubs(const spec::Catalog& catalog);

/// What an editor needs to follow a module's imports, where flowctl would put it.
struct EditorFiles {
  /// These do not exist yet.
  std::vector<NewFile> created;
  /// Generated types that are out of date.
  std::vector<NewFile> renewed;
};

EditorFiles editor_files(const FileSource& files, const plan::Plan& plan);

}  // namespace flowsim::author
