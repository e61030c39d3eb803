#include "engines/stream/bind/binder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <iterator>
#include <set>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "engines/stream/bind/binding.hpp"
#include "engines/stream/bind/dialect.hpp"
#include "engines/stream/bind/expressions.hpp"
#include "engines/stream/bind/grouping.hpp"
#include "engines/stream/bind/keys.hpp"
#include "engines/stream/bind/settings.hpp"
#include "engines/stream/bind/window_clauses.hpp"
#include "engines/stream/bind/window_joins.hpp"

namespace flowsim::stream {
namespace {

/// As in SQLite.
constexpr std::size_t kMostColumns = 2000;

/// Makes the types of a compound's results suit its latest core too, whose own are `latest`.
void widen_results(Select& select, const Relation& latest) {
  const bool are_aligned = select.results.extent != Relation::Extent::Unknown &&
                           latest.extent != Relation::Extent::Unknown;
  for (std::size_t i = 0; i < select.results.columns.size(); ++i) {
    ValueType& type = select.results.columns[i].type;
    const auto gives_null = [i](const Core& core) {
      return core.more_rows.empty() && i < core.columns.size() &&
             is_null_literal(core.columns[i].value);
    };
    if (!are_aligned || i >= latest.columns.size()) {
      type = common_type(type, ValueType::Unknown);
    } else if (std::all_of(select.cores.begin(), select.cores.end() - 1, gives_null)) {
      type = latest.columns[i].type;
    } else if (!gives_null(select.cores.back())) {
      type = common_type(type, latest.columns[i].type);
    }
  }
}

Result<std::uint64_t> whole_number_in(const Script& script, const Node& limit) {
  const auto parsed =
      limit.is(Node::Kind::Number) ? parse_number<std::uint64_t>(limit.name) : std::nullopt;
  if (!parsed) return script.fault("bad-query", limit, "a limit is a whole number");
  return *parsed;
}

std::vector<const Node*> definitions_in(const Node* with) {
  return with != nullptr ? with->find_all(Node::Kind::CommonTable) : std::vector<const Node*>{};
}

/// Binds one SELECT, which may be a compound of several cores.
class SelectBinder {
 public:
  SelectBinder(Binding& binding, const Node& written, Surroundings outer, Select& select)
      : binding_{binding},
        script_{binding.script},
        written_{written},
        select_{select},
        views_{binding, binding.script.plain_views, {}, select},
        common_tables_{
            binding,
            definitions_in(written.find(Node::Kind::With)),
            {outer.names, outer.common_tables != nullptr ? outer.common_tables : &views_},
            select},
        around_{aggregates_as_it_streams(written) ? nullptr : outer.names, &common_tables_} {
    select.written = &written;
  }

  /// `given` takes the place of its FROM.
  Status bind(FunctionRef<Status(const Relation&)> after_first, std::optional<Source> given) {
    given_ = std::move(given);
    Diagnostics* const outer_warnings = std::exchange(binding_.warnings, &select_.warnings);
    const std::vector<const Node*> cores = written_.find_all(Node::Kind::Core);
    TRY(refuse_misplaced_windows(cores));
    select_.cores.reserve(cores.size());
    std::deque<ExpressionBinder> names;
    for (const Node* core : cores) {
      if (names.size() == 1) TRY(after_first(select_.results));
      TRY(bind_core(*core, names.emplace_back(binding_, around_, core)));
    }
    if (const Node* order = written_.find(Node::Kind::OrderBy))
      select_.order_by = TRY(bind_order(script_, *order, select_, names));
    TRY(bind_limits(names.front()));
    for (std::size_t i = 0; i < cores.size(); ++i)
      select_.cores[i].assumed_aliases = names[i].assumed_aliases();
    if (select_.core().window) TRY(separate_groups(script_, select_));
    warn_of_dialect(script_, select_, binding_.environment.warns_of_log, select_.warnings);
    binding_.warnings = outer_warnings;
    return {};
  }

