#include "engines/stream/streaming/row_mapper.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "engines/stream/bind/binder.hpp"

namespace flowsim::stream {
namespace {

/// The name in `before` that `property` takes from an alias, a result or another column. One that
/// was only assumed has been NULL, as it would have been had the property been known.
const Node* name_taken_by(std::string_view property, const Select& before) {
  const Core& core = before.core();
  for (const Node* name : core.assumed_aliases) {
    if (equal_ignoring_case(name->name, property)) return name;
  }
  const Node* taken = nullptr;
  for_each_expression(before, [&](const Expression& column) {
    if (column.is(Expression::Kind::Column) && column.written->is(Node::Kind::Column) &&
        column.written->name == property && column.name != property)
      taken = column.written;
  });
  for (const ResultColumn& column : core.columns) {
    if (core.has_unknown_columns && column.written != nullptr && column.name == property)
      taken = column.written;
  }
  return taken;
}

}  // namespace

Result<RowMapper> RowMapper::prepare(const Script& script, const StreamingSelect& select,
                                     sql::Database& database) {
  return RowMapper{script, select, database, TRY(RowReader::prepare(select, database))};
}

RowMapper::RowMapper(const Script& script, const StreamingSelect& select, sql::Database& database,
                     RowReader reader)
    : script_{&script},
      select_{&select},
      database_{&database},
      reader_{std::move(reader)},
      source_{select.bound->core().from.front().relation} {
  if (!source_.is_open()) return;
  const Core& core = select.bound->core();
  for (const Relation::Column& column : source_.columns) {
    if (column.is_assumed) unsettled_.push_back(column.name);
  }
  for (const Node* name : core.assumed_aliases) unsettled_.push_back(name->name);
  if (core.has_unknown_columns)
    unsettled_.insert(unsettled_.end(), select.columns.begin(), select.columns.end());
  std::erase(unsettled_, kTimeColumn);
}

Result<doc::Value> RowMapper::map(doc::Value document, Instant published, Diagnostics& warnings) {
  if (!unsettled_.empty()) TRY(learn_columns(document, warnings));
  has_read_ = true;
  RowReader::Row row;
  TRY(reader_.read(document, published, row));
  if (!row.is_admitted) return doc::Value{};
  row_.clear();
  select_->keeps_all_columns ? row_.begin_object(document) : row_.begin_object();
  // A time that the row brought goes on with it, for a window further down.
  if (const doc::Value time = document.find(select_->time_column))
    row_.key(kTimeColumn).value(time);
  const auto values = select_->measures.columns.of(row.measures);
  for (std::size_t i = 0; i < values.size(); ++i) row_.member(select_->columns[i], values[i]);
  row_.end();
  return row_.view();
}

doc::Document RowMapper::save() const {
  doc::Builder out;
  if (!has_read_) {
    out.null();
    return out.finish();
  }
  // As a document that has each known column, from which they can be learnt again.
  out.begin_object();
  for (const Relation::Column& column : source_.columns) {
    if (!column.is_assumed) out.key(column.name).null();
  }
  out.end();
  return out.finish();
}

Status RowMapper::restore(doc::Value saved) {
  if (saved.is_null()) return {};
  if (!saved.is_object()) return error("bad-state", {}, "the saved columns are damaged");
  Diagnostics given_before;
  TRY(learn_columns(saved, given_before));
  has_read_ = true;
  return {};
}

Status RowMapper::learn_columns(doc::Value document, Diagnostics& warnings) {
  bool has_learnt = false;
  for (const auto member : document.members()) {
    const auto [property, value] = member;
    const auto is_alike = [name = property](const std::string& unsettled) {
      return equal_ignoring_case(unsettled, name);
    };
    if (std::none_of(unsettled_.begin(), unsettled_.end(), is_alike)) continue;
    std::erase(unsettled_, property);
    const Relation::Column* listed = source_.find(property);
    if (listed != nullptr && !listed->is_assumed) continue;
    if (const Node* name = has_read_ ? name_taken_by(property, *select_->bound) : nullptr) {
      return script_
          ->fault("bad-column", *name,
                  fmt::format("this document is the first to have `{}`, and earlier rows took "
                              "that name for something else",
                              property))
          .with_hint(
              "give each alias a name that no column has, or list the columns with CREATE STREAM");
    }
    if (listed == nullptr)
      listed = &source_.columns.emplace_back(Relation::Column{std::string{property}});
    source_.columns[static_cast<std::size_t>(listed - source_.columns.data())].is_assumed = false;
    has_learnt = true;
  }
  if (!has_learnt) return {};
  auto select = std::make_unique<const StreamingSelect>(
      TRY(compile_select(*script_, TRY(bind_over(*script_, *select_->bound, source_)))));
  warnings.add(select->bound->warnings);
  reader_ = TRY(RowReader::prepare(*select, *database_));
  rebound_ = std::move(select);
  select_ = rebound_.get();
  return {};
}

}  // namespace flowsim::stream
