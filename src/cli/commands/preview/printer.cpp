#include "cli/commands/preview/printer.hpp"

#include <fmt/core.h>

#include <array>
#include <chrono>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "cli/commands/preview/stats.hpp"
#include "cli/commands/replay.hpp"
#include "cli/render/diagnostic.hpp"
#include "cli/render/story.hpp"
#include "cli/render/table.hpp"
#include "data/doc/json_writer.hpp"

namespace flowsim::cli {
namespace {

/// The key's properties, then the others by name.
std::vector<std::string> table_columns(const doc::Key& key,
                                       const std::vector<doc::Document>& rows) {
  std::set<std::string_view> others;
  for (const doc::Document& row : rows) {
    for (const auto [name, value] : row.root().members()) others.insert(name);
  }
  others.erase("_meta");
  std::vector<std::string> columns;
  for (const doc::Extractor& part : key) {
    const std::string& name = part.pointer.steps().front().name;
    if (others.erase(name) > 0) columns.push_back(name);
  }
  columns.insert(columns.end(), others.begin(), others.end());
  return columns;
}

/// Exactly, and as `parse_duration` reads it: `1h30m`.
std::string spell_duration(Duration duration) {
  using namespace std::chrono_literals;
  constexpr std::array<std::pair<Duration, std::string_view>, 5> kUnits{
      {{1h, "h"}, {1min, "m"}, {1s, "s"}, {1ms, "ms"}, {1us, "us"}}};
  std::string text;
  for (const auto& [unit, name] : kUnits) {
    if (duration >= unit) text += fmt::format("{}{}", duration / unit, name);
    duration %= unit;
  }
  return text;
}

}  // namespace

PreviewPrinter::PreviewPrinter(const PreviewOptions& options, Console& console)
    : options_{options}, console_{console}, format_{format_of(options)} {}

PreviewPrinter::Format PreviewPrinter::format_of(const PreviewOptions& options) {
  if (options.output == "table") return Format::Table;
  // Bare documents would not say which derivation each came from.
  return options.output == "pairs" || options.job.all ? Format::Pairs : Format::Lines;
}

void PreviewPrinter::on_diagnostics(const Diagnostics& diagnostics) {
  console_.report(diagnostics);
  diagnostics_.add(diagnostics);
}

preview::Listeners PreviewPrinter::begin(const plan::Plan& plan, const preview::Scope& scope) {
  plan_ = &plan;
  shows_several_ = scope.shown.size() > 1;
  pair_starts_.resize(plan.derivations.size());
  for (const plan::DerivationId id : scope.shown) {
    pair_starts_[id] = fmt::format("[{},", json_string(plan.derivations[id].name));
  }

  preview::Listeners listeners{.input = console_callbacks(console_)};
  // A reduced document belongs to no one instant.
  listeners.follows_clock =
      format_ == Format::Pairs && !options_.job.reduced && !options_.job.explain;
  if (options_.trace) listeners.observers.push_back(&trace_.emplace(plan, scope.running, console_));
  if (options_.job.output_state) {
    state_owner_ = scope.shown.front();
    listeners.observers.push_back(this);
    listeners.input.on_transaction = [this] {
      // Only a module ever returns state.
      console_.print(state_lines_.empty() ? "[\"connectorState\",{}]\n" : state_lines_);
      state_lines_.clear();
      return console_.flush_if_full();
    };
  }
  return listeners;
}

Status PreviewPrinter::on_documents(plan::DerivationId id,
                                    std::span<const schema::Combined> documents) {
  if (format_ == Format::Lines) return print_lines(documents);
  if (format_ == Format::Pairs) return print_pairs(id, documents);
  return keep_for_table(id, documents);
}

Status PreviewPrinter::print_lines(std::span<const schema::Combined> documents) {
  std::string& out = console_.held();
  for (const schema::Combined& published : documents) {
    doc::write_json(published.document.root(), out);
    out += '\n';
    TRY(console_.flush_if_full());
  }
  return {};
}

Status PreviewPrinter::print_pairs(plan::DerivationId id,
                                   std::span<const schema::Combined> documents) {
  std::string& out = console_.held();
  for (const schema::Combined& published : documents) {
    out += pair_starts_[id];
    doc::write_json(published.document.root(), out);
    out += "]\n";
    TRY(console_.flush_if_full());
  }
  out += "{\"commit\":true}\n";
  return console_.flush_if_full();
}

Status PreviewPrinter::on_clock(const preview::ClockMove& move) {
  // With `commit`, flowctl can load the line too.
  console_.print(fmt::format(
      "{{\"{}\":\"{}\",\"commit\":true}}\n", move.start_was_set ? "at" : "advance",
      move.start_was_set ? format_instant(move.to) : spell_duration(move.to - move.from)));
  return console_.flush_if_full();
}

Status PreviewPrinter::keep_for_table(plan::DerivationId id,
                                      std::span<const schema::Combined> documents) {
  std::vector<doc::Document>& rows = table_rows_[id];
  for (const schema::Combined& published : documents) {
    TRY(memory_.charge(published.document.footprint()));
    rows.push_back(published.document);
  }
  return {};
}

Status PreviewPrinter::end_documents(plan::DerivationId id) {
  const std::vector<doc::Document>& rows = table_rows_[id];
  if (rows.empty()) return {};
  const plan::Derivation& derivation = plan_->derivations[id];
  const auto columns = table_columns(plan_->collections[derivation.collection].key, rows);
  Table table{columns};
  for (const doc::Document& row : rows) {
    for (const std::string& column : columns) TRY(table.add_value(row.root().find(column)));
  }
  if (shows_several_) console_.print(derivation.name + "\n");
  TRY(table.print(console_));
  if (shows_several_) console_.print("\n");
  return {};
}

Status PreviewPrinter::on_story(const explain::Story& story) {
  return print_story(story, *plan_, console_);
}

void PreviewPrinter::begin_table(const preview::StateTable& table) {
  row_end_ =
      fmt::format(",\"shard\":{},\"state\":{},\"table\":{}}}\n", table.shard,
                  json_string(plan_->derivations[table.derivation].name), json_string(table.name));
}

Status PreviewPrinter::on_row(doc::Value row) {
  console_.print("{\"row\":");
  doc::write_json(row, console_.held());
  console_.print(row_end_);
  return console_.flush_if_full();
}

void PreviewPrinter::on_log(plan::DerivationId id, std::string_view text) {
  tell_log(console_, plan_->derivations[id].name, text);
}

Status PreviewPrinter::on(const sim::StateUpdated& state) {
  if (state.derivation != state_owner_) return {};
  state_lines_ += fmt::format("[\"connectorState\",{}]\n", doc::to_json(state.update));
  return {};
}

void PreviewPrinter::on_connector_state(std::string_view json) {
  console_.print(fmt::format("{}[\"connectorState\",{{\"updated\":{}}}]\n", state_lines_, json));
}

void PreviewPrinter::on_stats(const preview::Stats& stats) { console_.tell(render_stats(stats)); }

}  // namespace flowsim::cli
