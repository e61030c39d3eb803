#pragma once

#include "base/files.hpp"
#include "jobs/preview/options.hpp"
#include "jobs/preview/scope.hpp"
#include "jobs/preview/sink.hpp"

namespace flowsim::preview {

/// One pass over the input, in a simulation of its own: resumes from saved state, replays, drains,
/// gives the results to `sink`, and saves. `plan` and `scope` stand for the `source`, `name` and
/// `all` of `options`. Nothing carries over between calls but through a state folder, so two plans
/// can be compared by calling it twice, provided that no input is a pipe.
Status replay_once(const FileSource& files, const plan::Plan& plan, const Scope& scope,
                   const Options& options, Sink& sink);

}  // namespace flowsim::preview
