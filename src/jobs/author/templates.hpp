#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/new_files.hpp"

/// The projects that `init` starts from. They are examples under specs/, built into the program.
namespace flowsim::author {

/// The default is first.
std::vector<std::string> template_names();
/// The files of the template `name`, as they would lie in `folder`.
std::vector<NewFile> template_files(std::string_view name, std::string_view folder);
/// Writes those files, all or none, and gives their paths. `name` must be a template's.
Result<std::vector<std::string>> init_project(std::string_view name, std::string_view folder);

}  // namespace flowsim::author
