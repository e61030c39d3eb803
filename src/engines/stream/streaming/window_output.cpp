#include "engines/stream/streaming/window_output.hpp"

#include <algorithm>
#include <map>

#include "data/doc/order.hpp"
#include "data/doc/stamp.hpp"

namespace flowsim::stream {
namespace {

/// Of two values of `key`. Among times, whatever is no instant comes last.
int compare_keys(const Expression& key, doc::Value a, doc::Value b) {
  const int as_values = doc::compare(a, b);
  if (as_values == 0 || !is_time(key.type)) return as_values;
  const Instant first = doc::to_instant(a).value_or(Instant::max());
  const Instant second = doc::to_instant(b).value_or(Instant::max());
  if (first != second) return first < second ? -1 : 1;
  return first == Instant::max() ? as_values : 0;
}

}  // namespace

Result<WindowOutput> WindowOutput::prepare(const StreamingSelect& select, sql::Database& database) {
  return WindowOutput{select, database, TRY(Evaluator::prepare(select.results.formulas, database))};
}

Result<std::span<const doc::Value>> WindowOutput::evaluate(const GroupResult& group, Instant now) {
  if (!bounds_ || bounds_->start != group.bounds.start || bounds_->end != group.bounds.end) {
    bounds_ = group.bounds;
    bounds_text_.clear();
    bounds_text_.begin_array();
    bounds_text_.string(format_bound(bounds_->start));
    bounds_text_.string(format_bound(bounds_->end));
    bounds_text_.end();
  }
  values_.clear();
  for (const doc::Value part : {bounds_text_.view(), group.group, group.values}) {
    for (const doc::Value item : part.items()) values_.push_back(item);
  }
  database_->start_work(now);
  return results_.run(values_);
}

Status WindowOutput::present(std::span<const GroupResult> groups,
                             std::optional<engine::ReadId> cause, engine::Host& host) {
  const StreamingSelect::Results& parts = select_->results;
  const bool gives_at_once = parts.order.empty() && parts.limit_by.empty();
  for (const GroupResult& group : groups) {
    if (group.is_closed) TRY(host.window_closed(group.bounds.start, group.bounds.end, group.group));
    const auto results = TRY(evaluate(group, host.now()));
    if (!parts.having.holds(results)) continue;
    if (gives_at_once) {
      TRY(give(group, results, cause, host));
      continue;
    }
    row_.clear();
    row_.array_of(results);
    held_.emplace_back(&group, row_.finish());
  }
  return give_sorted(cause, host);
}

bool WindowOutput::precedes(doc::Value a, doc::Value b) const {
  std::size_t index = select_->results.order.first;
  for (const OrderTerm& term : select_->bound->order_by) {
    const doc::Value left = a.item(index);
    const doc::Value right = b.item(index++);
    if (left.is_null() != right.is_null()) return right.is_null() == term.nulls_last;
    if (const int order = compare_keys(term.key, left, right); order != 0)
      return (order > 0) == term.is_descending;
  }
  return false;
}

Status WindowOutput::give_sorted(std::optional<engine::ReadId> cause, engine::Host& host) {
  std::stable_sort(held_.begin(), held_.end(), [&](const auto& a, const auto& b) {
    return precedes(a.second.root(), b.second.root());
  });
  const std::optional<LimitBy>& limit_by = select_->bound->limit_by;
  const auto by_key = [&](doc::Value a, doc::Value b) {
    std::size_t index = select_->results.limit_by.first;
    for (const Expression& key : limit_by->keys) {
      if (const int order = compare_keys(key, a.item(index), b.item(index)); order != 0)
        return order < 0;
      ++index;
    }
    return false;
  };
  std::map<doc::Value, std::uint64_t, decltype(by_key)> given{by_key};
  for (const auto& [group, row] : held_) {
    if (limit_by && ++given[row.root()] > limit_by->count) continue;
    values_.clear();
    for (const doc::Value item : row.root().items()) values_.push_back(item);
    TRY(give(*group, values_, cause, host));
  }
  held_.clear();
  return {};
}

Status WindowOutput::give(const GroupResult& group, std::span<const doc::Value> results,
                          std::optional<engine::ReadId> cause, engine::Host& host) {
  if (rows_given_ == select_->limit) return {};
  ++rows_given_;
  row_.clear();
  row_.begin_object();
  const auto columns = select_->results.columns.of(results);
  for (std::size_t i = 0; i < columns.size(); ++i) row_.member(select_->columns[i], columns[i]);
  row_.end();
  const engine::Window window{group.bounds.start, group.bounds.end, group.group, group.is_closed};
  return host.emit_by({.window = &window}, cause, row_.view());
}

}  // namespace flowsim::stream
