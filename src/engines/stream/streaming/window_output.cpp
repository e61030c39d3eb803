#include "engines/stream/streaming/window_output.hpp"

#include <algorithm>
#include <map>

#include "data/doc/order.hpp"

namespace flowsim::stream {

Result<WindowOutput> WindowOutput::prepare(const StreamingSelect& select, sql::Database& database) {
  return WindowOutput{select, database, TRY(Evaluator::prepare(select.results, database))};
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
  const bool gives_at_once = select_->order.empty() && select_->limit_by_size == 0;
  for (const GroupResult& group : groups) {
    if (group.is_closed) TRY(host.window_closed(group.bounds.start, group.bounds.end, group.group));
    const auto results = TRY(evaluate(group, host.now()));
    if (select_->has_having && results.back().as_integer() == 0) continue;
    if (gives_at_once) {
      TRY(give(group, results, cause, host));
      continue;
    }
    row_.clear();
    row_.begin_array();
    for (const doc::Value result : results) row_.value(result);
    row_.end();
    held_.emplace_back(&group, row_.finish());
  }
  return give_sorted(cause, host);
}

bool WindowOutput::precedes(doc::Value a, doc::Value b) const {
  std::size_t index = select_->columns.size();
  for (const auto [descending, nulls_last] : select_->order) {
    const doc::Value left = a.item(index);
    const doc::Value right = b.item(index++);
    if (left.is_null() != right.is_null()) return right.is_null() == nulls_last;
    if (const int order = doc::compare(left, right); order != 0) return (order > 0) == descending;
  }
  return false;
}

Status WindowOutput::give_sorted(std::optional<engine::ReadId> cause, engine::Host& host) {
  std::stable_sort(held_.begin(), held_.end(), [&](const auto& a, const auto& b) {
    return precedes(a.second.root(), b.second.root());
  });
  const std::size_t first_key = select_->columns.size() + select_->order.size();
  const auto by_key = [&](doc::Value a, doc::Value b) {
    for (std::size_t i = first_key; i < first_key + select_->limit_by_size; ++i) {
      if (const int order = doc::compare(a.item(i), b.item(i)); order != 0) return order < 0;
    }
    return false;
  };
  std::map<doc::Value, std::uint64_t, decltype(by_key)> given{by_key};
  for (const auto& [group, row] : held_) {
    if (select_->limit_by_size > 0 && ++given[row.root()] > select_->limit_by_count) continue;
    values_.clear();
    for (const doc::Value item : row.root().items()) values_.push_back(item);
    TRY(give(*group, values_, cause, host));
  }
  held_.clear();
  return {};
}

Status WindowOutput::give(const GroupResult& group, std::span<const doc::Value> columns,
                          std::optional<engine::ReadId> cause, engine::Host& host) {
  if (rows_given_ == select_->limit) return {};
  ++rows_given_;
  row_.clear();
  row_.begin_object();
  for (std::size_t i = 0; i < select_->columns.size(); ++i)
    row_.key(select_->columns[i]).value(columns[i]);
  row_.end();
  const engine::Window window{group.bounds.start, group.bounds.end, group.group, group.is_closed};
  return host.emit_by({.window = &window}, cause, row_.view());
}

}  // namespace flowsim::stream
