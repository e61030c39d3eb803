#include "jobs/query/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "engines/stream/bind/functions.hpp"
#include "engines/stream/streaming/program.hpp"

namespace flowsim::plan {
namespace {

using stream::CommonTables;
using stream::Node;

class QueryPlanner {
 public:
  QueryPlanner(std::shared_ptr<const stream::Script> script, Plan catalog)
      : script_{std::move(script)}, catalog_size_{catalog.collections.size()} {
    query_.plan = std::move(catalog);
    query_.running.resize(query_.plan.derivations.size());
  }

  Result<QueryPlan> plan() && {
    for (const Node& statement : script_->statements) TRY(stream::check_calls(*script_, statement));
    for (const Node& statement : script_->statements) TRY(declare(statement));
    for (const Node& statement : script_->statements) {
      if (statement.is(Node::Kind::CreateView)) TRY(plan_view(statement));
      if (statement.is(Node::Kind::Select))
        query_.selects.push_back(TRY(plan_select(statement, false)));
    }
    for (auto& [name, target] : query_.view_targets) target = streams_.at(name).stream;
    query_.unread = add_collection("other collections");
    return std::move(query_);
  }

 private:
  struct Named {
    Stream stream;
    std::shared_ptr<const stream::Definition> definition;
    /// What gathers its input and its views, if the script creates it.
    std::optional<DerivationId> gatherer;
    Location random_at;
  };
  struct Source {
    CollectionId collection;
    stream::SourceFacts facts;

    Stream flow() const { return {collection, facts.columns}; }
  };

  CollectionId add_collection(std::string name) {
    query_.plan.collections.push_back(collection::only_named(std::move(name)));
    return query_.plan.collections.size() - 1;
  }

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

  /// The catalog's collection of that name or last segment, or else a new one.
  Result<CollectionId> open_entrance(const Node& name_node, const std::string& name) {
    std::optional<CollectionId> found;
    for (CollectionId id = 0; id < catalog_size_; ++id) {
      const std::string& full = query_.plan.collections[id].name;
      if (full != name && last_segment(full) != name) continue;
      if (found) {
        return script_
            ->fault("unknown-stream", name_node,
                    fmt::format("`{}` could be {} or {}", name,
                                query_.plan.collections[*found].name, full))
            .with_hint("write the collection's whole name in double quotes");
      }
      found = id;
    }
    for (const auto& [other, entrance] : query_.entrances) {
      if (!found && (last_segment(other) == name || last_segment(name) == other))
        found = entrance.collection;
    }
    const CollectionId id = found ? *found : add_collection(name);
    query_.entrances[name] = {id};
    if (id < catalog_size_) TRY(run_upstream_of(id, name_node));
    return id;
  }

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

  Result<Named*> create(const Node& statement, const std::string& name,
                        std::shared_ptr<const stream::Definition> definition) {
    const CollectionId entrance = TRY(open_entrance(statement, name));
    const bool is_random = definition && definition->is_random;
    Named& named = streams_[name];
    named.definition = definition;
    if (definition) named.stream.columns = definition->column_names();
    if (is_random) named.random_at = script_->locate(statement);
    // A random stream runs only once something reads it.
    named.gatherer =
        add_derivation(name, stream::stream_program(std::move(definition)), !is_random);
    named.stream.collection = query_.plan.derivations.back().collection;
    connect(entrance, *named.gatherer);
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
    TRY(create(statement, statement.name, TRY(stream::Definition::compile(*script_, statement))));
    return {};
  }

  Status declare_view(const Node& view) {
    if (!views_.emplace(view.name, &view).second)
      return script_->fault("bad-query", view, fmt::format("`{}` is created twice", view.name));
    views_into_[view.detail].push_back(&view);
    query_.view_targets[view.detail];
    return {};
  }

  /// A view's name stands for its target, unless a stream has that name too.
  const std::string& stream_behind(const std::string& name) const {
    const auto view = views_.find(name);
    const bool is_stream = view == views_.end() || streams_.contains(name) ||
                           views_into_.contains(name) || open_views_.contains(view->second);
    return is_stream ? name : view->second->detail;
  }

  /// Before anything reads the stream, so that the order of a script's statements does not matter.
  Status plan_views_into(const std::string& name, const Node& reader) {
    const auto views = views_into_.find(name);
    if (views == views_into_.end()) return {};
    for (const Node* view : views->second) {
      if (open_views_.contains(view)) {
        return script_
            ->fault("bad-query", reader,
                    fmt::format("the view `{}` feeds itself, through `{}`", view->name, name))
            .with_hint("give the view a target that it does not read");
      }
      TRY(plan_view(*view));
    }
    return {};
  }

  Result<Named*> stream_named(const Node& name_node, const std::string& name) {
    if (const auto known = streams_.find(name); known != streams_.end()) return &known->second;
    if (query_.view_targets.contains(name)) return create(name_node, name, nullptr);
    const CollectionId entrance = TRY(open_entrance(name_node, name));
    return &(streams_[name] = {{entrance}});
  }

  Result<const Named*> read_stream(const Node& name_node) {
    const std::string& name = stream_behind(name_node.name);
    TRY(plan_views_into(name, name_node));
    const Named* named = TRY(stream_named(name_node, name));
    Entrance& entrance = query_.entrances[name];
    if (named->random_at) {
      query_.running[*named->gatherer] = true;
      query_.random_stream = named->random_at;
    } else if (!query_.view_targets.contains(name) &&
               !query_.plan.derivation_of(entrance.collection) && !entrance.needs_input) {
      entrance.needs_input = script_->locate(name_node);
    }
    return named;
  }

