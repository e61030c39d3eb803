#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>

#include "jobs/workload/definition.hpp"

namespace flowsim::workload {

/// An error if the task at `place` reads `_tp_time` from streams that are all `untimed`. Every row
/// of such a stream has the same time, in 1970, and so belongs to no window that anyone meant.
std::optional<Diagnostic> find_untimed_read(const Workload& workload, std::size_t place,
                                            const std::set<std::string>& untimed);

}  // namespace flowsim::workload
