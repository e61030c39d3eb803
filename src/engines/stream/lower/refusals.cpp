#include "engines/stream/lower/refusals.hpp"

#include <algorithm>

#include "base/assert.hpp"

namespace flowsim::stream::lower {
namespace {

const Node& clause_of(const Node& owner, Node::Kind kind) {
  const Node* clause = owner.find(kind);
  ASSERT(clause);
  return *clause;
}

bool reads_time_window(const Select& select) {
  const std::optional<TimeWindow>& window = select.core().window;
  return window && window->kind != TimeWindow::Kind::Endless;
}

Status check_from(const Script& script, const Select& select) {
  const Core& core = select.core();
  if (select.cores.size() > 1 || !reads_time_window(select)) {
    bool reads_window = false;
    for_each_select(select, [&](const Select& inner) {
      reads_window = reads_window || reads_time_window(inner);
      return true;
    });
    if (reads_window) {
      return refuse(script, *core.written,
                    "a query around a window needs all of the window's results, and Flow's shards "
                    "give theirs in no fixed order")
          .with_hint("compile the windowed SELECT alone, and query its collection");
    }
    return refuse(script, *core.written, "this SELECT has no time window")
        .with_hint(
            "select from tumble, hop or session; other queries are lambdas, written by hand");
  }
  if (core.from.size() > 1) {
    return refuse(script, *core.from[1].written, "a window that is joined has no translation")
        .with_hint("derive the joined collection first, and window that");
  }
  const Source& source = core.from.front();
  if (source.kind != Source::Kind::Stream) {
    return refuse(script, *source.written,
                  "a window over another query has no translation, since Flow's shards would "
                  "reorder the rows between the two")
        .with_hint("window a collection; a filter can go in the window's own WHERE");
  }
  if (!source.relation.is_table) return {};
  return refuse(script, *source.written,
                "table() waits for the end of its input, and a collection has none")
      .with_hint("name the collection alone; with --form totals, no row is late");
}

/// The option of that name, or else the whole clause.
const Node& emit_option(const Select& select, std::string_view name) {
  const Node& emit = clause_of(*select.written, Node::Kind::Emit);
  const auto found = std::ranges::find(emit.children, name, &Node::name);
  return found == emit.children.end() ? emit : *found;
}

Status check_emit(const Script& script, const Select& select, Form form) {
  const WindowSpec& spec = select.core().window->spec;
  if (spec.period) {
    return refuse(script, emit_option(select, "periodic"),
                  "a derivation runs only when it reads a document, so it has no periodic ticks")
        .with_hint("leave this out, or use --form totals for results that are always up to date");
  }
  if (spec.timeout) {
    return refuse(
               script, emit_option(select, "timeout"),
               "a shard cannot tell that the whole stream has fallen quiet, so there is no TIMEOUT")
        .with_hint("leave this out: a quiet group closes by itself, and --grace says how soon");
  }
  if (!spec.on_update || form == Form::Totals) return {};
  return refuse(script, emit_option(select, "update"),
                "the closing form publishes a window once, and not on each update")
      .with_hint("use --form totals, whose collection is brought up to date by every row");
}

Status check_limits(const Script& script, const Select& select) {
  if (select.limit) {
    return refuse(script, clause_of(*select.written, Node::Kind::Limit),
                  "LIMIT counts the rows of all shards, which share nothing")
        .with_hint("for the first few of each window, write LIMIT n BY window_start");
  }
  if (!select.limit_by) return {};
  const Core& core = select.core();
  if (core.window->kind == TimeWindow::Kind::Session) {
    return refuse(script, clause_of(*select.written, Node::Kind::LimitBy),
                  "each group's sessions close on their own, so LIMIT BY has nothing to rank")
        .with_hint("rank the sessions where the collection is read");
  }
  for (const Expression& partition : core.partition_by) {
    const auto is_partition = [&](const Expression& by) {
      return by.is(Expression::Kind::Key) && is_same(core.grouping->keys[by.index], partition);
    };
    if (std::ranges::any_of(select.limit_by->keys, is_partition)) continue;
    return refuse(script, *partition.written,
                  "these partitions close at different times, so what LIMIT BY ranks together "
                  "depends on the order of the input")
        .with_hint("name this key after BY too, or move it to GROUP BY");
  }
  return {};
}

Status check_adds_up(const Script& script, const Select& select) {
  const Core& core = select.core();
  const auto needs_state = [&](const Node& where, std::string reason) {
    return refuse(script, where, "the totals form keeps no state, so " + std::move(reason))
        .with_hint("use --form closing");
  };
  if (core.window->kind == TimeWindow::Kind::Session)
    return needs_state(*core.window->written, "it cannot tell which session a row is in");
  if (core.having) {
    return needs_state(clause_of(*core.written, Node::Kind::Having),
                       "it never has a whole window for HAVING to test");
  }
  if (!select.limit_by) return {};
  return needs_state(clause_of(*select.written, Node::Kind::LimitBy),
                     "it never has a whole window for LIMIT BY to rank");
}

}  // namespace

Diagnostic refuse(const Script& script, const Node& where, std::string reason) {
  return script.fault("cannot-compile", where, std::move(reason));
}

Status check_clauses(const Script& script, const Select& select, Form form) {
  TRY(check_from(script, select));
  TRY(check_emit(script, select, form));
  TRY(check_limits(script, select));
  return form == Form::Totals ? check_adds_up(script, select) : Status{};
}

}  // namespace flowsim::stream::lower
