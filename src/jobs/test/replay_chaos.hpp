#pragma once

#include <cstdint>

#include "jobs/preview/preview.hpp"

namespace flowsim::testing {

/// `preview --chaos`: replays the input plainly and then under the chaos seeds from 1 to `seeds`,
/// and fails with `depends-on-chaos` if the fully reduced output of what is shown ever differs. The
/// sink gets the plain run's diagnostics, and no documents. `options` must name no saved state.
preview::Outcome preview_under_chaos(const FileSource& files, const preview::Options& options,
                                     std::uint64_t seeds, preview::Sink& sink);

}  // namespace flowsim::testing
