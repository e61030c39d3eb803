#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"
#include "engines/stream/bind/binding.hpp"
#include "engines/stream/bind/expressions.hpp"
#include "engines/stream/bind/instants.hpp"

namespace flowsim::stream {
namespace {

/// As in SQLite.
constexpr std::size_t kMostSources = 64;

Source::Join join_named(std::string_view name) {
  if (name == "CROSS") return Source::Join::Cross;
  if (name == "LEFT") return Source::Join::Left;
  if (name == "RIGHT") return Source::Join::Right;
  return name == "FULL" ? Source::Join::Full : Source::Join::Inner;
}

/// `results`, under the name of a common table and any list of columns that it has.
Result<Relation> renamed(const Script& script, const Node& definition, Relation results) {
  if (!results.is_open()) results.name = definition.name;
  const std::vector<const Node*> listed = definition.find_all(Node::Kind::Column);
  if (listed.empty()) return results;
  if (results.extent == Relation::Extent::Unknown) {
    results.columns.assign(listed.size(), {});
  } else if (results.columns.size() != listed.size()) {
    return script.fault("bad-query", definition,
                        fmt::format("{} lists {}, and its SELECT gives {}", definition.name,
                                    count_of(listed.size(), "column"), results.columns.size()));
  }
  for (std::size_t i = 0; i < listed.size(); ++i) results.columns[i].name = listed[i]->name;
  results.name = definition.name;
  results.extent = Relation::Extent::Declared;
  return results;
}

class FromBinder {
 public:
  FromBinder(Binding& binding, Surroundings around, ExpressionBinder& names)
      : binding_{binding}, script_{binding.script}, around_{around}, names_{names} {}

  /// `outer_alias` is that of any parentheses around `from`.
  Status bind(const Node& from, const std::string& outer_alias, std::vector<Source>& sources) {
    // The scope points at each source, so they must not move.
    sources.reserve(from.children.size());
    const std::size_t left = names_.scope().size();
    for (const Node& join : from.children) {
      const Scope::Sides sides{left, names_.scope().size()};
      if (sides.right == kMostSources)
        return script_.fault("bad-query", join,
                             fmt::format("a SELECT joins at most {} tables", kMostSources));
      Source& source = sources.emplace_back();
      source.join = join_named(join.name);
      source.is_natural = join.is_natural;
      TRY(bind_source(join.children.front(), outer_alias, source));
      TRY(bind_shared_columns(join, sides, source));
      if (const Node* on = join.find(Node::Kind::On)) conditions_.emplace_back(on, &source);
    }
    return {};
  }

  /// These come last, since SQLite lets an ON name a source that follows it.
  Status bind_conditions() {
    for (const auto& [on, source] : conditions_)
      source->on = TRY(names_.bind_condition(on->children.front(), Stands::AmongRows));
    return {};
  }

 private:
  Status bind_source(const Node& written, const std::string& outer_alias, Source& source) {
    const Node& inner = written.is(Node::Kind::WindowSource) ? written.children.front() : written;
    if (&inner != &written && inner.is(Node::Kind::WindowSource))
      return script_.fault("bad-query", inner, "a window reads a stream or a SELECT, not a window");
    source.written = &inner;
    source.id = binding_.sources++;
    if (inner.is(Node::Kind::From)) {
      source.kind = Source::Kind::Joined;
      return bind(inner, outer_alias.empty() ? inner.alias : outer_alias, source.members);
    }
    if (inner.is(Node::Kind::Table)) {
      TRY(bind_name(inner, source));
    } else if (inner.is(Node::Kind::Subquery)) {
      source.kind = Source::Kind::Subquery;
      source.select = TRY(bind_query(binding_, inner.children.front(), around_));
      source.relation = source.select->results;
    } else {
      TRY(bind_function(inner, source));
    }
    names_.scope().add(source, {written.alias, inner.name, outer_alias});
    return {};
  }

  Status bind_name(const Node& name, Source& source) const {
    if (!TRY(around_.common_tables->read(name, source))) {
      source.relation = TRY(binding_.environment.stream(name));
      source.name = source.relation.name;
    }
    source.relation.is_table = source.relation.is_table || name.is_table;
    return {};
  }

