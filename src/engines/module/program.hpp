#pragma once

#include <memory>
#include <vector>

#include "engines/engine.hpp"
#include "engines/module/definition.hpp"
#include "engines/module/worker_pool.hpp"

/// Derivations `using: typescript` and `using: python`. The user's module runs unedited in a real
/// Deno or Python, as a child process, inside a harness of ours (harness/) that gives it the
/// simulated clock. Neither needs a file: the harness comes as arguments, and the module on a pipe.
///
/// A `Program` keeps a `WorkerPool` of such children. Each simulation has a `Session`, which
/// borrows one for all its shards. A shard's engine answers late: it writes reads in the form of
/// protocol.hpp, and a `PartReader` takes the replies when the scheduler collects a commit.
///
/// types/ makes the types that a module imports, from the catalog's schemas, and check/ has the
/// languages' own checkers look at a module without running it.
namespace flowsim::module {

class Program final : public engine::Program {
 public:
  /// The module's source must have been read.
  Program(Definition definition, const Limits& limits)
      : definition_{std::move(definition)}, pool_{definition_, limits} {}

  Result<std::unique_ptr<engine::Engine>> open(const engine::OpenRequest& request) const override;
  std::shared_ptr<engine::ShardGroup> make_group(engine::Reuse reuse) const override;
  Status check_runtime() const override { return pool_.check_runtime(); }
  engine::Traits traits() const override;
  std::vector<engine::CoverageUnit> coverage_units() const override;

  const Definition& definition() const { return definition_; }

 private:
  Definition definition_;
  /// It is safe to share, and which child a simulation gets makes no difference to it.
  mutable WorkerPool pool_;
};

}  // namespace flowsim::module