 private:
  Status refuse_misplaced_windows(const std::vector<const Node*>& cores) const {
    if (window_of(written_) != nullptr) return {};
    const Node* emit = written_.find(Node::Kind::Emit);
    std::vector<const Node*> clauses{written_.find(Node::Kind::LimitBy)};
    for (const Node* core : cores) {
      const Node* window = nullptr;
      walk(*core, [&](const Node& node) {
        if (node.is(Node::Kind::WindowSource)) window = &node;
        return window == nullptr && !node.is(Node::Kind::Select);
      });
      if (window != nullptr) {
        return script_
            .fault("bad-query", *window,
                   "a window is the first source of a SELECT that is not compound")
            .with_hint("aggregate it in a subquery or a WITH clause, and join or combine that");
      }
      clauses.push_back(core->find(Node::Kind::PartitionBy));
    }
    if (emit != nullptr) {
      if (cores.size() == 1 && cores.front()->find(Node::Kind::From) != nullptr) return {};
      return script_.fault("bad-query", *emit, "EMIT goes with one SELECT that reads a stream");
    }
    for (const Node* clause : clauses) {
      if (clause == nullptr) continue;
      return script_.fault("bad-query", *clause,
                           "this clause needs a tumble, hop or session in FROM");
    }
    return {};
  }

  Status bind_core(const Node& written, ExpressionBinder& names) {
    Core& core = select_.cores.emplace_back();
    core.written = &written;
    core.compounded_by = written.name;
    core.is_distinct = written.is_distinct;
    if (written.find(Node::Kind::Row) != nullptr) return bind_values(written, names, core);

    const Node* from = written.find(Node::Kind::From);
    if (given_) {
      const Node& source = *given_->written;
      names.scope().add(core.from.emplace_back(std::move(*given_)), {source.alias, source.name});
    } else if (from != nullptr) {
      TRY(bind_from(binding_, *from, around_, names, core));
    }
    if (aggregates_as_it_streams(written_)) TRY(bind_window(window_of(written_), names, core));
    if (const Node* where = written.find(Node::Kind::Where))
      core.where = TRY(names.bind_condition(where->children.front(), Stands::AmongRows));
    TRY(bind_results(written, names, core));
    core.partition_by = TRY(bind_keys(written.find(Node::Kind::PartitionBy), names));
    core.group_by = TRY(bind_keys(written.find(Node::Kind::GroupBy), names));
    if (const Node* having = written.find(Node::Kind::Having))
      core.having = TRY(names.bind_condition(having->children.front(), Stands::AmongGroups));
    return {};
  }

  Status bind_values(const Node& written, ExpressionBinder& names, Core& core) {
    std::vector<std::vector<Expression>> rows;
    for (const Node& row : written.children) {
      if (row.children.size() != written.children.front().children.size())
        return script_.fault("bad-query", row,
                             "each row of a VALUES has as many values as the first");
      std::vector<Expression>& values = rows.emplace_back();
      for (const Node& value : row.children)
        values.push_back(TRY(names.bind(value, Stands::AmongRows)));
    }
    Relation results{.name = "the subquery", .extent = Relation::Extent::Declared};
    for (std::size_t i = 0; i < rows.front().size(); ++i) {
      std::vector<const Expression*> values;
      values.reserve(rows.size());
      for (const auto& row : rows) values.push_back(&row[i]);
      results.columns.push_back({fmt::format("column{}", i + 1), type_of_choice(values)});
      core.columns.push_back({results.columns.back().name, rows.front()[i]});
    }
    rows.erase(rows.begin());
    core.more_rows = std::move(rows);
    add_results(core, std::move(results));
    return {};
  }

  /// `call` is null for running totals.
  Status bind_window(const Node* call, ExpressionBinder& names, Core& core) {
    const Node& written = *core.written;
    for (const Node* refused : {written.find(Node::Kind::Star), written.find(Node::Kind::Windows),
                                written.is_distinct ? &written : nullptr}) {
      if (refused == nullptr) continue;
      return script_.fault(
          "bad-query", *refused,
          fmt::format("{} has no *, DISTINCT or WINDOW",
                      call != nullptr ? "a windowed SELECT" : "a SELECT with an EMIT"));
    }
    const Source& source = core.from.front();
    if (!source.can_stream()) {
      return script_
          .fault("bad-query", *source.written,
                 fmt::format("{} needs a stream to read", call != nullptr ? "a window" : "EMIT"))
          .with_hint(
              "name a stream, or a SELECT that is itself windowed or only filters and maps rows, "
              "and that names its own columns");
    }
    TRY(settle_window_joins(script_, core, names.scope()));
    names.enter_window(call);
    std::string zone = source.relation.clock_zone;
    const auto take_as_time = [&](Expression time) {
      if (time.type != ValueType::Instant && time.type != ValueType::Date)
        time.type = ValueType::WrittenTime;
      const Relation::Column* column = names.scope().column_of(time);
      if (time.name != kTimeColumn) zone = column != nullptr ? column->zone : "";
      names.add_time(time);
      return time;
    };
    const Settings settings = TRY(Settings::of(script_, written_));
    if (const Node* setting = settings.event_time_column) {
      const Node name{Node::Kind::Column, setting->first, setting->last, setting->name};
      Expression column = TRY(names.bind_window_argument(name));
      column.written = setting;
      select_.event_time = take_as_time(std::move(column));
    }
    if (call == nullptr) {
      core.window = TRY(read_endless_window(script_, *written_.find(Node::Kind::Emit)));
      return {};
    }
    std::optional<Expression> time;
    if (const Node* argument = time_argument_of(*call)) {
      time = take_as_time(TRY(names.bind_window_argument(*argument)));
      if (time->is(Expression::Kind::Column) && time->name == kTimeColumn) time.reset();
    }
    core.window = TRY(read_time_window(script_, written_, settings, source.relation, zone));
    core.window->time = std::move(time);
    return {};
  }

