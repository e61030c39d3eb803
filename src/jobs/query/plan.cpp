#include "jobs/query/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>

#include "base/assert.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "engines/stream/bind/settings.hpp"
#include "engines/stream/streaming/program.hpp"

// The planner turns a script into collections and derivations, so that the scheduler that runs a
// catalog runs a query too, under the same clock.
//
//   - A stream that the script only reads is one collection, which the input is published to.
//   - A stream that the script creates, or that a view appends to, also gets a derivation, called
//     its collector. That reads the stream's input and each view into it, and fits the rows to the
//     stream's columns. Whatever reads the stream reads the collector's output.
//   - A SELECT over a time window is a derivation that reads one such collection. So is a SELECT
//     that only filters and maps rows, where it is a view or the source of a window.
//   - Any other SELECT, such as a join, needs all of its rows at once. It is no derivation, but a
//     `TableQuery` that SQLite runs when the input has ended. Windowed SELECTs inside it still
//     stream, and become its tables. A window that is joined to a table waits for the end too.
//   - A plain view is nothing by itself. The binder reads it as it does a name from WITH.
//
// For example, `CREATE MATERIALIZED VIEW v INTO busy AS SELECT … FROM tumble(rides, …)` becomes:
//
//   input of `rides` -> the SELECT -> collector of `busy` <- input of `busy`
//
// Statements may come in any order. So the planner first declares every stream and view, and then
// plans on demand: when the binder asks for a stream's columns, the views into it are planned, and
// those may read further streams.

namespace flowsim::query {
namespace {

using plan::CollectionId;
using plan::DerivationId;
using plan::DerivationSet;
using plan::Plan;
using stream::Node;
using stream::Relation;
using stream::Select;
using stream::Source;

/// Without a CREATE, a stream has the columns of its view, if it has just one that streams.
/// Otherwise it has any, and all that is known is which of them hold times.
void add_columns_of_view(Relation& target, const Output& view, bool is_first_view) {
  const Relation& given =
      view.streamed ? view.streamed->relation : view.at_end->select.bound->results;
  const bool is_declared = is_first_view && view.streamed && !given.is_open();
  target.extent = is_declared ? Relation::Extent::Declared : Relation::Extent::Unknown;
  for (const Relation::Column& column : given.columns) {
    const auto known = std::find_if(target.columns.begin(), target.columns.end(),
                                    [&](const auto& other) { return other.name == column.name; });
    if (known == target.columns.end()) {
      target.columns.push_back({column.name, column.type});
    } else {
      known->type = stream::common_type(known->type, column.type);
    }
  }
  if (is_declared) return;
  std::erase_if(target.columns, [](const auto& column) { return !stream::is_time(column.type); });
  for (Relation::Column& column : target.columns) column.is_assumed = true;
}

Status refuse_parameters(const stream::Script& script, const Node& statement) {
  const Node* parameter = nullptr;
  walk(statement, [&](const Node& node) {
    if (parameter == nullptr && node.is(Node::Kind::Parameter)) parameter = &node;
    return parameter == nullptr;
  });
  if (parameter == nullptr) return {};
  return script.fault("unknown-parameter", *parameter, "a query has no parameters")
      .with_hint("a column is written as its bare name");
}

class QueryPlanner {
 public:
  QueryPlanner(std::shared_ptr<const stream::Script> script, Plan catalog)
      : script_{std::move(script)}, catalog_size_{catalog.collections.size()} {
    query_.plan = std::move(catalog);
    query_.running.resize(query_.plan.derivations.size());
  }

  Result<QueryPlan> finish() && {
    for (const Node& statement : script_->statements) TRY(refuse_parameters(*script_, statement));
    for (const Node& statement : script_->statements) TRY(declare(statement));
    for (const Node* view : script_->plain_views) TRY(check_plain_view(*view));
    for (const Node& statement : script_->statements) {
      if (statement.is(Node::Kind::Insert)) TRY(plan_insert(statement));
    }
    for (const Node& statement : script_->statements) {
      if (statement.is(Node::Kind::CreateView)) TRY(plan_view(statement));
      if (statement.is(Node::Kind::Select))
        query_.selects.push_back(TRY(plan_select(statement, false)));
    }
    // A target's columns are known only once all the views into it have been planned.
    for (auto& [name, target] : query_.view_targets) target = streams_.at(name).stream;
    finish_inputs();
    std::set<const Node*> streaming;
    query_.over_tables.resize(query_.running.size());
    for (const auto& [select, planned] : planned_selects_) {
      streaming.insert(select);
      if (const auto derivation = query_.plan.derivation_of(planned.collection))
        query_.over_tables[*derivation] = planned.relation.is_table;
    }
    stream::report_idle_settings(*script_, streaming, query_.advice);
    ASSERT(views_in_progress_.empty() && query_.running.size() == query_.plan.derivations.size());
    return std::move(query_);
  }

