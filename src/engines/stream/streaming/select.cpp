#include "engines/stream/streaming/select.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "engines/stream/bind/functions.hpp"
#include "engines/stream/streaming/row_scope.hpp"
#include "engines/stream/streaming/window_clauses.hpp"

namespace flowsim::stream {
namespace {

using Expressions = std::vector<Formulas::Expression>;

/// As in SQLite.
constexpr std::size_t kMostColumns = 2000;

/// The one thing in the FROM of a SELECT that is not compound, or null.
const Node* only_source_of(const Node& select) {
  const auto cores = select.find_all(Node::Kind::Core);
  const Node* from = cores.size() == 1 ? cores.front()->find(Node::Kind::From) : nullptr;
  return from && from->children.size() == 1 ? &from->children.front() : nullptr;
}

bool goes_row_by_row(const Node& select) {
  const Node& core = *select.find(Node::Kind::Core);
  bool is_simple = !core.is_distinct && !has_aggregate(core);
  for (const Node& part : select.children) {
    is_simple = is_simple && (part.is(Node::Kind::Core) || part.is(Node::Kind::Settings));
  }
  walk(core, [&](const Node& node) {
    is_simple = is_simple && !node.is(Node::Kind::Select) && !node.is(Node::Kind::GroupBy) &&
                !node.is(Node::Kind::Having) && !node.is(Node::Kind::PartitionBy) &&
                !node.is(Node::Kind::Other);
    return is_simple;
  });
  return is_simple;
}

class SelectCompiler {
 public:
  SelectCompiler(const Script& script, const Node& select, const SourceFacts& source)
      : script_{script},
        select_{select},
        core_{*select.find(Node::Kind::Core)},
        source_{source},
        rows_{script, core_, source, compiled_} {}

  Result<StreamingSelect> compile() && {
    compiled_.where = script_.locate(core_);
    TRY(name_columns());
    const Settings settings = TRY(Settings::of(script_, select_));
    if (!settings.event_time_column.name.empty()) {
      TRY(rows_.check_column(settings.event_time_column));
      compiled_.time_column = settings.event_time_column.name;
    }
    if (const Node* where = core_.find(Node::Kind::Where)) {
      compiled_.has_filter = true;
      admission_.push_back({TRY(rows_.expand(where->children.front())), true});
    }
    if (window_of(select_)) {
      TRY(compile_window(settings));
    } else {
      TRY(add_columns(measures_, Scope::Rows));
    }
    compiled_.admission = TRY(rows_.compile(admission_));
    compiled_.measures = TRY(rows_.compile(measures_));
    return std::move(compiled_);
  }

 private:
  Status name_columns() {
    for (const Node* column : core_.find_all(Node::Kind::ResultColumn)) {
      if (compiled_.columns.size() == kMostColumns) {
        return script_.fault("bad-query", *column,
                             fmt::format("a SELECT has at most {} columns", kMostColumns));
      }
      if (std::count(compiled_.columns.begin(), compiled_.columns.end(), column->name) > 0) {
        return script_
            .fault("bad-query", *column, fmt::format("two columns are named `{}`", column->name))
            .with_hint("give one of them another name with AS");
      }
      compiled_.columns.push_back(column->name);
    }
    compiled_.keeps_all_columns = core_.find(Node::Kind::Star) != nullptr;
    return {};
  }

  Status add_columns(Expressions& expressions, Scope scope) {
    for (const Node* column : core_.find_all(Node::Kind::ResultColumn)) {
      expressions.push_back({TRY(rows_.expand(*column, scope))});
    }
    return {};
  }

  Status compile_window(const Settings& settings) {
    WindowClauses clauses = TRY(read_window_clauses(script_, select_, settings, source_));
    compiled_.window = std::move(clauses.spec);
    compiled_.window_where = script_.locate(clauses.time ? *clauses.time : *window_of(select_));
    TRY(compile_keys());
    compiled_.has_time_expression =
        clauses.time != nullptr &&
        !(clauses.time->is(Node::Kind::Column) && clauses.time->name == kTimeColumn);
    if (compiled_.has_time_expression) admission_.push_back({clauses.time});
    return compile_results();
  }

