#include "engines/stream/tables/joined_rows.hpp"

#include <fmt/core.h>

#include <map>
#include <optional>
#include <string>
#include <utility>

#include "base/assert.hpp"
#include "data/doc/stamp.hpp"
#include "engines/stream/tables/tables.hpp"

namespace flowsim::stream {
namespace {

/// A SELECT over tables with the FROM of `windowed`, which gives the number of each source's row.
TableSelect select_row_numbers(std::shared_ptr<const Script> script, const Select& windowed) {
  const auto select = std::make_shared<Select>();
  select->written = windowed.written;
  Core& core = select->cores.emplace_back();
  core.written = windowed.core().written;
  core.from = windowed.core().from;
  for (std::size_t i = 0; i < core.from.size(); ++i) {
    Source& source = core.from[i];
    source.kind = Source::Kind::Stream;
    source.name = fmt::format("source {}", i);
    source.select = nullptr;
    source.relation.columns.push_back({.name = "rowid", .is_assumed = true});
    const Expression number{.kind = Expression::Kind::Column,
                            .type = ValueType::Integer,
                            .written = source.written,
                            .name = "rowid",
                            .source = source.id,
                            .index = source.relation.columns.size() - 1};
    core.columns.push_back({source.name, number});
    select->results.columns.push_back({source.name, ValueType::Integer});
    select->order_by.push_back({number, i});
  }
  return {.script = std::move(script), .bound = select};
}

/// `before`, with the columns that its rows have turned out to have.
Relation with_columns_seen(Relation before, Relation seen) {
  for (Relation::Column& column : seen.columns) {
    if (const Relation::Column* known = before.find(column.name)) column.zone = known->zone;
  }
  before.columns = std::move(seen.columns);
  before.extent = seen.extent;
  return before;
}

/// Binds `select` with these relations for its sources, whatever those were written as.
Result<std::shared_ptr<const Select>> bind_over_sources(const Script& script, const Select& select,
                                                        const std::vector<Relation>& relations,
                                                        Diagnostics& warnings) {
  Environment environment;
  std::map<const Node*, Relation> named;
  for (std::size_t i = 0; i < relations.size(); ++i) {
    const Source& source = select.core().from[i];
    named[source.written] = relations[i];
    if (source.select) environment.finished[source.select->written] = relations[i];
  }
  environment.stream = [&](const Node& name) -> Result<Relation> {
    ASSERT(named.contains(&name));
    return named.at(&name);
  };
  return bind_select(script, *select.written, environment, warnings);
}

}  // namespace

Result<JoinedRows> JoinedRows::match(std::shared_ptr<const Script> script, const Select& select,
                                     std::vector<const Rows*> rows, const Limits& limits,
                                     std::uint64_t seed, Instant now, Diagnostics& warnings) {
  const std::vector<Source>& sources = select.core().from;
  ASSERT(rows.size() == sources.size());
  JoinedRows joined{std::move(rows)};
  Tables tables = TRY(Tables::open(limits, seed));
  const TableSelect reader = select_row_numbers(script, select);
  std::vector<Relation> relations;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const std::string& table = reader.bound->core().from[i].name;
    TRY(tables.load(table, *joined.rows_[i], {&reader}));
    relations.push_back(with_columns_seen(sources[i].relation, tables.relation_of(table)));
  }
  joined.select_ = TRY(bind_over_sources(*script, select, relations, warnings));

  PreparedSelect prepared = TRY(
      tables.prepare_as_bound(select_row_numbers(std::move(script), *joined.select_), warnings));
  TRY(tables.run(prepared, now, warnings, [&](doc::Value numbers) {
    for (const Relation::Column& column : prepared.bound->results.columns) {
      const doc::Value number = numbers.find(column.name);
      joined.matches_.push_back(number.is_null() ? 0 : number.as_integer());
    }
    return joined.memory_.charge(sources.size() * sizeof(std::int64_t));
  }));
  return joined;
}

void JoinedRows::add_columns(std::size_t source, std::int64_t row_number, doc::Builder& out) const {
  const Source& table = select_->core().from[source];
  const auto place = static_cast<std::size_t>(row_number - 1);
  const doc::Value row = row_number > 0 ? rows_[source]->rows[place].root() : doc::Value{};
  for (const std::size_t read : table.columns_read) {
    const std::string& name = table.relation.columns[read].name;
    const doc::Value value = row.find(name);
    if (row && name == kTimeColumn) {
      const auto time = value ? doc::to_instant(value) : rows_[source]->published[place];
      if (time) out.key(joined_name(table, name)).string(format_bound(*time));
    } else if (value) {
      out.key(joined_name(table, name)).value(value);
    }
  }
}

Status JoinedRows::for_each(FunctionRef<Status(std::size_t, doc::Value)> give) const {
  const std::vector<doc::Document>& stream = rows_.front()->rows;
  doc::Builder document;
  std::size_t next = 0;
  for (std::size_t place = 0; place < stream.size(); ++place) {
    const auto has_match = [&] {
      return next < matches_.size() && matches_[next] == static_cast<std::int64_t>(place) + 1;
    };
    if (!has_match()) TRY(give(place, stream[place].root()));
    for (; has_match(); next += rows_.size()) {
      document.clear();
      document.begin_object(stream[place].root());
      document.key(kJoinedMark).boolean(true);
      for (std::size_t i = 1; i < rows_.size(); ++i) add_columns(i, matches_[next + i], document);
      document.end();
      TRY(give(place, document.view()));
    }
  }
  return {};
}

}  // namespace flowsim::stream
