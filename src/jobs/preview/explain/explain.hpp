#pragma once

// Explaining a key takes two replays, so that memory follows the story and not the input. Runs are
// deterministic, so the second repeats the first.
//
//   Question   what was typed, as a value of each key that it could be
//   Survey     follows the first replay, and gives a `Selection` of the reads that matter
//   Recorder   follows the second, and links just those into a `Record`, with their changed rows
//   Story      the way through that record, from each document of the key back to the input

#include "base/files.hpp"
#include "jobs/preview/options.hpp"
#include "jobs/preview/scope.hpp"
#include "jobs/preview/sink.hpp"

namespace flowsim::explain {

/// As `preview::replay_once`, but `sink` gets the story of `options.explain` in place of documents.
/// It hears only of the second replay, and only that saves state. If the run fails, it gets the
/// story so far.
Status replay_and_explain(const FileSource& files, const plan::Plan& plan,
                          const preview::Scope& scope, preview::Options options,
                          preview::Sink& sink);

}  // namespace flowsim::explain
