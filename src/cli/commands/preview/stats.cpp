#include "cli/commands/preview/stats.hpp"

#include <fmt/core.h>

#include <algorithm>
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

/// On average. A run in which no time passed has no rate.
std::string render_daily_rate(std::int64_t growth, Duration elapsed) {
  if (elapsed == Duration{0}) return "-";
  const double days = std::chrono::duration<double, std::chrono::days::period>{elapsed}.count();
  const std::string rate = fmt::format("{:+.1f}", static_cast<double>(growth) / days);
  return rate.ends_with(".0") ? rate.substr(0, rate.size() - 2) : rate;
}

std::string render_table_sizes(const preview::Stats& stats) {
  Table table{{"derivation", "table", "rows", "bytes", "peak rows", "peak bytes", "rows a day",
               "bytes a day"}};
  for (const preview::TableStats& one : stats.tables) {
    table.add_text(one.derivation);
    table.add_text(one.table);
    for (const sql::TableSize& size : {one.at_end, one.peak}) {
      table.add_number(std::to_string(size.rows));
      table.add_number(std::to_string(size.bytes));
    }
    table.add_number(render_daily_rate(one.growth.rows, stats.elapsed));
    table.add_number(render_daily_rate(one.growth.bytes, stats.elapsed));
  }
  return table.render();
}

std::string render_growth(const std::vector<preview::TableStats>& tables) {
  Table table{{"derivation", "table", "day", "net rows", "net bytes"}};
  for (const preview::TableStats& one : tables) {
    for (const auto& [day, growth] : one.growth_by_day) {
      table.add_text(one.derivation);
      table.add_text(one.table);
      const std::string midnight = format_instant(day);
      table.add_text(midnight.substr(0, midnight.find('T')));
      table.add_number(fmt::format("{:+}", growth.rows));
      table.add_number(fmt::format("{:+}", growth.bytes));
    }
  }
  return table.render();
}

}  // namespace

std::string render_stats(const preview::Stats& stats) {
  std::string text = render_transforms(stats.transforms) + "\n";
  if (!stats.tables.empty()) text += render_table_sizes(stats) + "\n";
  const auto has_grown = [](const preview::TableStats& one) { return !one.growth_by_day.empty(); };
  if (std::ranges::any_of(stats.tables, has_grown)) text += render_growth(stats.tables) + "\n";
  return text + fmt::format("peak of pending reads: {}\n", stats.peak_pending_reads);
}

}  // namespace flowsim::cli