  Status compile_keys() {
    bool has_bound = false;
    for (const auto kind : {Node::Kind::GroupBy, Node::Kind::PartitionBy}) {
      const Node* clause = core_.find(kind);
      for (std::size_t i = 0; clause && i < clause->children.size(); ++i) {
        const Node* key = TRY(rows_.expand_key(clause->children[i]));
        if (kind == Node::Kind::GroupBy && window_bound_of(key->bare())) {
          has_bound = true;
          continue;
        }
        if (kind == Node::Kind::PartitionBy) admission_.push_back({key});
        measures_.push_back({key});
        spellings_.push_back(TRY(spelling_of(*key)));
      }
    }
    compiled_.key_size = measures_.size();
    compiled_.partition_size = admission_.size() - (compiled_.has_filter ? 1 : 0);
    if (has_bound) return {};
    const Node* group_by = core_.find(Node::Kind::GroupBy);
    return script_
        .fault("missing-window-bound", group_by ? *group_by : *window_of(select_),
               "a windowed query must group by window_start or window_end")
        .with_hint("add GROUP BY window_start");
  }

  Status compile_results() {
    for (const Node* refused : {core_.find(Node::Kind::Star), core_.find(Node::Kind::Other),
                                core_.is_distinct ? &core_ : nullptr}) {
      if (refused)
        return script_.fault("bad-query", *refused,
                             "a windowed SELECT has no *, DISTINCT or WINDOW");
    }
    Expressions results;
    TRY(add_columns(results, Scope::Groups));
    TRY(add_order(results));
    TRY(add_limits(results));
    if (const Node* having = core_.find(Node::Kind::Having)) {
      compiled_.has_having = true;
      results.push_back({TRY(rows_.expand(having->children.front(), Scope::Groups)), true});
    }
    compiled_.results = TRY(Formulas::compile(
        script_, results, [this](const Node& node) { return resolve_in_group(node); }));
    return {};
  }

  Status add_order(Expressions& results) {
    const Node* order = select_.find(Node::Kind::OrderBy);
    for (std::size_t i = 0; order && i < order->children.size(); ++i) {
      const Node& term = order->children[i];
      results.push_back({TRY(rows_.expand_key(term.children.front(), Scope::Groups))});
      compiled_.order.push_back({term.is_descending, term.nulls_last});
    }
    return {};
  }

  Status add_limits(Expressions& results) {
    if (const Node* limit = select_.find(Node::Kind::Limit)) {
      if (limit->children.size() > 1)
        return script_.fault("bad-query", *limit, "a windowed LIMIT has no OFFSET");
      compiled_.limit = TRY(count_in(*limit));
    }
    const Node* limit_by = select_.find(Node::Kind::LimitBy);
    if (!limit_by) return {};
    compiled_.limit_by_count = TRY(count_in(*limit_by));
    compiled_.limit_by_size = limit_by->children.size() - 1;
    for (const Node& key : std::span{limit_by->children}.subspan(1)) {
      results.push_back({TRY(rows_.expand_key(key, Scope::Groups))});
    }
    return {};
  }

  Result<std::uint64_t> count_in(const Node& limit) const {
    const Node& count = limit.children.front();
    const auto parsed =
        count.is(Node::Kind::Number) ? parse_number<std::uint64_t>(count.name) : std::nullopt;
    if (!parsed) return script_.fault("bad-query", count, "a limit is a whole number");
    return *parsed;
  }

  /// The same for any two expressions that mean the same to the letter.
  Result<std::string> spelling_of(const Node& expression) const {
    SqlWriter writer{script_, write_without_table};
    TRY(writer.write(expression));
    return writer.text();
  }

