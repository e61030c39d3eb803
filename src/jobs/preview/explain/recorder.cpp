#include "jobs/preview/explain/recorder.hpp"

#include <algorithm>
#include <vector>

#include "data/doc/order.hpp"
#include "jobs/preview/explain/state_excerpt.hpp"

namespace flowsim::explain {
namespace {

/// A state that packs into more than this is more than anyone reads at a glance.
constexpr std::size_t kLargestWholeState = 2048;

}  // namespace

bool Recorder::GroupOrder::operator()(const Group& a, const Group& b) const {
  if (a.first != b.first) return a.first < b.first;
  return doc::compare(a.second.root(), b.second.root()) < 0;
}

std::optional<Index> Recorder::find(const sim::Reading& reading) const {
  // Another observer may be the one that watches it.
  const auto found = reading.is_watched ? reads_.find(reading.name()) : reads_.end();
  return found == reads_.end() ? std::nullopt : std::optional{found->second};
}

doc::Document Recorder::extract(const doc::Key& key, doc::Value document) {
  builder_.begin_array();
  for (const doc::Extractor& part : key) builder_.value(part.extract(document));
  builder_.end();
  return builder_.finish();
}

Status Recorder::on(const sim::ReadBegan& began) {
  const sim::Reading& reading = began.reading;
  if (!focus_.wants_read(reading)) return {};
  began.watch();
  const Index index = record_.reads.size();
  reads_.emplace(reading.name(), index);
  Read& read = record_.reads.emplace_back(Read{.derivation = reading.derivation,
                                               .transform = reading.transform,
                                               .shard = reading.shard,
                                               .published = reading.message.published,
                                               .at = reading.now,
                                               .document = focus_.keep(reading.message.document),
                                               .sequence = reading.sequence,
                                               .origin = reading.message.origin.describe()});
  if (const auto source = outputs_.find(reading.sequence); source != outputs_.end()) {
    read.source = source->second;
  }
  const plan::Transform& transform = plan_.derivations[read.derivation].transforms[read.transform];
  if (const doc::Key* key = own_shuffle_key(transform)) {
    read.shuffle_key = extract(*key, reading.message.document.root());
    const auto [latest, is_first] =
        latest_reads_.try_emplace({read.derivation, read.shuffle_key}, index);
    if (!is_first) read.previous = std::exchange(latest->second, index);
  }
  return memory_.charge(sizeof read + read.document.footprint());
}

Status Recorder::on(const sim::RowsCaptured& captured) {
  const auto read = find(captured.reading);
  if (!read) return {};
  sql::RowChanges& changes = record_.reads[*read].changes = captured.changes;
  for (sql::RowChange& row : changes.rows) {
    row.before = focus_.keep(row.before);
    row.after = focus_.keep(row.after);
    TRY(memory_.charge(sizeof row + row.before.footprint() + row.after.footprint()));
  }
  return {};
}

Status Recorder::on(const sim::RowWindowed& windowed) {
  const auto index = find(windowed.reading);
  if (!index) return {};
  const engine::WindowedRow& row = windowed.row;
  Read& read = record_.reads[*index];
  read.row_time = row.time;
  read.is_late = row.is_late();
  rows_[{read.derivation, doc::Document{row.group}}].emplace(row.time,
                                                             Row{*index, row.too_late_until});
  return {};
}

Window Recorder::with_rows(plan::DerivationId derivation, const engine::Window& window) const {
  Window kept{window.start, window.end, doc::Document{window.group}, window.is_closed};
  const auto group = rows_.find({derivation, kept.group});
  if (group == rows_.end()) return kept;
  std::vector<Index> reads;
  const auto last = group->second.lower_bound(window.end);
  for (auto row = group->second.lower_bound(window.start); row != last; ++row) {
    if (window.end > row->second.too_late_until) reads.push_back(row->second.read);
  }
  std::ranges::sort(reads);
  const auto count = static_cast<std::ptrdiff_t>(std::min(reads.size(), kMostEarlier));
  kept.rows.assign(reads.end() - count, reads.end());
  return kept;
}

Status Recorder::on(const sim::Emitted& emitted) {
  const bool is_prompted = emitted.reading != nullptr;
  const auto read = is_prompted ? find(*emitted.reading) : std::nullopt;
  if (!focus_.has_room() || (!read && !focus_.wants_output(emitted.output))) {
    const auto begun = unpublished_.find(emitted.output);
    if (begun != unpublished_.end()) ++begun->second.unlisted;
    return {};
  }
  Output& output = unpublished_[emitted.output];
  if (is_prompted && !read) {
    ++output.unlisted;
    return {};
  }
  const Index index = record_.emissions.size();
  output.emissions.push_back(index);
  if (read) record_.reads[*read].emissions.push_back(index);
  Emission& emission = record_.emissions.emplace_back(
      Emission{read, focus_.keep(doc::Document{emitted.document}), emitted.maker.statement});
  emission.is_flush = emitted.maker.is_flush;
  if (emitted.maker.window != nullptr) {
    emission.window = with_rows(emitted.derivation, *emitted.maker.window);
  }
  return memory_.charge(sizeof emission + emission.document.footprint());
}

Status Recorder::on(const sim::StateCaptured& captured) {
  std::vector<Read*> reads;
  for (const sim::ReadName& name : captured.watched) {
    const auto found = reads_.find(name);
    if (found != reads_.end()) reads.push_back(&record_.reads[found->second]);
  }
  if (reads.empty()) return {};
  StateExcerpt excerpt;
  for (Read* read : reads) {
    read->state = record_.states.size();
    if (read->shuffle_key) excerpt.mind(read->shuffle_key.root());
  }

  const doc::Value before = captured.before;
  const doc::Value after = captured.after;
  const bool is_whole =
      std::max(before.packed().size(), after.packed().size()) <= kLargestWholeState;
  const StateChange& change = record_.states.emplace_back(
      StateChange{focus_.keep(is_whole ? doc::Document{before} : excerpt.of(before, after)),
                  focus_.keep(is_whole ? doc::Document{after} : excerpt.of(after, before)),
                  is_whole, captured.reads});
  return memory_.charge(sizeof change + change.before.footprint() + change.after.footprint());
}

Status Recorder::on(const sim::Published& published) {
  if (!published.output) return {};
  auto waiting = unpublished_.extract(*published.output);
  if (waiting.empty()) return {};
  if (published.sequence) outputs_.emplace(*published.sequence, record_.outputs.size());
  Output& output = record_.outputs.emplace_back(std::move(waiting.mapped()));
  output.derivation = published.output->derivation;
  output.at = published.now;
  output.document = focus_.keep(doc::Document{published.document});
  output.sequence = published.sequence;
  return memory_.charge(sizeof output + output.document.footprint());
}

}  // namespace flowsim::explain
