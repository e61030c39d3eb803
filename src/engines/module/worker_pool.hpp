#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "engines/module/definition.hpp"
#include "engines/module/worker.hpp"

namespace flowsim::module {

/// A harness that has its module.
struct Harness {
  std::unique_ptr<Worker> worker;
  /// Deno never frees a module that it has imported, so a harness is retired after many.
  std::size_t instances_made = 0;
};

/// The running harnesses of one module. Starting a runtime takes as long as a hundred small tests,
/// so each simulation borrows a harness, and gives it back. Any thread may use the pool.
class WorkerPool {
 public:
  /// Borrows `definition`. Starts nothing yet.
  WorkerPool(const Definition& definition, const Limits& limits)
      : definition_{definition}, limits_{limits} {}

  /// Whether a harness can be started. The first call finds out by starting one.
  Status check_runtime();
  Result<Harness> borrow();
  /// It must have nothing left to say.
  void give_back(Harness harness);

 private:
  Result<Harness> start() const;

  const Definition& definition_;
  Limits limits_;
  std::once_flag checked_;
  std::optional<Diagnostic> lack_;
  std::mutex mutex_;
  std::vector<Harness> idle_;
};

}  // namespace flowsim::module
