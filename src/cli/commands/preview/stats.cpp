#include "cli/commands/preview/stats.hpp"

#include <fmt/core.h>

#include <chrono>
#include <vector>

#include "cli/render/table.hpp"

namespace flowsim::cli {
namespace {

std::string render_transforms(const std::vector<preview::TransformStats>& transforms) {
  Table table{{"derivation", "transform", "reads", "outputs", "seconds", "full scans"}};
  for (const preview::TransformStats& row : transforms) {
    table.add_text(row.derivation);
    table.add_text(row.transform);
    table.add_number(std::to_string(row.reads));
    table.add_number(std::to_string(row.outputs));
    table.add_number(fmt::format("{:.3f}", std::chrono::duration<double>{row.time}.count()));
    table.add_number(std::to_string(row.full_scans));
  }
  return table.render();
}

std::string render_table_sizes(const std::vector<preview::TableSize>& sizes) {
  Table table{{"derivation", "table", "rows"}};
  for (const preview::TableSize& size : sizes) {
    table.add_text(size.derivation);
    table.add_text(size.table);
    table.add_number(std::to_string(size.rows));
  }
  return table.render();
}

}  // namespace

std::string render_stats(const preview::Stats& stats) {
  std::string text = render_transforms(stats.transforms) + "\n";
  if (!stats.tables.empty()) text += render_table_sizes(stats.tables) + "\n";
  return text + fmt::format("peak of pending reads: {}\n", stats.peak_pending_reads);
}

}  // namespace flowsim::cli
