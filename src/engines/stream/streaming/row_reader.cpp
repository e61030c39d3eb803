#include "engines/stream/streaming/row_reader.hpp"

#include <fmt/core.h>

#include "data/doc/json_writer.hpp"
#include "data/doc/stamp.hpp"

namespace flowsim::stream {

using InputSource = StreamingSelect::Input::Source;

Result<RowReader> RowReader::prepare(const StreamingSelect& select, sql::Database& database) {
  Evaluator admission = TRY(Evaluator::prepare(select.admission.formulas, database));
  return RowReader{select, std::move(admission),
                   TRY(Evaluator::prepare(select.measures.formulas, database))};
}

RowReader::RowReader(const StreamingSelect& select, Evaluator admission, Evaluator measures)
    : select_{&select},
      admission_{std::move(admission)},
      measures_{std::move(measures)},
      inputs_(select.inputs.size(), doc::Value::null()),
      hints_(select.inputs.size()),
      texts_(select.inputs.size()) {
  for (const StreamingSelect::Input& input : select.inputs) {
    reads_time_ = reads_time_ || input.source == InputSource::Time;
    reads_bounds_ = reads_bounds_ || input.source == InputSource::WindowStart ||
                    input.source == InputSource::WindowEnd;
  }
}

Status RowReader::read(doc::Value document, Instant published, Row& row) {
  for (std::size_t i = 0; i < inputs_.size(); ++i) {
    if (select_->inputs[i].source != InputSource::Column) continue;
    const doc::Value found = document.find(select_->inputs[i].column, hints_[i]);
    inputs_[i] = found ? found : doc::Value::null();
  }
  const StreamingSelect::Admission& parts = select_->admission;
  const bool is_timed = select_->window && !select_->window->is_endless();
  if (reads_time_ || (is_timed && parts.time.empty()))
    TRY(read_default_time(document, published, row));
  if (!is_timed) row = {};
  auto admission = TRY(admission_.run(inputs_));
  if (!parts.time.empty()) {
    row.time = TRY(read_time(parts.time.of(admission).front()));
    row.time_is_clock = false;
  }
  if (reads_bounds_) {
    // They depend on the time, and the WHERE may depend on them.
    const Bounds bounds = select_->window->grid->earliest_holding(row.time);
    set_times(InputSource::WindowStart, bounds.start);
    set_times(InputSource::WindowEnd, bounds.end);
    admission = TRY(admission_.run(inputs_));
  }
  row.partition = parts.partition.of(admission);
  row.is_admitted =
      parts.filter.holds(admission) && (!select_->is_joined || document.find(kJoinedMark));
  if (row.is_admitted) row.measures = TRY(measures_.run(inputs_));
  return {};
}

Status RowReader::read_default_time(doc::Value document, Instant published, Row& row) {
  const doc::Value own = document.find(select_->time_column);
  row.time_is_clock = !own && select_->time_column == kTimeColumn;
  row.time = row.time_is_clock ? published : TRY(read_time(own ? own : doc::Value::null()));
  if (reads_time_) set_times(InputSource::Time, row.time);
  return {};
}

Result<Instant> RowReader::read_time(doc::Value value) const {
  if (const auto time = doc::to_instant(value)) return *time;
  return error("bad-time-field", select_->window_where,
               fmt::format("this row's time is {}, which is not an instant",
                           value.is_null() ? "missing" : doc::to_brief_json(value)))
      .with_hint(bad_instant({}, "").hint);
}

void RowReader::set_times(InputSource source, Instant time) {
  for (std::size_t i = 0; i < inputs_.size(); ++i) {
    if (select_->inputs[i].source != source) continue;
    texts_[i].clear();
    texts_[i].string(format_bound(time));
    inputs_[i] = texts_[i].view();
  }
}

}  // namespace flowsim::stream