  Status bind_results(const Node& written, ExpressionBinder& names, Core& core) {
    // A `*` also gives the columns that the others show to be there, so it is expanded last.
    std::map<const Node*, Expression> values;
    for (const Node* column : written.find_all(Node::Kind::ResultColumn)) {
      values[column] = TRY(names.bind_definition(*column, Stands::AmongGroups));
    }
    Relation results{.name = "the subquery", .extent = Relation::Extent::Declared};
    for (const Node& part : written.children) {
      if (part.is(Node::Kind::ResultColumn))
        core.columns.push_back({part.name, std::move(values[&part]), &part});
      if (part.is(Node::Kind::Star)) TRY(add_star(part, names.scope(), core, results));
      if (core.columns.size() > kMostColumns) {
        return script_.fault("bad-query", part,
                             fmt::format("a SELECT has at most {} columns", kMostColumns));
      }
    }
    core.has_unknown_columns = results.extent == Relation::Extent::Unknown;
    TRY(make_names_unique(core));
    for (const ResultColumn& column : core.columns) {
      const Relation::Column* read = names.scope().column_of(column.value);
      const bool becomes_time = column.name == kTimeColumn && !is_time(column.value.type);
      results.columns.push_back(
          {.name = column.name,
           .type = becomes_time ? ValueType::WrittenTime : column.value.type,
           .zone = read != nullptr && !core.window ? read->zone : "",
           .is_assumed = read != nullptr && read->is_assumed && column.written == nullptr});
    }
    add_results(core, std::move(results));
    return {};
  }

  static Status add_star(const Node& star, Scope& scope, Core& core, Relation& results) {
    Scope::Expansion expansion = TRY(scope.expand(star));
    std::move(expansion.columns.begin(), expansion.columns.end(), std::back_inserter(core.columns));
    if (expansion.open == nullptr) return {};
    results.name = expansion.open->name;
    results.extent = std::max(results.extent, expansion.open->extent);
    return {};
  }

  Status make_names_unique(Core& core) const {
    std::set<std::string> taken;
    for (ResultColumn& column : core.columns) {
      const std::string name = column.name;
      if (core.window && taken.contains(name)) {
        return script_
            .fault("bad-query", *column.written, fmt::format("two columns are named `{}`", name))
            .with_hint("give one of them another name with AS");
      }
      for (int repeat = 1; !taken.insert(column.name).second; ++repeat)
        column.name = fmt::format("{}:{}", name, repeat);
    }
    return {};
  }

  void add_results(const Core& core, Relation results) {
    if (select_.cores.size() > 1) return widen_results(select_, results);
    if (!core.from.empty()) {
      const Relation& source = core.from.front().relation;
      results.is_table = source.is_table;
      // Rows that are only filtered and mapped are as far out of order as they were.
      if (!core.window) {
        results.watermark_interval = source.watermark_interval;
        results.clock_zone = source.clock_zone;
      }
    }
    select_.results = std::move(results);
  }

  Result<std::vector<Expression>> bind_keys(const Node* clause, ExpressionBinder& names) const {
    std::vector<Expression> keys;
    for (std::size_t i = 0; clause != nullptr && i < clause->children.size(); ++i)
      keys.push_back(TRY(
          bind_key(script_, clause->children[i], select_.cores.back(), names, Stands::AmongRows)));
    return keys;
  }

