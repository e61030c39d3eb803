#pragma once

#include <string>
#include <vector>

#include "base/diagnostic.hpp"
#include "data/yaml/library.hpp"

namespace flowsim::spec {

/// Reports each file that is named like a side file but was not read, since its tests would
/// otherwise go missing in silence. It looks beside the `catalog_files` that were loaded, and
/// beside the targets of those that are links.
void report_stray_side_files(const yaml::Library& library,
                             const std::vector<std::string>& catalog_files,
                             Diagnostics& diagnostics);

}  // namespace flowsim::spec
