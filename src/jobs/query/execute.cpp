#include "jobs/query/execute.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/assert.hpp"
#include "base/function_ref.hpp"
#include "engines/stream/functions/install.hpp"
#include "jobs/query/joined_window.hpp"

namespace flowsim::query {
namespace {

/// A SELECT that is bound again as it runs may repeat a warning that was `given` before it started.
Diagnostics without(const Diagnostics& given, const Diagnostics& found) {
  Diagnostics news;
  for (const Diagnostic& one : found.all()) {
    const auto is_it = [&](const Diagnostic& other) {
      return other.where.offset == one.where.offset && other.message == one.message;
    };
    if (std::none_of(given.all().begin(), given.all().end(), is_it)) news.add(one);
  }
  return news;
}

/// Listens to the simulation for the rows that the script's results need.
class Execution final : private sim::Listener<sim::Published> {
 public:
  Execution(const QueryPlan& query, const row_windows::Pipeline& pipeline, const Options& options,
            Sink& sink)
      : query_{query},
        pipeline_{pipeline},
        options_{options},
        sink_{sink},
        interleaves_views_{query.selects.empty() && options.interleaves_views} {
    for (const auto& [name, target] : query.view_targets)
      view_targets_[target.collection] = {name, target.relation.declared_names()};
    choose_rows_to_keep();
  }

  Result<Diagnostics> run(sim::PlayerCallbacks callbacks) && {
    const auto input = TRY(sim::open_input(query_.plan, options_.input, options_.limits,
                                           query_.inputs.router(options_.ignore_unknown)));
    sim::Simulation simulation{query_.plan,
                               {.running = query_.running,
                                .seed = options_.seed,
                                .limits = options_.limits,
                                .observers = {this}}};
    if (live_) sink_.begin_result(query_.selects.front().streamed->relation.column_names());
    if (!query_.inserts.empty()) callbacks.on_start = [&] { return run_inserts(simulation); };
    if (!arrivals_.empty()) {
      callbacks.on_transaction = [this, outer = callbacks.on_transaction] {
        ++transaction_;
        return outer ? outer() : Status{};
      };
    }
    const sim::ReplayResult replayed = TRY(sim::replay(
        simulation, *input, {.clock = options_.clock, .jobs = options_.jobs}, callbacks));
    TRY(end_input(simulation));
    clock_stood_still_ = sim::clock_stood_still(simulation, options_.input);

    // These may feed the live result, so it ends only after them. The rows of each flow as far as
    // they go before the next runs.
    for (const auto& step : query_.steps_at_end) {
      ++transaction_;
      TRY(std::visit([&](const auto& one) { return publish_rows_of(one, simulation); }, step));
      if (options_.no_drain) TRY(simulation.settle());
      TRY(end_input(simulation));
    }
    if (live_) TRY(sink_.end_result());
    for (const Output& select : query_.selects) TRY(give_select(select, simulation.clock().now()));
    if (gives_targets_at_end()) {
      for (const auto& [name, target] : query_.view_targets) TRY(give_rows(kept(target)));
    }

    notes_.add(sim::end_of_run_notes(simulation, options_.input, replayed));
    query_.inputs.report_unfed(simulation, notes_);
    return without(query_.advice, notes_);
  }

 private:
  struct ViewTarget {
    std::string name;
    std::optional<std::vector<std::string>> columns;
  };

  Status on(const sim::Published& published) override {
    const plan::CollectionId id = published.collection;
    const doc::Value document = published.document;
    if (id == live_) return sink_.add_row(document);
    if (interleaves_views_) {
      if (const auto target = view_targets_.find(id); target != view_targets_.end())
        TRY(sink_.add_view_row(target->second.name, target->second.columns, document));
    }
    if (const auto arrivals = arrivals_.find(id); arrivals != arrivals_.end()) {
      arrivals->second.push_back({published.origin, transaction_});
      TRY(memory_.charge(sizeof(Arrival)));
    }
    const auto rows = kept_.find(id);
    if (rows == kept_.end()) return {};
    return rows->second.keep(document, published.now, memory_);
  }

  Status run_inserts(sim::Simulation& simulation) {
    const auto database = TRY(
        stream::open_database({options_.limits.steps, Random::named(options_.seed, "inserts")}));
    for (const PlannedInsert& insert : query_.inserts) {
      TRY(insert.rows.run(*database, simulation.clock().now(),
                          [&](doc::Value row, const Location& where) {
                            return simulation.publish(insert.into, row, Origin::of(where));
                          }));
      TRY(simulation.settle());
      ++transaction_;
    }
    return {};
  }

  Status end_input(sim::Simulation& simulation) const {
    if (!options_.no_drain) return simulation.drain(query_.running);
    const plan::DerivationSet& bounded = query_.over_tables;
    const bool has_any = std::count(bounded.begin(), bounded.end(), true) > 0;
    return has_any ? simulation.drain(bounded) : Status{};
  }

  bool gives_targets_at_end() const { return query_.selects.empty() && !interleaves_views_; }

  void choose_rows_to_keep() {
    for (const Output& select : query_.selects) {
      ASSERT(select.streamed.has_value() != select.at_end.has_value());
      const bool is_first = &select == &query_.selects.front();
      if (select.at_end) {
        keep_tables(*select.at_end);
      } else if (is_first && pipeline_.empty() && !select.streamed->relation.is_open()) {
        live_ = select.streamed->collection;
      } else {
        keep(*select.streamed);
      }
    }
    for (const auto& step : query_.steps_at_end) {
      if (const auto* joined = std::get_if<JoinedWindow>(&step)) {
        for (const Stream& source : joined->sources) keep(source);
        arrivals_.try_emplace(joined->sources.front().collection);
      } else {
        keep_tables(std::get<ViewAtEnd>(step).query);
      }
    }
    if (gives_targets_at_end()) {
      for (const auto& [name, target] : query_.view_targets) keep(target);
    }
    // A statement's result has no name, so nothing else can read it.
    ASSERT(!live_ || !kept_.contains(*live_));
  }