  Status bind_limits(ExpressionBinder& names) {
    if (const Node* limit_by = written_.find(Node::Kind::LimitBy)) {
      select_.limit_by = {TRY(whole_number_in(script_, limit_by->children.front()))};
      for (const Node& key : std::span{limit_by->children}.subspan(1))
        select_.limit_by->keys.push_back(
            TRY(bind_key(script_, key, select_.core(), names, Stands::AmongGroups)));
    }
    const Node* limit = written_.find(Node::Kind::Limit);
    if (limit == nullptr) return {};
    if (select_.core().window) {
      if (limit->children.size() > 1)
        return script_.fault("bad-query", *limit, "a windowed LIMIT has no OFFSET");
      TRY(whole_number_in(script_, limit->children.front()));
    }
    ExpressionBinder no_columns{binding_, {nullptr, &common_tables_}, nullptr};
    select_.limit = TRY(no_columns.bind(limit->children.front(), Stands::AmongRows));
    if (limit->children.size() > 1)
      select_.offset = TRY(no_columns.bind(limit->children.back(), Stands::AmongRows));
    return {};
  }

  Binding& binding_;
  const Script& script_;
  const Node& written_;
  Select& select_;
  /// Only the outermost SELECT uses its own, so the views are a WITH around the whole statement.
  CommonTables views_;
  CommonTables common_tables_;
  Surroundings around_;
  std::optional<Source> given_;
};

/// All of `relation`, as a SELECT of its own.
std::shared_ptr<const Select> select_all(Binding& binding, const Node& written,
                                         const Relation& relation) {
  auto select = std::make_shared<Select>();
  select->written = &written;
  select->results = relation;
  select->results.name = "the subquery";
  Core& core = select->cores.emplace_back();
  core.written = &written;
  Scope scope{binding.script};
  scope.add(core.from.emplace_back(Source{.written = &written,
                                          .id = binding.sources++,
                                          .name = relation.name,
                                          .relation = relation}),
            {});
  core.columns = scope.expand(written)->columns;
  return select;
}

}  // namespace

void Binding::differs(const Node& where, std::string message, std::string hint) const {
  if (warnings != nullptr)
    warnings->add(dialect_differs(script.locate(where), std::move(message), std::move(hint)));
}

Result<std::shared_ptr<const Select>> bind_query(Binding& binding, const Node& select,
                                                 Surroundings around,
                                                 FunctionRef<Status(const Relation&)> after_first) {
  const auto& finished = binding.environment.finished;
  if (const auto rows = finished.find(&select); rows != finished.end())
    return select_all(binding, select, rows->second);
  if (++binding.selects_open > kMaxNesting)
    return binding.script.fault("nesting-limit", select, "too many queries feed one another");
  const auto bound = std::make_shared<Select>();
  TRY(SelectBinder{binding, select, around, *bound}.bind(after_first, std::nullopt));
  --binding.selects_open;
  return std::shared_ptr<const Select>{bound};
}

Result<std::shared_ptr<const Select>> bind_select(const Script& script, const Node& select,
                                                  const Environment& environment,
                                                  Diagnostics& warnings) {
  Binding binding{script, environment};
  auto bound = TRY(bind_query(binding, select, {}));
  for_each_select(*bound, [&](const Select& inner) {
    warnings.add(inner.warnings);
    return true;
  });
  return bound;
}

Result<std::shared_ptr<const Select>> bind_over(const Script& script, const Select& select,
                                                Relation source) {
  Source given = select.core().from.front();
  given.relation = std::move(source);
  given.columns_read.clear();
  const Environment nothing;
  Binding binding{script, nothing};
  const auto bound = std::make_shared<Select>();
  TRY(SelectBinder{binding, *select.written, {}, *bound}.bind(
      [](const Relation&) { return Status{}; }, std::move(given)));
  return std::shared_ptr<const Select>{bound};
}

Result<Expression> bind_expression(const Script& script, const Node& expression, Relation row) {
  const Node* subquery = nullptr;
  walk(expression, [&](const Node& node) {
    if (node.is(Node::Kind::Select)) subquery = &node;
    return subquery == nullptr;
  });
  if (subquery != nullptr) return no_subqueries(script, *subquery);
  const Environment nothing;
  Binding binding{script, nothing};
  ExpressionBinder names{binding, {}, nullptr};
  Source source{.written = &expression, .relation = std::move(row)};
  names.scope().add(source, {});
  return names.bind(expression, Stands::AmongRows);
}

Diagnostic column_never_seen(Location where, std::string_view column, std::string_view stream) {
  return warning("column-never-seen", std::move(where),
                 fmt::format("`{}` was always NULL: no document of {} had it", column, stream))
      .with_hint("check its spelling against the documents");
}

Diagnostic no_subqueries(const Script& script, const Node& where) {
  return script.fault("bad-query", where, "a streaming query has no subqueries or parameters")
      .with_hint("put it in a WITH clause, and use them in an outer query over that");
}

}  // namespace flowsim::stream
