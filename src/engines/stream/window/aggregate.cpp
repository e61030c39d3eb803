#include "engines/stream/window/aggregate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "data/doc/json_writer.hpp"
#include "data/doc/stamp.hpp"

namespace flowsim::stream {
namespace {

using AggregateKind = Aggregate::Kind;

/// Packs the number that a boolean or a string stands for.
bool pack_as_number(doc::Value value, doc::Builder& out) {
  if (value.is(doc::Kind::Boolean)) {
    out.integer(value.as_boolean() ? 1 : 0);
    return true;
  }
  if (!value.is_string()) return false;
  std::string_view text = value.as_string();
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  if (const auto whole = parse_number<std::int64_t>(text)) {
    out.integer(*whole);
  } else if (const auto large = parse_number<std::uint64_t>(text)) {
    out.unsigned_integer(*large);
  } else if (const auto real = parse_number<double>(text); real && std::isfinite(*real)) {
    out.real(*real);
  } else {
    return false;
  }
  return true;
}

void write_if_finite(double number, doc::Builder& out) {
  if (std::isfinite(number)) {
    out.real(number);
  } else {
    out.null();
  }
}

/// Interpolates between the two values around position `fraction` × (n − 1).
double quantile_among(std::vector<double> values, double fraction) {
  ASSERT(!values.empty());
  const double position = std::clamp(fraction, 0.0, 1.0) * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(position);
  std::nth_element(values.begin(), below, values.end());
  const double part = position - std::floor(position);
  if (part == 0) return *below;
  // `nth_element` left the larger values after `below`, so the least of them is the next in order.
  return std::lerp(*below, *std::min_element(below + 1, values.end()), part);
}

int compare_as_instants(doc::Value a, doc::Value b) {
  const std::optional<Instant> first = doc::to_instant(a);
  const std::optional<Instant> second = doc::to_instant(b);
  if (first == second) return 0;
  return first < second ? -1 : 1;
}

}  // namespace

Accumulator::Accumulator(const Aggregate& aggregate) : aggregate_{&aggregate} {
  switch (aggregate.kind) {
    case AggregateKind::CountRows:
    case AggregateKind::Count:
    case AggregateKind::CountIf: break;
    case AggregateKind::Sum:
    case AggregateKind::Avg: summary_ = Sum{}; break;
    case AggregateKind::Min:
    case AggregateKind::Max: summary_ = doc::Document{}; break;
    case AggregateKind::Quantile: summary_ = std::vector<double>{}; break;
    case AggregateKind::StddevSample:
    case AggregateKind::StddevPopulation: summary_ = Spread{}; break;
    case AggregateKind::CountDistinct:
    case AggregateKind::UniqueArray:
    case AggregateKind::TopK: summary_ = ValueCounts{}; break;
    case AggregateKind::Earliest:
    case AggregateKind::Latest:
    case AggregateKind::ArgMin:
    case AggregateKind::ArgMax:
    case AggregateKind::MinK:
    case AggregateKind::MaxK:
    case AggregateKind::GroupArray: summary_ = Picks{aggregate}; break;
  }
}

bool Accumulator::keeps_values() const {
  if (const auto* picks = std::get_if<Picks>(&summary_)) return picks->gives_array();
  return std::holds_alternative<ValueCounts>(summary_) ||
         aggregate_->kind == AggregateKind::Quantile;
}

Status Accumulator::add_any(std::span<const doc::Value> arguments, std::uint64_t arrival) {
  if (aggregate_->is_filtered) {
    if (arguments.back().as_integer() == 0) return {};
    arguments = arguments.first(arguments.size() - 1);
  }
  if (aggregate_->kind == AggregateKind::CountRows) {
    ++count_;
    return {};
  }
  const doc::Value value = arguments.front();
  if (!value || value.is_null()) return {};
  if (auto* picks = std::get_if<Picks>(&summary_)) {
    ++count_;
    TRY(picks->add(arguments, arrival));
    measure();
    return {};
  }
  if (aggregate_->compares_instants) TRY(aggregated_instant(value));
  switch (aggregate_->kind) {
    case AggregateKind::Count: break;
    case AggregateKind::Min:
    case AggregateKind::Max: keep_extreme(value); break;
    case AggregateKind::CountDistinct:
    case AggregateKind::UniqueArray:
    case AggregateKind::TopK:
      std::get<ValueCounts>(summary_).add(value);
      measure();
      break;
    case AggregateKind::CountIf:
      if (value.is(doc::Kind::Boolean)) {
        count_ += value.as_boolean() ? 1 : 0;
        return {};
      }
      [[fallthrough]];
    default:
      if (!value.is_number()) return add_converted(value);
      add_number(value);
      return {};
  }
  ++count_;
  return {};
}

Status Accumulator::add_converted(doc::Value value) {
  static thread_local doc::Builder number;
  number.clear();
  if (!pack_as_number(value, number)) {
    return error("not-a-number", {},
                 fmt::format("an aggregate needs a number, but got {}", doc::to_brief_json(value)))
        .with_hint("leave such rows out with WHERE, or turn the value into NULL");
  }
  add_number(number.view());
  return {};
}

void Accumulator::add_number(doc::Value number) {
  if (auto* sum = std::get_if<Sum>(&summary_)) {
    sum->add(number);
  } else if (auto* spread = std::get_if<Spread>(&summary_)) {
    spread->add(number.to_double());
  } else if (auto* values = std::get_if<std::vector<double>>(&summary_)) {
    values->push_back(number.to_double());
    measure();
  } else if (number.to_double() == 0) {
    // Only CountIf has no summary and comes here. It does not count a zero.
    return;
  }
  ++count_;
}

void Accumulator::keep_extreme(doc::Value value) {
  auto& extreme = std::get<doc::Document>(summary_);
  if (extreme) {
    const int order = aggregate_->compares_instants ? compare_as_instants(value, extreme.root())
                                                    : doc::compare(value, extreme.root());
    if (aggregate_->kind == AggregateKind::Min ? order >= 0 : order <= 0) return;
  }
  extreme = doc::Document{value};
  measure();
}

void Accumulator::measure() {
  if (const auto* extreme = std::get_if<doc::Document>(&summary_)) {
    kept_bytes_ = extreme->footprint();
  } else if (const auto* values = std::get_if<std::vector<double>>(&summary_)) {
    kept_bytes_ = values->capacity() * sizeof(double);
  } else if (const auto* counts = std::get_if<ValueCounts>(&summary_)) {
    kept_bytes_ = counts->footprint();
  } else if (const auto* picks = std::get_if<Picks>(&summary_)) {
    kept_bytes_ = picks->footprint();
  }
}

void Accumulator::merge(const Accumulator& other) {
  ASSERT(other.aggregate_->kind == aggregate_->kind);
  if (other.count_ == 0) return;
  count_ += other.count_;
  if (const auto* sum = std::get_if<Sum>(&other.summary_)) {
    std::get<Sum>(summary_).merge(*sum);
  } else if (const auto* spread = std::get_if<Spread>(&other.summary_)) {
    std::get<Spread>(summary_).merge(*spread);
  } else if (const auto* extreme = std::get_if<doc::Document>(&other.summary_)) {
    keep_extreme(extreme->root());
  } else if (const auto* more = std::get_if<std::vector<double>>(&other.summary_)) {
    auto& values = std::get<std::vector<double>>(summary_);
    values.insert(values.end(), more->begin(), more->end());
  } else if (const auto* counts = std::get_if<ValueCounts>(&other.summary_)) {
    std::get<ValueCounts>(summary_).merge(*counts);
  } else if (const auto* picks = std::get_if<Picks>(&other.summary_)) {
    std::get<Picks>(summary_).merge(*picks);
  }
  measure();
}

void Accumulator::result(doc::Builder& out) const {
  if (const auto* counts = std::get_if<ValueCounts>(&summary_))
    return counts->result(*aggregate_, out);
  if (const auto* picks = std::get_if<Picks>(&summary_)) return picks->result(out);
  if (std::holds_alternative<std::monostate>(summary_)) return out.unsigned_integer(count_);
  const auto count = static_cast<double>(count_);
  if (count_ == 0) return out.null();
  if (const auto* sum = std::get_if<Sum>(&summary_)) {
    if (aggregate_->kind == AggregateKind::Avg)
      return write_if_finite(sum->to_double() / count, out);
    if (!sum->write_exactly(out)) write_if_finite(sum->to_double(), out);
  } else if (const auto* spread = std::get_if<Spread>(&summary_)) {
    const double divisor = aggregate_->kind == AggregateKind::StddevSample ? count - 1 : count;
    if (divisor == 0) return out.null();
    write_if_finite(std::sqrt(spread->squares / divisor), out);
  } else if (const auto* values = std::get_if<std::vector<double>>(&summary_)) {
    write_if_finite(quantile_among(*values, aggregate_->quantile), out);
  } else {
    out.value(std::get<doc::Document>(summary_).root());
  }
}

void Accumulator::save(SavedWriter& out) const {
  out.integer(static_cast<std::int64_t>(aggregate_->kind));
  out.count(count_);
  if (count_ == 0) return;
  if (const auto* sum = std::get_if<Sum>(&summary_)) {
    sum->save(out);
  } else if (const auto* spread = std::get_if<Spread>(&summary_)) {
    for (const double part : {spread->origin, spread->mean, spread->squares}) out.real(part);
  } else if (const auto* extreme = std::get_if<doc::Document>(&summary_)) {
    out.value(extreme->root());
  } else if (const auto* values = std::get_if<std::vector<double>>(&summary_)) {
    for (const double value : *values) out.real(value);
  } else if (const auto* counts = std::get_if<ValueCounts>(&summary_)) {
    counts->save(*aggregate_, out);
  } else if (const auto* picks = std::get_if<Picks>(&summary_)) {
    picks->save(out);
  }
}

void Accumulator::restore(SavedReader& in) {
  in.require(in.integer() == static_cast<std::int64_t>(aggregate_->kind));
  count_ = in.total();
  if (count_ == 0) return;
  if (auto* sum = std::get_if<Sum>(&summary_)) {
    sum->restore(in);
  } else if (auto* spread = std::get_if<Spread>(&summary_)) {
    *spread = {static_cast<double>(count_), in.real(), in.real(), in.real()};
  } else if (std::holds_alternative<doc::Document>(summary_)) {
    keep_extreme(in.value());
  } else if (auto* values = std::get_if<std::vector<double>>(&summary_)) {
    while (values->size() < count_ && !in.damaged()) {
      values->push_back(in.real());
      in.require(std::isfinite(values->back()));
    }
  } else if (auto* counts = std::get_if<ValueCounts>(&summary_)) {
    counts->restore(*aggregate_, in);
  } else if (auto* picks = std::get_if<Picks>(&summary_)) {
    picks->restore(in);
  }
  measure();
}

Totals::Totals(std::span<const Aggregate> aggregates)
    : accumulators_(aggregates.begin(), aggregates.end()) {
  measure();
}

Status Totals::add(std::span<const doc::Value> arguments, std::uint64_t arrival) {
  footprint_ = 0;
  for (Accumulator& accumulator : accumulators_) {
    const std::size_t width = accumulator.width();
    ASSERT(width <= arguments.size());
    TRY(accumulator.add(arguments.first(width), arrival));
    arguments = arguments.subspan(width);
    footprint_ += accumulator.footprint();
  }
  ASSERT(arguments.empty());
  return {};
}

void Totals::merge(const Totals& other) {
  merge_only(Part::FixedSize, other);
  merge_only(Part::KeptValues, other);
}

void Totals::merge_only(Part part, const Totals& other) {
  ASSERT(other.accumulators_.size() == accumulators_.size());
  const bool keeps_values = part == Part::KeptValues;
  auto theirs = other.accumulators_.begin();
  for (Accumulator& ours : accumulators_) {
    if (ours.keeps_values() == keeps_values) ours.merge(*theirs);
    ++theirs;
  }
  measure();
}

void Totals::result(doc::Builder& out) const {
  out.begin_array();
  for (const Accumulator& accumulator : accumulators_) accumulator.result(out);
  out.end();
}

void Totals::clear() {
  for (Accumulator& accumulator : accumulators_) accumulator.clear();
  measure();
}

bool Totals::keeps_values() const {
  return std::any_of(accumulators_.begin(), accumulators_.end(),
                     [](const Accumulator& accumulator) { return accumulator.keeps_values(); });
}

void Totals::save(SavedWriter& out) const {
  for (const Accumulator& accumulator : accumulators_) accumulator.save(out);
}

void Totals::restore(SavedReader& in) {
  for (Accumulator& accumulator : accumulators_) accumulator.restore(in);
  measure();
}

void Totals::measure() {
  footprint_ = 0;
  for (const Accumulator& accumulator : accumulators_) footprint_ += accumulator.footprint();
}

}  // namespace flowsim::stream
