#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "data/sql/analysis/aggregates.hpp"
#include "engines/stream/bind/functions.hpp"

namespace flowsim::stream {
namespace {

/// "tumble" for `tumble(…)`, `tumble_start` and `tumble_end`. Empty if it is of no window.
std::string window_kind_of(const Node& node) {
  if (node.is(Node::Kind::WindowSource)) return node.name;
  for (std::string kind : {"tumble", "hop"}) {
    if (node.is(Node::Kind::Call) && (node.name == kind + "_start" || node.name == kind + "_end"))
      return kind;
  }
  return {};
}

Status check_core(const Script& script, const Node& core) {
  std::vector<const Node*> windows;
  walk(core, [&](const Node& node) {
    if (!window_kind_of(node).empty()) windows.push_back(&node);
    return !node.is(Node::Kind::Select);
  });
  for (const Node* window : windows) {
    if (window_kind_of(*window) != window_kind_of(*windows.front())) {
      return script
          .fault("mixed-windows", *window,
                 fmt::format("this SELECT mixes {} and {} windows",
                             window_kind_of(*windows.front()), window_kind_of(*window)))
          .with_hint("use one kind of window, or write a SELECT for each");
    }
    if (!window->is(Node::Kind::Call)) continue;
    TRY(read_grid(script, *window,
                  std::span{window->children}.subspan(window->children.empty() ? 0 : 1)));
  }
  return {};
}

}  // namespace

std::optional<Aggregate::Kind> aggregate_named(std::string_view name) {
  using Kind = Aggregate::Kind;
  constexpr std::array<std::pair<std::string_view, Kind>, 11> kAggregates{{
      {"count", Kind::Count},
      {"count_if", Kind::CountIf},
      {"sum", Kind::Sum},
      {"avg", Kind::Avg},
      {"min", Kind::Min},
      {"max", Kind::Max},
      {"quantile", Kind::Quantile},
      {"stddev", Kind::StddevSample},
      {"stddev_samp", Kind::StddevSample},
      {"stddev_pop", Kind::StddevPopulation},
      {"group_uniq_array", Kind::UniqueArray},
  }};
  for (const auto& [known, kind] : kAggregates) {
    if (known == name) return kind;
  }
  return std::nullopt;
}

bool is_aggregate_call(const Node& node) {
  if (!node.is(Node::Kind::Call)) return false;
  if (node.find(Node::Kind::CallSuffix)) return true;
  if (sql::is_aggregate_function(node.name, node.children.size())) return true;
  // With several arguments, min and max are plain functions.
  return node.name != "min" && node.name != "max" && aggregate_named(node.name);
}

Result<Grid> read_grid(const Script& script, const Node& call, std::span<const Node> arguments,
                       const std::string& default_zone) {
  const bool hops = call.name.starts_with("hop");
  const std::size_t count = hops ? 2 : 1;
  const bool has_zone = arguments.size() == count + 1 && arguments.back().is(Node::Kind::String);
  const auto is_interval = [](const Node& node) { return node.is(Node::Kind::Interval); };
  if (arguments.size() != count + (has_zone ? 1 : 0) || !is_interval(arguments.front()) ||
      !is_interval(arguments[count - 1])) {
    return script
        .fault("bad-window", call, fmt::format("these are not the arguments of {}", call.name))
        .with_hint(fmt::format("write {}({}, {} [, 'zone']), with intervals such as 30s or 1h",
                               call.name, call.is(Node::Kind::Call) ? "time" : "stream [, time]",
                               hops ? "slide, size" : "size"));
  }
  auto grid = Grid::make(*parse_interval(arguments.front().name),
                         *parse_interval(arguments[count - 1].name),
                         has_zone ? arguments.back().name : default_zone);
  if (!grid) {
    grid.error().where =
        script.locate(grid.error().code == "unknown-zone" ? arguments.back() : arguments.front());
  }
  return grid;
}

Status check_calls(const Script& script, const Node& statement) {
  std::vector<const Node*> cores;
  walk(statement, [&](const Node& node) {
    if (node.is(Node::Kind::Core)) cores.push_back(&node);
    return true;
  });
  for (const Node* core : cores) TRY(check_core(script, *core));
  return {};
}

}  // namespace flowsim::stream
