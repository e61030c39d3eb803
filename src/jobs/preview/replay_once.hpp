#pragma once

#include <functional>

#include "base/files.hpp"
#include "jobs/preview/options.hpp"
#include "jobs/preview/scope.hpp"
#include "jobs/preview/sink.hpp"

namespace flowsim::preview {

/// How a job that replays for an end of its own departs from a preview.
struct Pass {
  /// Hears of the run, if it is set.
  sim::Observer* observer = nullptr;
  /// If it is set, the sink gets no documents, and this is called once the last is published.
  std::function<Status()> in_place_of_documents;
  /// Whether `state_dir` is saved to, and not only continued from.
  bool may_save = true;
};

/// One pass over the input, in a simulation of its own: resumes from saved state, replays, drains,
/// gives the results to `sink`, and saves. `plan` and `scope` stand for the `source`, `name` and
/// `all` of `options`. Nothing carries over between calls but through a state folder, so two plans
/// can be compared by calling it twice, provided that no input is a pipe.
Status replay_once(const FileSource& files, const plan::Plan& plan, const Scope& scope,
                   const Options& options, Sink& sink, const Pass& pass = {});

}  // namespace flowsim::preview