  /// A group's inputs are the two bounds, then what `spellings_` lists.
  Result<std::optional<std::size_t>> resolve_in_group(const Node& node) {
    constexpr std::size_t kBounds = 2;
    if (const auto bound = window_bound_of(node)) return bound;
    const std::string spelling = TRY(spelling_of(node));
    const auto known = std::find(spellings_.begin(), spellings_.end(), spelling);
    if (known != spellings_.end()) return kBounds + (known - spellings_.begin());
    if (node.is(Node::Kind::Column)) {
      return script_
          .fault("ungrouped-column", node,
                 fmt::format("`{}` is neither grouped nor aggregated", node.name))
          .with_hint(
              "add it to GROUP BY, or put it inside count, count_if, sum, avg, min, max, "
              "quantile, stddev or group_uniq_array");
    }
    if (!is_aggregate_call(node)) return std::nullopt;
    compiled_.window->aggregates.push_back(TRY(read_aggregate(node)));
    if (!node.children.empty()) measures_.push_back({&node.children.front()});
    spellings_.push_back(spelling);
    return kBounds + spellings_.size() - 1;
  }

  Result<Aggregate> read_aggregate(const Node& call) const {
    const auto kind = aggregate_named(call.name);
    const std::size_t count = call.children.size();
    if (!kind || call.find(Node::Kind::CallSuffix) != nullptr ||
        (call.is_distinct && kind != Aggregate::Kind::Count)) {
      return script_
          .fault("bad-query", call,
                 fmt::format("a window cannot compute {} {}",
                             call.is_distinct ? "a DISTINCT" : "this", call.name))
          .with_hint(
              "it has count, count(DISTINCT …), count_if, sum, avg, min, max, quantile, stddev, "
              "stddev_samp, stddev_pop and group_uniq_array, without FILTER or OVER");
    }
    if (kind == Aggregate::Kind::Count && count == 0 && !call.is_distinct)
      return Aggregate{Aggregate::Kind::CountRows};
    if (kind == Aggregate::Kind::Quantile && count == 2) {
      const Node& written = call.children[1].bare();
      const double share =
          written.is(Node::Kind::Number) ? parse_number<double>(written.name).value_or(-1) : -1;
      if (share >= 0 && share <= 1) return Aggregate{*kind, share};
      return script_.fault("bad-query", written, "a quantile is a number from 0 to 1");
    }
    if (count == 1) return Aggregate{call.is_distinct ? Aggregate::Kind::CountDistinct : *kind};
    return script_.fault("bad-query", call, fmt::format("{} takes one argument", call.name));
  }

  const Script& script_;
  const Node& select_;
  const Node& core_;
  const SourceFacts& source_;
  StreamingSelect compiled_;
  RowScope rows_;
  Expressions admission_;
  Expressions measures_;
  /// Of each part of the group's key, then of each aggregate.
  std::vector<std::string> spellings_;
};

}  // namespace

SourceFacts SourceFacts::of(const Definition& definition) {
  SourceFacts facts{definition.name, definition.column_names(),
                    definition.settings.watermark_interval.value_or(Duration{0})};
  for (const Definition::Column& column : definition.columns) {
    if (column.zone.empty()) continue;
    facts.zones[column.name] = column.zone;
    if (column.name == definition.settings.event_time_column.name)
      facts.zones[std::string{kTimeColumn}] = column.zone;
  }
  return facts;
}

SourceFacts SourceFacts::after(const StreamingSelect& select) const {
  // Rows that are only filtered and mapped are as far out of order as they were.
  SourceFacts given = select.window ? SourceFacts{} : *this;
  if (!select.keeps_all_columns) given.columns.emplace();
  if (!given.columns) return given;
  for (const std::string& added : select.columns) {
    if (std::count(given.columns->begin(), given.columns->end(), added) == 0)
      given.columns->push_back(added);
  }
  return given;
}

const Node* window_of(const Node& select) {
  const Node* source = only_source_of(select);
  return source && source->is(Node::Kind::WindowSource) ? source : nullptr;
}

const Node* streaming_source_of(const Node& select) {
  if (const Node* window = window_of(select)) return &window->children.front();
  const Node* source = only_source_of(select);
  return source && source->is(Node::Kind::Table) && goes_row_by_row(select) ? source : nullptr;
}

Result<StreamingSelect> compile_select(const Script& script, const Node& select,
                                       const SourceFacts& source) {
  return SelectCompiler{script, select, source}.compile();
}

}  // namespace flowsim::stream
