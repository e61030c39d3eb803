#include "jobs/workload/window_lint.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "engines/stream/bind/times.hpp"

namespace flowsim::workload {
namespace {

using stream::Node;

constexpr std::string_view kHalfOpen = "write: time >= :__window_start AND time < :__window_end";

/// `:__window_end`, or `:__scheduled_at`, which is the same instant.
bool is_end(const Node& node) {
  return stream::is_window_parameter(node) && node.name.substr(1) != "__window_start";
}

/// `CURRENT_TIMESTAMP` and its like, or a call such as `date('now')`.
bool reads_clock(const Node& node) {
  if (node.is(Node::Kind::Keyword)) return to_lower(node.name).starts_with("current_");
  const auto is_now = [](const Node& argument) {
    return argument.is(Node::Kind::String) && equal_ignoring_case(argument.name, "now");
  };
  return node.is(Node::Kind::Call) &&
         std::any_of(node.children.begin(), node.children.end(), is_now);
}

/// The window's end, if the comparison includes it: `x <= end`, `end >= x` or `x BETWEEN a AND
/// end`.
const Node* included_end(const stream::Script& script, const Node& comparison) {
  const Node& left = comparison.children.front();
  const Node& right = comparison.children.back();
  const sql::Token& relation = script.tokens[left.last];
  if (is_end(right.bare()) && (relation.is("<=") || relation.is("BETWEEN"))) return &right;
  return is_end(left.bare()) && relation.is(">=") ? &left : nullptr;
}

void check_bounds(const stream::TableSelect& task, Diagnostics& diagnostics) {
  const stream::Script& script = *task.script;
  const Node* start = nullptr;
  const Node* end = nullptr;
  walk(*task.select, [&](const Node& node) {
    // `IS NULL` bounds nothing.
    if (!node.is(Node::Kind::Comparison) || node.children.back().is(Node::Kind::Keyword))
      return true;
    if (const Node* included = included_end(script, node)) {
      diagnostics.add(warning("inclusive-window-end", script.locate(*included),
                              "a row exactly at the end would be in this window and in the next")
                          .with_hint(std::string{kHalfOpen}));
    }
    walk(node, [&](const Node& inner) {
      if (is_end(inner)) {
        end = &inner;
      } else if (stream::is_window_parameter(inner)) {
        start = &inner;
      }
      return true;
    });
    return true;
  });
  const bool has_one_bound = (start != nullptr) != (end != nullptr);
  if (!has_one_bound) return;
  diagnostics.add(
      warning(
          "one-window-bound", script.locate(start ? *start : *end),
          fmt::format("this task compares with the window's {} and never with its {}, so it reads "
                      "other windows' rows too",
                      start ? "start" : "end", start ? "end" : "start"))
          .with_hint(std::string{kHalfOpen}));
}

}  // namespace

void check_use_of_window(const stream::TableSelect& task, bool data_windows,
                         Diagnostics& diagnostics) {
  const stream::Script& script = *task.script;
  walk(*task.select, [&](const Node& node) {
    if (!data_windows && stream::is_window_parameter(node)) {
      diagnostics.add(
          script.fault("no-data-windows", node, fmt::format("{} needs data windows", node.name))
              .with_hint("set `workflow: {data_windows: true}`"));
    }
    if (data_windows && reads_clock(node)) {
      diagnostics.add(
          warning("current-time-in-window", script.locate(node),
                  "the current time is when a run happens, which a late run or a rerun changes")
              .with_hint("use :__window_start, :__window_end or :__scheduled_at"));
    }
    return true;
  });
  if (data_windows) check_bounds(task, diagnostics);
}

}  // namespace flowsim::workload
