#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/commands/preview/options.hpp"
#include "cli/commands/preview/trace.hpp"
#include "cli/render/console.hpp"
#include "jobs/preview/sink.hpp"

namespace flowsim::cli {

/// Prints a preview: documents and state on standard output, and all else on standard error.
class PreviewPrinter final : public preview::Sink, private sim::Listener<sim::StateUpdated> {
 public:
  /// Borrows `options` and `console`.
  PreviewPrinter(const PreviewOptions& options, Console& console);

  void on_diagnostics(const Diagnostics& diagnostics) override;
  preview::Listeners begin(const plan::Plan& plan, const preview::Scope& scope) override;
  Status on_documents(plan::DerivationId id, std::span<const schema::Combined> documents) override;
  Status on_clock(const preview::ClockMove& move) override;
  void on_log(plan::DerivationId id, std::string_view text) override;
  Status end_documents(plan::DerivationId id) override;
  Status on_story(const explain::Story& story) override;
  void begin_table(const preview::StateTable& table) override;
  Status on_row(doc::Value row) override;
  void on_connector_state(std::string_view json) override;
  Status end_results() override { return console_.flush(); }
  void on_stats(const preview::Stats& stats) override;

  /// All that it has been told of.
  const Diagnostics& diagnostics() const { return diagnostics_; }

 private:
  enum class Format {
    /// A document to a line.
    Lines,
    /// A fixture, which another preview can read.
    Pairs,
    Table,
  };

  Status on(const sim::StateUpdated& state) override;
  static Format format_of(const PreviewOptions& options);
  Status print_lines(std::span<const schema::Combined> documents);
  Status print_pairs(plan::DerivationId id, std::span<const schema::Combined> documents);
  Status keep_for_table(plan::DerivationId id, std::span<const schema::Combined> documents);

  const PreviewOptions& options_;
  Console& console_;
  Format format_;
  Diagnostics diagnostics_;
  const plan::Plan* plan_ = nullptr;
  bool shows_several_ = false;
  std::optional<Trace> trace_;
  /// Under --output-state: whose state is shown, and the lines for what it has returned since the
  /// input's last transaction.
  plan::DerivationId state_owner_ = 0;
  std::string state_lines_;

  // Text that many lines share is made once.
  /// For each derivation, `["name",`.
  std::vector<std::string> pair_starts_;
  /// What follows the row on each line of the current state table.
  std::string row_end_;

  /// A table can be laid out only once all its rows are known.
  std::map<plan::DerivationId, std::vector<doc::Document>> table_rows_;
  MemoryAccount memory_;
};

}  // namespace flowsim::cli
