#include "cli/commands/query/run.hpp"

#include <set>

#include "cli/commands/query/entrances.hpp"
#include "cli/render/diagnostic.hpp"
#include "data/doc/json_writer.hpp"
#include "engines/stream/streaming/definition.hpp"

namespace flowsim::cli {
namespace {

std::vector<std::string> columns_of(const stream::Rows& rows) {
  if (rows.columns) return *rows.columns;
  std::set<std::string> seen;
  for (const doc::Document& row : rows.rows) {
    for (const auto [name, value] : row.root().members()) seen.emplace(name);
  }
  return {seen.begin(), seen.end()};
}

}  // namespace

QueryRun::QueryRun(const plan::QueryPlan& query, const row_windows::Pipeline& pipeline,
                   const QueryOptions& options, Console& console)
    : query_{query},
      pipeline_{pipeline},
      options_{options},
      console_{console},
      printer_{options.output, console},
      prints_pairs_{query.selects.empty() && options.output == "jsonl"} {
  for (const auto* outputs : {&query.selects, &query.views_at_end}) {
    for (const plan::Output& output : *outputs) {
      if (output.at_end) {
        for (const auto& [name, table] : output.at_end->tables) keep(table);
      } else if (&output == query.selects.data() && pipeline.empty() && output.streamed->columns) {
        printed_ = output.streamed->collection;
      } else {
        keep(*output.streamed);
      }
    }
  }
  if (!query.selects.empty() || prints_pairs_) return;
  for (const auto& [name, target] : query.view_targets) keep(target);
}

void QueryRun::keep(const plan::Stream& stream) {
  kept_[stream.collection].columns = stream.columns;
}

Status QueryRun::run() {
  const auto input = TRY(sim::open_input(query_.plan, options_.input, options_.limits,
                                         query_router(query_, options_.ignore_unknown)));
  sim::Simulation simulation{query_.plan,
                             {.running = query_.running,
                              .seed = options_.seed,
                              .limits = options_.limits,
                              .observers = {this}}};
  if (printed_) printer_.begin(*query_.selects.front().streamed->columns);
  const sim::ReplayResult replayed =
      TRY(sim::replay(simulation, *input, {.clock = options_.clock, .jobs = options_.jobs},
                      console_callbacks(console_)));
  if (!options_.no_drain) TRY(simulation.drain(query_.running));
  clock_stood_still_ = sim::clock_stood_still(simulation, options_.input);
  TRY(run_views_at_end(simulation));
  TRY(printer_.end());
  TRY(query_.selects.empty() ? print_view_targets()
                             : print_waiting_selects(simulation.clock().now()));
  TRY(console_.flush());

  notes_.add(sim::end_of_run_notes(simulation, options_.input, replayed));
  report_unfed_streams(query_, simulation, notes_);
  console_.report(notes_);
  return {};
}

Status QueryRun::on(const sim::Published& published) {
  const plan::CollectionId id = published.collection;
  const doc::Value document = published.document;
  if (id == printed_) return printer_.print(document);
  if (prints_pairs_) {
    for (const auto& [name, target] : query_.view_targets) {
      if (target.collection == id) TRY(print_pair(name, target, document));
    }
  }
  const auto kept = kept_.find(id);
  if (kept == kept_.end()) return {};
  return kept->second.keep(document, published.now, memory_);
}

Status QueryRun::print_pair(const std::string& name, const plan::Stream& stream, doc::Value row) {
  std::string& out = console_.held();
  out.append("[").append(json_string(name)).append(",");
  if (stream.columns) {
    printer_.begin(*stream.columns);
    printer_.write_json(row);
  } else {
    doc::write_json(row, out);
  }
  out += "]\n";
  return console_.flush_if_full();
}

Status QueryRun::run_at_end(const plan::TableQuery& query, Instant now,
                            FunctionRef<void(const std::vector<std::string>&)> begin,
                            FunctionRef<Status(doc::Value)> give) {
  stream::Tables tables = TRY(stream::Tables::open(options_.limits, options_.seed));
  for (const auto& [name, table] : query.tables) {
    const stream::Rows& rows = kept_.at(table.collection);
    TRY(tables.load(name, rows, {&query.select}));
    if (!clock_stood_still_) continue;
    if (const Location clock = query.select.windows_by_clock(rows))
      notes_.add(sim::clock_never_moved(clock));
  }
  sql::Statement statement = TRY(tables.prepare(query.select, notes_));
  begin(stream::Tables::column_names(statement));
  return tables.run(statement, now, give);
}

Status QueryRun::run_views_at_end(sim::Simulation& simulation) {
  for (const plan::Output& view : query_.views_at_end) {
    const Origin origin =
        Origin::of(view.at_end->select.script->locate(*view.at_end->select.select));
    TRY(run_at_end(
        *view.at_end, simulation.clock().now(), [](const auto&) {},
        [&](doc::Value row) { return simulation.publish(*view.into, row, origin); }));
    TRY(options_.no_drain ? simulation.settle() : simulation.drain(query_.running));
  }
  return {};
}

Status QueryRun::print_waiting_selects(Instant now) {
  for (const plan::Output& select : query_.selects) {
    if (!pipeline_.empty()) {
      TRY(print_through_pipeline(select, now));
    } else if (select.at_end) {
      TRY(run_at_end(
          *select.at_end, now, [&](const auto& columns) { printer_.begin(columns); },
          [&](doc::Value row) { return printer_.print(row); }));
      TRY(printer_.end());
    } else if (select.streamed->collection != printed_) {
      TRY(print_rows(kept_.at(select.streamed->collection)));
    }
  }
  return {};
}

Status QueryRun::print_through_pipeline(const plan::Output& select, Instant now) {
  stream::Rows result;
  MemoryAccount held;
  if (select.at_end) {
    TRY(run_at_end(
        *select.at_end, now, [&](const auto& columns) { result.columns = columns; },
        [&](doc::Value row) { return held.charge(result.rows.emplace_back(row).footprint()); }));
  } else {
    const stream::Rows& kept = kept_.at(select.streamed->collection);
    result = {columns_of(kept), kept.rows};
  }
  Status applied = pipeline_.apply(*result.columns, result.rows);
  // With no rows, a `*` may not know its columns, and so none can be called missing.
  if (!applied && !result.rows.empty()) return applied;
  return print_rows(result);
}

Status QueryRun::print_view_targets() {
  if (prints_pairs_) return {};
  for (const auto& [name, target] : query_.view_targets)
    TRY(print_rows(kept_.at(target.collection)));
  return {};
}

Status QueryRun::print_rows(const stream::Rows& rows) {
  printer_.begin(columns_of(rows));
  for (const doc::Document& row : rows.rows) TRY(printer_.print(row.root()));
  return printer_.end();
}

}  // namespace flowsim::cli
