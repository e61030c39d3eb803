#include "engines/stream/tables/indexes.hpp"

#include <algorithm>
#include <map>

#include "engines/stream/bind/sql_writer.hpp"

namespace flowsim::stream {
namespace {

bool joins_columns(const Expression& comparison) {
  const auto& sides = comparison.operands;
  return comparison.is(Expression::Kind::Comparison) && comparison.name == "=" &&
         sides.front().is(Expression::Kind::Column) && sides.back().is(Expression::Kind::Column) &&
         sides.front().source != sides.back().source;
}

class IndexChooser {
 public:
  IndexChooser(const Script& script, const Select& select, const std::string& time_zone)
      : script_{script}, time_zone_{time_zone}, sources_{sources_by_id(select)} {}

  void consider(const Expression& expression) {
    const bool as_micros =
        expression.is(Expression::Kind::Comparison) && compares_micros(expression);
    if (!as_micros && !joins_columns(expression)) return;
    for (const Expression& operand : expression.operands) add(operand, as_micros);
  }

  std::set<Index> finish() && { return std::move(indexes_); }

 private:
  /// SQLite sees through a subquery to what its column is made of.
  void add(const Expression& operand, bool as_micros) {
    if (!followed_.emplace(&operand, as_micros).second) return;
    const Source* source =
        operand.is(Expression::Kind::Column) ? sources_.at(operand.source) : nullptr;
    if (source == nullptr || !source->select) return add_over_table(operand, as_micros);
    for (const Core& core : source->select->cores) {
      if (operand.index < core.columns.size()) add(core.columns[operand.index].value, as_micros);
    }
  }

  /// Only if all that it reads are columns of one table.
  void add_over_table(const Expression& operand, bool as_micros) {
    const Source* table = nullptr;
    bool is_of_one_table = true;
    const auto write_column = [&](const Expression& part, SqlWriter& out) -> Result<bool> {
      if (!part.is(Expression::Kind::Column)) return false;
      const Source* source = sources_.at(part.source);
      is_of_one_table = is_of_one_table && (table == nullptr || table == source) &&
                        source->kind == Source::Kind::Stream &&
                        !source->relation.columns[part.index].is_assumed;
      table = source;
      out.put(column_at(part.index), *part.written);
      return true;
    };
    SqlWriter writer{script_, write_column, {.time_zone = time_zone_}};
    const Status written = as_micros ? writer.write_micros(operand) : writer.write(operand);
    if (written && table != nullptr && is_of_one_table)
      indexes_.emplace(table->name, writer.text());
  }

  const Script& script_;
  const std::string& time_zone_;
  std::map<std::size_t, const Source*> sources_;
  std::set<std::pair<const Expression*, bool>> followed_;
  std::set<Index> indexes_;
};

}  // namespace

std::set<Index> choose_indexes(const Script& script, const Select& select,
                               const std::string& time_zone) {
  IndexChooser chooser{script, select, time_zone};
  for_each_select(select, [&](const Select& inner) {
    for_each_expression(inner, [&](const Expression& expression) { chooser.consider(expression); });
    return true;
  });
  return std::move(chooser).finish();
}

}  // namespace flowsim::stream