  void keep(const Stream& rows) { kept_[rows.collection].relation = rows.relation; }

  void keep_tables(const TableQuery& select) {
    for (const auto& [name, table] : select.tables) keep(table);
  }

  const stream::Rows& kept(const Stream& rows) const {
    const auto found = kept_.find(rows.collection);
    ASSERT(found != kept_.end());
    return found->second;
  }

  /// Runs a SELECT over the rows kept so far. Calls `begin` with its columns, then `give` with each
  /// of its rows.
  Status run_over_tables(const TableQuery& select, Instant now,
                         FunctionRef<void(const stream::Relation&)> begin,
                         FunctionRef<Status(doc::Value)> give) {
    stream::Tables tables = TRY(stream::Tables::open(options_.limits, options_.seed));
    const stream::Node* clock = clock_stood_still_ ? select.select.windowed_clock() : nullptr;
    for (const auto& [name, table] : select.tables) {
      const stream::Rows& rows = kept(table);
      TRY(tables.load(name, rows, {&select.select}));
      if (clock != nullptr && !rows.rows.empty() &&
          !rows.rows.front().root().find(stream::kTimeColumn))
        notes_.add(sim::clock_never_moved(select.select.script->locate(*clock)));
    }
    stream::PreparedSelect prepared = TRY(tables.prepare(select.select, notes_));
    begin(prepared.bound->results);
    return tables.run(prepared, now, notes_, give);
  }

  Status publish_rows_of(const ViewAtEnd& view, sim::Simulation& simulation) {
    const stream::TableSelect& select = view.query.select;
    const Origin origin = Origin::of(select.script->locate(*select.bound->written));
    return run_over_tables(
        view.query, simulation.clock().now(), [](const auto&) {},
        [&](doc::Value row) { return simulation.publish(view.into, row, origin); });
  }

  Status publish_rows_of(const JoinedWindow& window, sim::Simulation& simulation) {
    JoinedInput input{{}, arrivals_.at(window.sources.front().collection), simulation.clock()};
    for (const Stream& source : window.sources) input.rows.push_back(&kept(source));
    const auto publish = [&](doc::Value row, const Origin& origin) {
      return simulation.publish(window.into, row, origin);
    };
    notes_.add(TRY(run_joined_window(window, input, options_, publish)));
    return {};
  }

  Status give_select(const Output& select, Instant now) {
    if (!pipeline_.empty()) return give_with_row_windows(select, now);
    if (select.streamed) {
      const bool was_given = select.streamed->collection == live_;
      return was_given ? Status{} : give_rows(kept(*select.streamed));
    }
    TRY(run_over_tables(
        *select.at_end, now,
        [&](const stream::Relation& results) { sink_.begin_result(results.column_names()); },
        [&](doc::Value row) { return sink_.add_row(row); }));
    return sink_.end_result();
  }

  Status give_with_row_windows(const Output& select, Instant now) {
    stream::Rows result;
    MemoryAccount held;
    if (select.at_end) {
      TRY(run_over_tables(
          *select.at_end, now,
          [&](const stream::Relation& results) {
            result.relation = results;
            result.relation.extent = stream::Relation::Extent::Declared;
          },
          [&](doc::Value row) { return held.charge(result.rows.emplace_back(row).footprint()); }));
    } else {
      result = kept(*select.streamed);
    }
    std::vector<std::string> columns = result.column_names();
    Status applied = pipeline_.apply(columns, result.rows, result.relation.time_columns());
    // With no rows, a `*` may not know its columns, and so none can be called missing.
    if (!applied && !result.rows.empty()) return applied;
    return give_rows(columns, result.rows);
  }

  Status give_rows(const stream::Rows& rows) { return give_rows(rows.column_names(), rows.rows); }

  Status give_rows(const std::vector<std::string>& columns,
                   const std::vector<doc::Document>& rows) {
    sink_.begin_result(columns);
    for (const doc::Document& row : rows) TRY(sink_.add_row(row.root()));
    return sink_.end_result();
  }

  const QueryPlan& query_;
  const row_windows::Pipeline& pipeline_;
  const Options& options_;
  Sink& sink_;
  bool interleaves_views_;
  std::map<plan::CollectionId, ViewTarget> view_targets_;
  /// The collection of the first SELECT, if its rows go to the sink as they are published.
  std::optional<plan::CollectionId> live_;
  /// The rows of each collection that is needed at the end of input, and what they cost.
  std::map<plan::CollectionId, stream::Rows> kept_;
  /// For the streams that joined windows read.
  std::map<plan::CollectionId, std::vector<Arrival>> arrivals_;
  std::uint64_t transaction_ = 0;
  MemoryAccount memory_;
  bool clock_stood_still_ = false;
  Diagnostics notes_;
};

}  // namespace

Result<Diagnostics> execute(const QueryPlan& query, const row_windows::Pipeline& pipeline,
                            const Options& options, Sink& sink,
                            const sim::PlayerCallbacks& callbacks) {
  return Execution{query, pipeline, options, sink}.run(callbacks);
}

}  // namespace flowsim::query