 private:
  /// A stream that the script names.
  struct NamedStream {
    /// What its readers read.
    Stream stream;
    /// Null unless a CREATE declares its columns.
    std::shared_ptr<stream::Definition> definition;
    /// Unset for a stream that the script only reads.
    std::optional<DerivationId> collector;
    /// Where INSERTs publish, if it has any.
    std::optional<CollectionId> inserted;
    /// Where it is created, if it is a random stream.
    Location random_at;
  };

  CollectionId add_collection(std::string name) {
    return query_.plan.add_unlisted_collection(std::move(name));
  }

  /// Adds the ways in for input that no stream of the script is named after.
  void finish_inputs() {
    QueryInputs& inputs = query_.inputs;
    inputs.unread = add_collection(kUnreadCollections);
    inputs.add_catalog_sources(query_.plan, query_.running);
  }

  /// Also adds the collection that it publishes to.
  DerivationId add_derivation(const std::string& name,
                              std::shared_ptr<const engine::Program> program, bool runs) {
    query_.plan.derivations.push_back(
        {.name = name, .collection = add_collection(name), .program = std::move(program)});
    query_.running.push_back(runs);
    return query_.plan.derivations.size() - 1;
  }

  void connect(CollectionId source, DerivationId reader) {
    query_.plan.derivations[reader].transforms.push_back(
        {.name = query_.plan.collections[source].name, .source = source});
  }

  /// Chooses the collection that takes a stream's input: the catalog's of that name or last
  /// segment, or else a new one.
  Result<CollectionId> open_input(const Node& name_node, const std::string& name) {
    const auto of_catalog = std::span{query_.plan.collections}.first(catalog_size_);
    std::optional<CollectionId> found =
        TRY(find_by_stream_name(of_catalog, name).at(script_->locate(name_node)));
    // A script that says both `rides` and "city/rides" means one input.
    for (const auto& [other, input] : query_.inputs.streams) {
      if (!found && (last_segment(other) == name || last_segment(name) == other))
        found = input.collection;
    }
    const CollectionId id = found ? *found : add_collection(name);
    query_.inputs.streams[name] = {id};
    if (id < catalog_size_) TRY(run_upstream_of(id, name_node));
    return id;
  }

  /// A catalog's derivation runs only if the script reads its collection, or one downstream of it.
  Status run_upstream_of(CollectionId id, const Node& name_node) {
    const auto own = query_.plan.derivation_of(id);
    if (own && !query_.plan.derivations[*own].program) {
      return query_.plan.derivations[*own].cannot_run(script_->locate(name_node));
    }
    const DerivationSet upstream = query_.plan.upstream_of(id);
    for (DerivationId needed = 0; needed < upstream.size(); ++needed) {
      if (upstream[needed]) query_.running[needed] = true;
    }
    return {};
  }

  /// Adds a stream with a collector. `definition` is null for a view's target that has no CREATE.
  Result<NamedStream*> create_stream(const Node& statement, const std::string& name,
                                     std::shared_ptr<stream::Definition> definition) {
    const CollectionId input = TRY(open_input(statement, name));
    const bool is_random = definition && definition->is_random;
    NamedStream& named = streams_[name];
    named.definition = definition;
    if (definition) named.stream.relation = definition->relation();
    if (is_random) named.random_at = script_->locate(statement);
    // A random stream runs only once something reads it.
    named.collector =
        add_derivation(name, stream::stream_program(std::move(definition)), !is_random);
    named.stream.collection = query_.plan.derivations.back().collection;
    connect(input, *named.collector);
    return &named;
  }

  Status declare(const Node& statement) {
    if (statement.is(Node::Kind::CreateView)) return declare_view(statement);
    if (!statement.is(Node::Kind::CreateStream) && !statement.is(Node::Kind::CreateRandomStream))
      return {};
    if (streams_.contains(statement.name)) {
      return script_->fault("bad-query", statement,
                            fmt::format("`{}` is created twice", statement.name));
    }
    TRY(create_stream(statement, statement.name,
                      TRY(stream::Definition::compile(*script_, statement))));
    return {};
  }

  /// A view is named by its `name`, and appends to the stream named by its `target`.
  Status declare_view(const Node& view) {
    if (!views_.emplace(view.name, &view).second)
      return script_->fault("bad-query", view, fmt::format("`{}` is created twice", view.name));
    views_into_[view.target].push_back(&view);
    query_.view_targets.try_emplace(view.target);
    return {};
  }

