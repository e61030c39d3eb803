#include "jobs/query/compile/causes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "data/doc/json_writer.hpp"
#include "data/doc/stamp.hpp"
#include "engines/stream/lower/layout.hpp"

namespace flowsim::query::compile {

void CauseWatch::Rows::add(const sim::Reading& reading) {
  if (count++ == 0) first = reading.message.origin.describe();
}

Status CauseWatch::on(const sim::RowLate& late) {
  if (late.reading.derivation == query_) late_.add(late.reading);
  return {};
}

Status CauseWatch::on(const sim::Read& read) {
  const sim::Reading& reading = read.reading;
  const auto& timer = draft_.lowered.timer;
  if (reading.derivation != draft_.derivation || !timer) return {};
  const doc::Value document = reading.message.document.root();
  const std::optional<Instant> time =
      timer->time ? doc::to_instant(timer->time->find(document)) : reading.message.stamp;
  if (!time) return {};

  const plan::Transform& transform =
      draft_.plan.derivations[draft_.derivation].transforms[reading.transform];
  std::string group;
  for (const doc::Extractor& part : transform.shuffle_key.value_or(doc::Key{})) {
    const doc::Value value = part.pointer.find(document);
    group += doc::to_json(value ? value : doc::Value::null()) + ",";
  }
  const auto timed = timed_.find(group);
  if (transform.read_delay > Duration{0}) {
    timed_[group] = timed == timed_.end() ? *time : std::max(timed->second, *time);
  } else if (timed != timed_.end() && *time <= timed->second + timer->reach) {
    behind_timer_.add(reading);
  }
  return {};
}

void CauseWatch::explain(Diagnostic& difference) const {
  const auto& timer = draft_.lowered.timer;
  std::vector<std::string> remedies;
  if (late_.count > 0) {
    difference.details.push_back(
        fmt::format("cause: the query dropped {}, the first from {}; {}",
                    count_of(late_.count, "late row"), late_.first,
                    timer ? "the derivation drops a row only if its own group has moved on"
                          : "the totals form counts every row"));
    remedies.emplace_back("wait longer for late rows with EMIT AFTER WATERMARK WITH DELAY");
  }
  if (behind_timer_.count > 0) {
    difference.details.push_back(
        fmt::format("cause: the timer closed windows {} after an earlier row, too soon for {}, the "
                    "first from {}",
                    stream::lower::spell_duration(timer->wait),
                    count_of(behind_timer_.count, "row"), behind_timer_.first));
    remedies.emplace_back("keep quiet groups open for longer with --grace");
  }
  if (remedies.empty()) {
    difference.details.emplace_back(
        "cause: no row came late, so the two computed a value differently");
    remedies.emplace_back(
        "look for floats that cancel or tie, or for computed text that spells an array or an "
        "object");
  }
  difference.hint = join(remedies, ", and ");
}

}  // namespace flowsim::query::compile
