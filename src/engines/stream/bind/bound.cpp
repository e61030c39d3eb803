#include "engines/stream/bind/bound.hpp"

#include <algorithm>
#include <set>

namespace flowsim::stream {
namespace {

using Visit = FunctionRef<void(const Expression&)>;

void for_each_in(const std::vector<Expression>& expressions, Visit visit) {
  for (const Expression& expression : expressions) visit(expression);
}

void for_each_in(const std::vector<OrderTerm>& terms, Visit visit) {
  for (const OrderTerm& term : terms) visit(term.key);
}

void for_each_in(const std::optional<Expression>& expression, Visit visit) {
  if (expression) visit(*expression);
}

void for_each_source_in(const std::vector<Source>& sources,
                        FunctionRef<void(const Source&)> visit) {
  for (const Source& source : sources) {
    visit(source);
    for_each_source_in(source.members, visit);
  }
}

void for_each_clause_of(const Core& core, Visit visit) {
  for (const ResultColumn& column : core.columns) visit(column.value);
  for (const auto& row : core.more_rows) for_each_in(row, visit);
  for_each_source_in(core.from, [&](const Source& source) {
    for_each_in(source.arguments, visit);
    for_each_in(source.on, visit);
  });
  if (core.window) for_each_in(core.window->time, visit);
  for_each_in(core.where, visit);
  for_each_in(core.partition_by, visit);
  for_each_in(core.group_by, visit);
  for_each_in(core.having, visit);
  if (core.grouping) for_each_in(core.grouping->aggregates, visit);
}

bool are_same(const std::vector<Expression>& a, const std::vector<Expression>& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), is_same);
}

bool are_same(const std::vector<OrderTerm>& a, const std::vector<OrderTerm>& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](const auto& x, const auto& y) {
    return x.is_descending == y.is_descending && x.nulls_last == y.nulls_last &&
           is_same(x.key, y.key);
  });
}

/// Of two calls. Those with OVER are the same only if they are one call, reached by an alias.
bool have_same_clauses(const Expression& a, const Expression& b) {
  if (!a.clauses || !b.clauses) return a.clauses == b.clauses;
  const CallClauses& x = *a.clauses;
  const CallClauses& y = *b.clauses;
  if (x.over || y.over) return a.written == b.written;
  const bool same_filter = x.filter && y.filter ? is_same(*x.filter, *y.filter)
                                                : x.filter.has_value() == y.filter.has_value();
  return same_filter && x.is_distinct == y.is_distinct && are_same(x.order_by, y.order_by);
}

void visit_selects(const Select& select, FunctionRef<bool(const Select&)> visit,
                   std::set<const Select*>& visited) {
  if (!visited.insert(&select).second || !visit(select)) return;
  for_each_source(select, [&](const Source& source) {
    if (source.select) visit_selects(*source.select, visit, visited);
  });
  for_each_expression(select, [&](const Expression& expression) {
    if (expression.select) visit_selects(*expression.select, visit, visited);
  });
}

}  // namespace

const Relation::Column* Relation::find(std::string_view column) const {
  const auto found = std::find_if(columns.begin(), columns.end(),
                                  [&](const Column& one) { return one.name == column; });
  return found == columns.end() ? nullptr : &*found;
}

std::vector<std::string> Relation::column_names() const {
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const Column& column : columns) names.push_back(column.name);
  return names;
}

std::optional<std::vector<std::string>> Relation::declared_names() const {
  if (is_open()) return std::nullopt;
  return column_names();
}

std::set<std::string> Relation::time_columns() const {
  std::set<std::string> names;
  for (const Column& column : columns) {
    if (is_time(column.type)) names.insert(column.name);
  }
  return names;
}

