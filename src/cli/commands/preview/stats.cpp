#include "cli/commands/preview/stats.hpp"

#include <fmt/core.h>

#include "cli/render/table.hpp"
#include "data/sql/tables.hpp"

namespace flowsim::cli {
namespace {

Result<std::string> render_table_sizes(sim::Simulation& simulation) {
  Table table{{"derivation", "table", "rows"}};
  bool has_rows = false;
  for (plan::DerivationId id = 0; id < simulation.plan().derivations.size(); ++id) {
    if (!simulation.runs(id)) continue;
    std::map<std::string, std::int64_t> rows;
    for (sql::Database* shard : TRY(simulation.state_of(id))) {
      for (const std::string& name : TRY(sql::user_tables(*shard))) {
        rows[name] += TRY(sql::count_rows(*shard, name));
      }
    }
    for (const auto& [name, count] : rows) {
      table.add_text(simulation.plan().derivations[id].name);
      table.add_text(name);
      table.add_number(std::to_string(count));
      has_rows = true;
    }
  }
  return has_rows ? table.render() + "\n" : "";
}

}  // namespace

Status Stats::on(const sim::Read& read) {
  Totals& totals = by_transform_[{read.reading.derivation, read.reading.transform}];
  totals.time += read.wall_time;
  ++totals.reads;
  totals.outputs += read.documents_emitted;
  for (const auto& run : read.statements) totals.full_scans += run.scanned_whole_table ? 1 : 0;
  return {};
}

std::string Stats::render_transforms(sim::Simulation& simulation) {
  Table table{{"derivation", "transform", "reads", "outputs", "seconds", "full scans"}};
  for (const sim::ReadQueue& queue : simulation.queues()) {
    const Totals& totals = by_transform_[{queue.derivation, queue.transform_index}];
    table.add_text(simulation.plan().derivations[queue.derivation].name);
    table.add_text(queue.transform->name);
    table.add_number(std::to_string(totals.reads));
    table.add_number(std::to_string(totals.outputs));
    table.add_number(fmt::format("{:.3f}", std::chrono::duration<double>{totals.time}.count()));
    table.add_number(std::to_string(totals.full_scans));
  }
  return table.render();
}

Result<std::string> Stats::render(sim::Simulation& simulation) {
  return fmt::format("{}\n{}peak of pending reads: {}\n", render_transforms(simulation),
                     TRY(render_table_sizes(simulation)), simulation.summary().peak_pending_reads);
}

}  // namespace flowsim::cli
