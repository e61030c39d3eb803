#pragma once

#include <map>
#include <string>
#include <vector>

#include "cli/render/console.hpp"
#include "sim/scheduler/simulation.hpp"

namespace flowsim::cli {

enum class PreviewFormat { Lines, Pairs, Table };

/// Prints what the shown derivations publish.
class Printer final : public sim::Listener<sim::Committed> {
 public:
  struct Options {
    PreviewFormat format = PreviewFormat::Lines;
    /// Hold everything back, and print one document for each key at the end.
    bool reduced = false;
  };

  /// Borrows `plan` and `console`.
  Printer(const plan::Plan& plan, const plan::DerivationSet& shown, Options options,
          Console& console);

  Status on(const sim::Committed& commit) override;
  /// Prints what was held back.
  Status finish();

 private:
  struct Shown {
    /// `["name",`
    std::string pair_start;
    std::optional<schema::Combiner> reducer;
    std::vector<doc::Document> table_rows;
  };

  Status print(Shown& shown, std::span<const schema::Combined> documents);
  Status print_table(const plan::Derivation& derivation, const std::vector<doc::Document>& rows);

  const plan::Plan& plan_;
  Options options_;
  Console& console_;
  std::map<plan::DerivationId, Shown> shown_;
  MemoryAccount memory_;
};

/// A line for each row of a derivation's state, by shard, table and primary key.
Status dump_state(sim::Simulation& simulation, plan::DerivationId id, Console& console);

}  // namespace flowsim::cli
