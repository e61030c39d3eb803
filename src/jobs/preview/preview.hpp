#pragma once

// A preview replays recorded input through a catalog's derivations, and shows what they publish.
// `run` is the way in. It compiles the catalog, works out the `Scope` of derivations to show and to
// run, and hands those to `replay_once`, which holds the order of the work. Results go to a `Sink`
// as they arise, because there may be more of them than fit in memory.

#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/function_ref.hpp"
#include "jobs/preview/options.hpp"
#include "jobs/preview/sink.hpp"

namespace flowsim::preview {

/// How a preview ended.
struct Outcome {
  enum class Kind {
    Finished,
    /// `failure` says why.
    Failed,
    /// The catalog has errors, which the sink was told of.
    BadCatalog,
    /// The options do not say which of `derivations` to show. Nothing ran.
    NameNeeded,
    /// `seed_state` is for one derivation, and several would be shown. Nothing ran.
    SeedIsAmbiguous,
  };

  Kind kind = Kind::Finished;
  Status failure;
  std::vector<std::string> derivations;
};

/// The catalog and `seed_state` are read from `files`. Input and saved state are always on disk,
/// since the one is streamed and the other locked.
Outcome run(const FileSource& files, const Options& options, Sink& sink);
/// The same, with `replay` in the place of the one pass over the input.
Outcome run_with(const FileSource& files, const Options& options, Sink& sink,
                 FunctionRef<Status(const plan::Plan&, const Scope&)> replay);

}  // namespace flowsim::preview
