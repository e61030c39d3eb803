#pragma once

#include <memory>
#include <string>

#include "catalog/spec/catalog.hpp"
#include "engines/engine.hpp"
#include "engines/stream/streaming/definition.hpp"
#include "engines/stream/streaming/select.hpp"

namespace flowsim::stream {

/// Runs a streaming SELECT over whatever its transforms read.
class SelectProgram final : public engine::Program {
 public:
  /// Rows are first made to fit `definition`, if there is one. Fails if SQLite rejects an
  /// expression.
  static Result<std::shared_ptr<const SelectProgram>> compile(
      std::shared_ptr<const Script> script, std::shared_ptr<const Select> select,
      std::shared_ptr<const Definition> definition = nullptr, Duration read_delay = {});

  Result<std::unique_ptr<engine::Engine>> open(const engine::OpenRequest& request) const override;
  engine::Traits traits() const override {
    return {
        .keeps_state = true, .has_timers = true, .runs_on_one_shard = true, .streams_state = true};
  }
  std::span<const engine::UndeclaredField> undeclared_fields(std::size_t) const override {
    return select_.undeclared;
  }

  const Script& script() const { return *script_; }
  const StreamingSelect& select() const { return select_; }
  const Definition* definition() const { return definition_.get(); }
  /// The script's tokens. Saved windows make sense only to the query that opened them.
  const std::string& fingerprint() const { return fingerprint_; }

 private:
  std::shared_ptr<const Script> script_;
  StreamingSelect select_;
  std::shared_ptr<const Definition> definition_;
  std::string fingerprint_;
};

/// The error for saved state whose fingerprint is another script's.
Diagnostic query_changed(Location where);

/// A derivation `using: stream`: one windowed SELECT over its one transform, perhaps after a
/// CREATE STREAM for it and plain views. Notes and warnings go to `notes`.
Result<std::shared_ptr<const engine::Program>> compile_derivation(const spec::Derive& derive,
                                                                  Diagnostics& notes);

}  // namespace flowsim::stream
