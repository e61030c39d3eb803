#pragma once

#include <vector>

#include "base/result.hpp"
#include "jobs/workload/store.hpp"
#include "jobs/workload/store_file.hpp"

namespace flowsim::workload {

/// Writes a run's results to their tables. The caller undoes the writes of one that fails.
Status write_publications(const StoreFile& file, const RunRecord& run,
                          const std::vector<Publication>& publications);

}  // namespace flowsim::workload