  Status bind_function(const Node& call, Source& source) {
    if (call.name != "json_each" && call.name != "json_tree" && call.name != "jsonb_each" &&
        call.name != "jsonb_tree") {
      return script_.fault("bad-query", call, fmt::format("`{}` gives no rows", call.name))
          .with_hint("a FROM can call tumble, hop, session, table, json_each and json_tree");
    }
    source.kind = Source::Kind::Function;
    source.name = call.name;
    source.relation = {.name = call.name, .extent = Relation::Extent::Declared};
    for (const char* column : {"key", "value", "type", "atom", "id", "parent", "fullkey", "path"})
      source.relation.columns.push_back({column});
    for (const Node& argument : call.children)
      source.arguments.push_back(TRY(names_.bind(argument, Stands::AmongRows)));
    return {};
  }

  /// Turns USING and NATURAL into the ON that they stand for.
  Status bind_shared_columns(const Node& join, Scope::Sides sides, Source& source) {
    if (join.is_natural) {
      for (std::string& name : names_.scope().shared_names(sides))
        TRY(equate({Node::Kind::Column, join.first, join.last, std::move(name)}, join, sides,
                   source));
    }
    for (const Node* name : join.find_all(Node::Kind::Column))
      TRY(equate(*name, *name, sides, source));
    return {};
  }

  Status equate(const Node& name, const Node& written, Scope::Sides sides, Source& source) {
    auto [left, right] = TRY(names_.scope().merge(name, written, sides, source.join));
    Expression equal{Expression::Kind::Comparison,
                     ValueType::Integer,
                     &written,
                     "=",
                     {std::move(left), std::move(right)}};
    settle_comparison(equal);
    if (source.on) {
      equal = {Expression::Kind::Operation,
               ValueType::Integer,
               &written,
               "AND",
               {std::move(*source.on), std::move(equal)}};
    }
    source.on = std::move(equal);
    return {};
  }

  Binding& binding_;
  const Script& script_;
  Surroundings around_;
  ExpressionBinder& names_;
  std::vector<std::pair<const Node*, Source*>> conditions_;
};

}  // namespace

Result<bool> CommonTables::read(const Node& name, Source& source) {
  for (const Node* definition : definitions_) {
    if (!equal_ignoring_case(definition->name, name.name)) continue;
    const auto [entry, is_new] = entries_.try_emplace(definition);
    if (is_new) TRY(bind(*definition, entry->second));
    // Inside its own first SELECT, the name still means whatever it did outside.
    if (!entry->second.relation) break;
    source.kind = Source::Kind::Common;
    source.name = entry->second.name;
    source.select = entry->second.select;
    source.relation = *entry->second.relation;
    return true;
  }
  if (outer_.common_tables == nullptr) return false;
  return outer_.common_tables->read(name, source);
}

Status CommonTables::bind(const Node& definition, Entry& entry) {
  const Script& script = binding_.script;
  for (const Node* other : definitions_) {
    if (other != &definition && equal_ignoring_case(other->name, definition.name))
      return script.fault("bad-query", *other, fmt::format("`{}` is defined twice", other->name));
  }
  entry.name = fmt::format("with {} {}", definition.name, binding_.sources++);
  const auto allow_recursion = [&](const Relation& first) -> Status {
    entry.relation = TRY(renamed(script, definition, first));
    // The SELECTs that follow may give any values.
    for (Relation::Column& column : entry.relation->columns)
      column.type = common_type(column.type, ValueType::Unknown);
    return {};
  };
  entry.select = TRY(bind_query(binding_, *definition.find(Node::Kind::Select),
                                {outer_.names, this}, allow_recursion));
  entry.relation = TRY(renamed(script, definition, entry.select->results));
  owner_.with.push_back({entry.name, &definition, entry.select});
  return {};
}

Status bind_from(Binding& binding, const Node& from, Surroundings around, ExpressionBinder& names,
                 Core& core) {
  FromBinder binder{binding, around, names};
  TRY(binder.bind(from, "", core.from));
  return binder.bind_conditions();
}

}  // namespace flowsim::stream
