#include "engines/stream/bind/window_joins.hpp"

#include <fmt/core.h>

#include <cstddef>

#include "engines/stream/bind/binder.hpp"

namespace flowsim::stream {
namespace {

Status check_joined_source(const Script& script, const Node& join, const Source& source) {
  const Node& written = join.children.front();
  if (source.kind != Source::Kind::Stream || !written.is_table) {
    return script.fault("bad-query", written, "a window can be joined only to table(stream)")
        .with_hint(
            "for any other join, aggregate the window in a subquery or a WITH clause, and join "
            "that");
  }
  if (source.join == Source::Join::Right || source.join == Source::Join::Full) {
    return script.fault("bad-query", join, fmt::format("a window has no {} JOIN", join.name))
        .with_hint("a row of the table alone is in no window; write JOIN or LEFT JOIN");
  }
  return {};
}

Status check_join_condition(const Script& script, const Expression& on, const Scope& scope) {
  Status fits;
  walk(on, [&](const Expression& part) {
    const Relation::Column* column = scope.column_of(part);
    if (part.select) {
      fits = no_subqueries(script, *part.select->written);
    } else if (column != nullptr && column->is_assumed && part.written->qualifier.empty() &&
               (part.name == "window_start" || part.name == "window_end")) {
      fits = script
                 .fault("bad-query", *part.written,
                        fmt::format("a row is joined before it has a {}", part.name))
                 .with_hint("compare the row's own time here, or the bound in WHERE or HAVING");
    }
    return static_cast<bool>(fits);
  });
  return fits;
}

}  // namespace

Status settle_window_joins(const Script& script, const Core& core, Scope& scope) {
  if (core.from.size() == 1) return {};
  const Node& from = *core.written->find(Node::Kind::From);
  for (std::size_t i = 1; i < core.from.size(); ++i) {
    TRY(check_joined_source(script, from.children[i], core.from[i]));
    if (core.from[i].on) TRY(check_join_condition(script, *core.from[i].on, scope));
  }
  for (const Node& clause : core.written->children) {
    walk(clause, [&](const Node& node) {
      if (node.is(Node::Kind::Column) && !node.qualifier.empty()) scope.assume(node);
      return !node.is(Node::Kind::From);
    });
  }
  return {};
}

}  // namespace flowsim::stream