bool Select::can_stream() const {
  if (is_windowed()) return true;
  const Core& only = core();
  if (cores.size() > 1 || only.from.size() != 1 || only.is_distinct || !only.group_by.empty() ||
      only.having || !order_by.empty() || limit) {
    return false;
  }
  bool needs_other_rows = false;
  for_each_expression(*this, [&](const Expression& expression) {
    const bool is_of_outer_row =
        expression.is(Expression::Kind::Column) && expression.source != only.from.front().id;
    needs_other_rows = needs_other_rows || is_of_outer_row || expression.select != nullptr ||
                       is_aggregate_call(expression) || has_over(expression);
  });
  return !needs_other_rows && only.from.front().can_stream();
}

bool Source::can_stream() const {
  if (!select) return kind == Kind::Stream;
  // Rows flow under the names that their SELECT gives them, which a list in WITH may have changed.
  const auto& given = select->results.columns;
  const auto have_one_name = [](const auto& a, const auto& b) { return a.name == b.name; };
  return select->can_stream() && relation.extent == select->results.extent &&
         std::equal(given.begin(), given.end(), relation.columns.begin(), have_one_name);
}

std::string joined_name(const Source& table, std::string_view column) {
  return std::string{kJoinedMark} + " " + std::to_string(table.id) + " " + std::string{column};
}

ValueType common_type(ValueType a, ValueType b) {
  if (a == b) return a;
  return is_time(a) || is_time(b) ? ValueType::WrittenTime : ValueType::Unknown;
}

bool is_null_literal(const Expression& expression) {
  return expression.is(Expression::Kind::Literal) && expression.name == "NULL";
}

bool has_over(const Expression& expression) {
  return expression.clauses && expression.clauses->over;
}

bool is_aggregate_call(const Expression& expression) {
  return expression.is(Expression::Kind::Call) &&
         expression.function->kind == Function::Kind::Aggregate && !has_over(expression);
}

bool is_same(const Expression& a, const Expression& b) {
  if (a.select || b.select) return a.written == b.written;
  return a.kind == b.kind && a.name == b.name && a.source == b.source && a.index == b.index &&
         a.cast_to == b.cast_to && a.function == b.function && are_same(a.operands, b.operands) &&
         have_same_clauses(a, b);
}

void walk(const Expression& expression, FunctionRef<bool(const Expression&)> visit) {
  if (!visit(expression)) return;
  for (const Expression& operand : expression.operands) walk(operand, visit);
  if (!expression.clauses) return;
  const auto descend = [&](const Expression& inner) { walk(inner, visit); };
  const CallClauses& clauses = *expression.clauses;
  for_each_in(clauses.order_by, descend);
  for_each_in(clauses.filter, descend);
  if (!clauses.over) return;
  for_each_in(clauses.over->partition_by, descend);
  for_each_in(clauses.over->order_by, descend);
}

void for_each_expression(const Select& select, FunctionRef<void(const Expression&)> visit) {
  const auto visit_all = [&](const Expression& clause) {
    walk(clause, [&](const Expression& expression) {
      visit(expression);
      return true;
    });
  };
  for (const Core& core : select.cores) for_each_clause_of(core, visit_all);
  for_each_in(select.order_by, visit_all);
  if (select.limit_by) for_each_in(select.limit_by->keys, visit_all);
  for_each_in(select.limit, visit_all);
  for_each_in(select.offset, visit_all);
}

void for_each_source(const Select& select, FunctionRef<void(const Source&)> visit) {
  for (const Core& core : select.cores) for_each_source_in(core.from, visit);
}

void for_each_select(const Select& select, FunctionRef<bool(const Select&)> visit) {
  std::set<const Select*> visited;
  visit_selects(select, visit, visited);
}

std::map<std::size_t, const Source*> sources_by_id(const Select& select) {
  std::map<std::size_t, const Source*> sources;
  for_each_select(select, [&](const Select& inner) {
    for_each_source(inner, [&](const Source& source) { sources[source.id] = &source; });
    return true;
  });
  return sources;
}

}  // namespace flowsim::stream