  /// Finds a plain view's faults, even if nothing reads it, without making anything run.
  Status check_plain_view(const Node& view) const {
    const auto is_its_name = [&](const auto& entry) {
      return equal_ignoring_case(entry.first, view.name);
    };
    const auto is_its_twin = [&](const Node* other) {
      return other < &view && equal_ignoring_case(other->name, view.name);
    };
    if (std::ranges::any_of(streams_, is_its_name) || std::ranges::any_of(views_, is_its_name) ||
        std::ranges::any_of(views_into_, is_its_name) ||
        std::ranges::any_of(script_->plain_views, is_its_twin)) {
      return script_->fault("bad-query", view,
                            fmt::format("`{}` already names a stream or a view", view.name));
    }
    const auto columns_of = [&](const Node& name) -> Result<Relation> {
      // The binder takes a view's name for a stream's only within that view.
      for (const Node* other : script_->plain_views) {
        if (other->name == name.name)
          return script_->fault("bad-query", name,
                                fmt::format("the view `{}` reads itself", name.name));
      }
      const auto named = streams_.find(name.name);
      return named != streams_.end() ? named->second.stream.relation : Relation{name.name};
    };
    Diagnostics given_when_read;
    TRY(stream::bind_select(*script_, view.children.front(), {columns_of}, given_when_read));
    return {};
  }

  Status plan_insert(const Node& statement) {
    const auto found = streams_.find(statement.name);
    if (found == streams_.end()) {
      std::vector<std::string> created;
      created.reserve(streams_.size());
      for (const auto& [name, declared] : streams_) created.push_back(name);
      return script_
          ->fault("unknown-stream", statement,
                  fmt::format("this script creates no stream `{}`", statement.name))
          .with_hint(did_you_mean(statement.name, created, "give its columns with CREATE STREAM"));
    }
    // So far, the only streams are those that a CREATE declares.
    NamedStream& named = found->second;
    ASSERT(named.definition && named.collector);
    if (!named.inserted) {
      named.inserted = add_collection(statement.name);
      connect(*named.inserted, *named.collector);
    }
    query_.inserts.push_back(
        {TRY(stream::Insert::compile(*script_, statement, *named.definition)), *named.inserted});
    return {};
  }

  /// A view's name stands for its target, unless a stream has that name too. Within the view's own
  /// SELECT it names a stream of input.
  std::string stream_behind(const std::string& name) const {
    const auto view = views_.find(name);
    const bool is_stream = view == views_.end() || streams_.contains(name) ||
                           views_into_.contains(name) || views_in_progress_.contains(view->second);
    return is_stream ? name : view->second->target;
  }

  /// Called before anything reads the stream, whose columns may come from those views.
  Status plan_views_into(const std::string& name, const Node& reader) {
    const auto views = views_into_.find(name);
    if (views == views_into_.end()) return {};
    for (const Node* view : views->second) {
      if (views_in_progress_.contains(view)) {
        return script_
            ->fault("bad-query", reader,
                    fmt::format("the view `{}` feeds itself, through `{}`", view->name, name))
            .with_hint("give the view a target that it does not read");
      }
      TRY(plan_view(*view));
    }
    return {};
  }

  /// Adds the stream, if this is the first mention of it.
  Result<NamedStream*> stream_named(const Node& name_node, const std::string& name) {
    if (const auto known = streams_.find(name); known != streams_.end()) return &known->second;
    if (query_.view_targets.contains(name)) return create_stream(name_node, name, nullptr);
    const CollectionId input = TRY(open_input(name_node, name));
    NamedStream& named = streams_[name];
    named.stream.collection = input;
    return &named;
  }

  /// Finds the stream that a FROM names, and makes sure that whatever fills it will run.
  Result<const NamedStream*> read_stream(const Node& name_node) {
    const std::string& name = stream_behind(name_node.name);
    TRY(plan_views_into(name, name_node));
    const NamedStream* named = TRY(stream_named(name_node, name));
    QueryInput& input = query_.inputs.streams[name];
    if (named->random_at) {
      ASSERT(named->collector);
      query_.running[*named->collector] = true;
      query_.random_stream = named->random_at;
      return named;
    }
    const bool is_filled_otherwise = named->inserted || query_.view_targets.contains(name) ||
                                     query_.plan.derivation_of(input.collection);
    if (!is_filled_otherwise && !input.needs_input) input.needs_input = script_->locate(name_node);
    return named;
  }