  Result<Source> plan_source(const Node& written, CommonTables in_scope) {
    if (written.is(Node::Kind::Call) && written.name == "table" && written.children.size() == 1)
      return plan_source(written.children.front(), std::move(in_scope));
    const Node* inner = written.find(Node::Kind::Select);
    const bool is_name =
        written.is(Node::Kind::Table) || (written.is(Node::Kind::Column) && written.detail.empty());
    const Node* common = is_name ? stream::find_common_table(in_scope, written.name) : nullptr;
    if (is_name && !common) {
      const Named& named = *TRY(read_stream(written));
      Source source{named.stream.collection, {.columns = named.stream.columns}};
      if (named.definition) source.facts = stream::SourceFacts::of(*named.definition);
      source.facts.name = written.name;
      return source;
    }
    if (common && common->is_marked) {
      return script_->fault("bad-query", *common, "what a window reads has no list of columns")
          .with_hint("name them inside its SELECT, with AS");
    }
    if (common) {
      inner = &common->children.front();
      in_scope.erase(std::find(in_scope.begin(), in_scope.end(), common), in_scope.end());
    }
    if (!inner || !stream::streaming_source_of(*inner)) {
      return script_->fault("bad-query", written, "a window needs a stream to read")
          .with_hint(
              "name a stream, or a SELECT that is itself windowed or only filters and maps rows");
    }
    Source flowing = TRY(plan_streaming(*inner, in_scope));
    flowing.facts.name = common ? common->name : "the subquery";
    return flowing;
  }

  Result<Source> plan_streaming(const Node& select, CommonTables in_scope) {
    if (const auto known = planned_.find(&select); known != planned_.end()) return known->second;
    if (const Node* with = select.find(Node::Kind::With)) {
      for (const Node& common : with->children) {
        if (std::count(in_scope.begin(), in_scope.end(), &common) == 0) in_scope.push_back(&common);
      }
    }
    if (++depth_ > kMaxNesting)
      return script_->fault("nesting-limit", select, "too many queries feed one another");
    const Source source = TRY(plan_source(*stream::streaming_source_of(select), in_scope));
    --depth_;
    const auto program = TRY(stream::SelectProgram::compile(*script_, select, source.facts));
    const DerivationId id =
        add_derivation("the query at " + script_->locate(select).file_and_line(), program, true);
    connect(source.collection, id);
    return planned_[&select] = {query_.plan.derivations[id].collection,
                                source.facts.after(program->select())};
  }

  Result<Output> plan_select(const Node& select, bool is_view) {
    if (stream::window_of(select) || (is_view && stream::streaming_source_of(select))) {
      return Output{TRY(plan_streaming(select, {})).flow()};
    }
    std::vector<std::pair<const Node*, CommonTables>> sources;
    CommonTables in_scope;
    stream::find_sources(select, in_scope, [&](const Node& node, const CommonTables& visible) {
      sources.emplace_back(&node, visible);
    });
    TableQuery query{{script_, &select}};
    for (const auto& [node, visible] : sources) {
      if (node->is(Node::Kind::Table)) {
        TRY(check_table_name(*node, query));
        query.tables[node->name] = TRY(read_stream(*node))->stream;
      } else {
        const std::string table = fmt::format("the window at token {}", node->first);
        query.select.stand_ins[node] = table;
        query.tables[table] = TRY(plan_streaming(*node, visible)).flow();
      }
    }
    return Output{.at_end = std::move(query)};
  }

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

  Status plan_view(const Node& view) {
    if (!planned_views_.insert(&view).second) return {};
    open_views_.insert(&view);
    if (open_views_.size() > kMaxNesting)
      return script_->fault("nesting-limit", view, "too many queries feed one another");
    Output output = TRY(plan_select(view.children.front(), true));
    open_views_.erase(&view);
    Named& target = *TRY(stream_named(view, view.detail));
    const bool is_first_view = query_.plan.derivations[*target.gatherer].transforms.size() == 1;
    if (!target.definition)
      target.stream.columns =
          is_first_view && output.streamed ? output.streamed->columns : std::nullopt;
    if (!output.streamed) output.into = add_collection(view.name);
    connect(output.streamed ? output.streamed->collection : *output.into, *target.gatherer);
    if (!output.streamed) query_.views_at_end.push_back(std::move(output));
    return {};
  }

  std::shared_ptr<const stream::Script> script_;
  std::size_t catalog_size_;
  QueryPlan query_;
  std::map<std::string, Named> streams_;
  std::map<const Node*, Source> planned_;
  std::map<std::string, const Node*> views_;
  std::map<std::string, std::vector<const Node*>> views_into_;
  std::set<const Node*> planned_views_;
  /// Those whose SELECT is being planned.
  std::set<const Node*> open_views_;
  std::size_t depth_ = 0;
};

}  // namespace

Result<QueryPlan> compile_query(std::shared_ptr<const stream::Script> script, Plan catalog) {
  return QueryPlanner{std::move(script), std::move(catalog)}.plan();
}

std::string_view last_segment(std::string_view name) { return name.substr(name.rfind('/') + 1); }

}  // namespace flowsim::plan