  /// Plans a SELECT that can stream, only once however many readers it has.
  Result<Stream> plan_streaming(const std::shared_ptr<const Select>& select) {
    if (const auto known = planned_selects_.find(select->written); known != planned_selects_.end())
      return known->second;
    std::vector<Stream> sources;
    sources.reserve(select->core().from.size());
    for (const Source& source : select->core().from) {
      sources.push_back(source.select ? TRY(plan_streaming(source.select))
                                      : TRY(read_stream(*source.written))->stream);
    }
    // One that is joined is compiled again when it runs. This finds its faults before any input.
    auto program = TRY(stream::SelectProgram::compile(script_, select));
    const std::string name = "the query at " + script_->locate(*select->written).file_and_line();
    Stream results{.relation = select->results};
    if (sources.size() > 1) {
      results.collection = add_collection(name);
      query_.steps_at_end.emplace_back(
          JoinedWindow{script_, select, name, std::move(sources), results.collection});
    } else {
      const DerivationId id = add_derivation(name, std::move(program), true);
      connect(sources.front().collection, id);
      results.collection = query_.plan.derivations[id].collection;
      query_.advice.add(select->warnings);
    }
    return planned_selects_[select->written] = results;
  }

  Result<stream::TableSelect> bind(const Node& select, bool is_view) {
    const auto columns_of = [this](const Node& name) -> Result<Relation> {
      Relation relation = TRY(read_stream(name))->stream.relation;
      relation.name = name.name;
      return relation;
    };
    // One that waits for the end gives its warnings then, when its streams' columns are known.
    Diagnostics early;
    auto bound = TRY(stream::TableSelect::bind(script_, select, {columns_of}, early, is_view));
    for (const auto& [name, named] : streams_) {
      if (named.definition) named.definition->await_columns_of(*bound.bound);
    }
    return bound;
  }

  /// Decides whether a SELECT streams or waits for the end of input.
  Result<Output> plan_select(const Node& written, bool is_view) {
    TableQuery query{TRY(bind(written, is_view))};
    const std::shared_ptr<const Select>& select = query.select.bound;
    if (select->is_windowed() ||
        (is_view && select->can_stream() && !select->core().from.front().select)) {
      return Output{TRY(plan_streaming(select))};
    }
    for (const Source* source : query.select.stream_sources()) {
      TRY(check_table_name(*source->written, query));
      query.tables[source->name] = TRY(read_stream(*source->written))->stream;
    }
    for (const auto& [table, window] : query.select.windows())
      query.tables[table] = TRY(plan_streaming(window));
    return Output{.at_end = std::move(query)};
  }

  /// Streams' names are case-sensitive and free, but as tables they have to suit SQLite.
  Status check_table_name(const Node& table, const TableQuery& query) const {
    if (to_lower(table.name).starts_with("sqlite_"))
      return script_->fault("bad-query", table, "SQLite keeps names that start with sqlite_");
    for (const auto& [other, stream] : query.tables) {
      if (other == table.name || !equal_ignoring_case(other, table.name)) continue;
      return script_
          ->fault("bad-query", table,
                  fmt::format("SQLite cannot tell `{}` from `{}`", table.name, other))
          .with_hint("spell a stream's name the same way throughout");
    }
    return {};
  }

  /// Plans a view's SELECT, and connects it to the collector of its target.
  Status plan_view(const Node& view) {
    if (!planned_views_.insert(&view).second) return {};
    views_in_progress_.insert(&view);
    if (views_in_progress_.size() > kMaxNesting)
      return script_->fault("nesting-limit", view, "too many queries feed one another");
    Output output = TRY(plan_select(view.children.front(), true));
    views_in_progress_.erase(&view);
    NamedStream& target = *TRY(stream_named(view, view.target));
    ASSERT(target.collector);
    if (!target.definition) {
      // Before the first view, the collector's only transform is the one that reads the input.
      const bool is_first_view = query_.plan.derivations[*target.collector].transforms.size() == 1;
      add_columns_of_view(target.stream.relation, output, is_first_view);
    }
    if (output.streamed) {
      connect(output.streamed->collection, *target.collector);
      return {};
    }
    const CollectionId into = add_collection(view.name);
    connect(into, *target.collector);
    query_.steps_at_end.emplace_back(ViewAtEnd{std::move(*output.at_end), into});
    return {};
  }

  std::shared_ptr<const stream::Script> script_;
  /// How many of the plan's collections are the catalog's. They come first.
  std::size_t catalog_size_;
  QueryPlan query_;
  std::map<std::string, NamedStream> streams_;
  std::map<const Node*, Stream> planned_selects_;
  /// The views by their own names, and by the names of their targets.
  std::map<std::string, const Node*> views_;
  std::map<std::string, std::vector<const Node*>> views_into_;
  std::set<const Node*> planned_views_;
  /// Those whose SELECT is being planned. Meeting one of them again means a cycle.
  std::set<const Node*> views_in_progress_;
};

}  // namespace

Result<QueryPlan> plan_script(std::shared_ptr<const stream::Script> script, Plan catalog) {
  return QueryPlanner{std::move(script), std::move(catalog)}.finish();
}

}  // namespace flowsim::query
