#include "jobs/preview/explain/survey.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

#include "data/doc/order.hpp"

namespace flowsim::explain {
namespace {

/// Of the reads that met a key under which nothing was published, a story has this many.
constexpr std::size_t kMostMet = 1000;

std::uint64_t hash_with(std::uint64_t hash, doc::Value more) {
  constexpr std::uint64_t kSpread = 0x9E3779B97F4A7C15;
  return ((hash + 1) * kSpread) ^ doc::hash(more);
}

}  // namespace

/// Takes the tape's entries, the latest first. Each that the story needs puts others in demand,
/// which lie further back.
class Survey::Backtrack {
 public:
  explicit Backtrack(const std::vector<sim::OutputName>& found) {
    for (const sim::OutputName& output : found) causes_owed_.emplace(output, kMostCombined);
  }

  void take(const Publication& publication) {
    if (sources_.erase(publication.sequence) == 0) return;
    causes_owed_.emplace(publication.output, kMostCombined);
  }

  void take(const Cause& cause) {
    const auto owed = causes_owed_.find(cause.output);
    if (owed == causes_owed_.end() || owed->second == 0) return;
    --owed->second;
    selection_.reads.insert(cause.read);
    hops_.insert(cause.read);
    sources_.insert(cause.read.sequence);
  }

  void take(const KeyedRead& keyed) {
    if (const auto owed = earlier_owed_.find(keyed.shuffle_key); owed != earlier_owed_.end()) {
      selection_.reads.insert(keyed.read);
      if (--owed->second == 0) earlier_owed_.erase(owed);
    }
    if (hops_.erase(keyed.read) > 0) earlier_owed_[keyed.shuffle_key] = kMostEarlier;
  }

  void take(const WindowResult& result) {
    if (!causes_owed_.contains(result.output)) return;
    rows_owed_[result.group][{result.end, result.start}] = kMostEarlier;
    longest_window_ = std::max(longest_window_, result.end - result.start);
  }

  void take(const WindowRow& row) {
    const auto group = rows_owed_.find(row.group);
    if (group == rows_owed_.end()) return;
    Windows& windows = group->second;
    auto window = windows.upper_bound({std::max(row.time, row.too_late_until), Instant::max()});
    while (window != windows.end() && window->first.first <= row.time + longest_window_) {
      const bool holds_row = window->first.second <= row.time;
      if (holds_row) selection_.reads.insert(row.read);
      window = holds_row && --window->second == 0 ? windows.erase(window) : std::next(window);
    }
  }

  Selection finish() && {
    for (const auto& [output, owed] : causes_owed_) selection_.outputs.insert(output);
    return std::move(selection_);
  }

 private:
  /// How many rows each still needs, by its end and then its start.
  using Windows = std::map<std::pair<Instant, Instant>, std::size_t>;

  Selection selection_;
  /// The outputs in the story, and how many more of their causes it has room for.
  std::map<sim::OutputName, std::size_t> causes_owed_;
  /// The reads that caused those, and the numbers of the documents that they read.
  std::set<sim::ReadName> hops_;
  std::set<std::uint64_t> sources_;
  std::unordered_map<GroupHash, std::size_t> earlier_owed_;
  std::unordered_map<GroupHash, Windows> rows_owed_;
  Duration longest_window_{0};
};

Status Survey::on(const sim::ReadBegan& began) {
  const sim::Reading& reading = began.reading;
  const doc::Value document = reading.message.document.root();
  if (found_.empty() && question_.is_met_by(reading.derivation, reading.transform, document)) {
    met_.push_back(reading.name());
    if (met_.size() > kMostMet) {
      met_.pop_front();
      ++met_before_;
    }
  }
  if (!question_.shows_earlier_reads(reading.derivation)) return {};
  const doc::Key* key =
      own_shuffle_key(plan_.derivations[reading.derivation].transforms[reading.transform]);
  if (key == nullptr) return {};
  GroupHash hash = reading.derivation;
  for (const doc::Extractor& part : *key) hash = hash_with(hash, part.extract(document));
  return tape_.append(KeyedRead{reading.name(), hash});
}

Status Survey::on(const sim::RowWindowed& windowed) {
  const engine::WindowedRow& row = windowed.row;
  return tape_.append(WindowRow{windowed.reading.name(),
                                hash_with(windowed.reading.derivation, row.group), row.time,
                                row.too_late_until});
}

Status Survey::on(const sim::Emitted& emitted) {
  if (const engine::Window* window = emitted.maker.window) {
    TRY(tape_.append(WindowResult{hash_with(emitted.derivation, window->group), window->start,
                                  window->end, emitted.output}));
  }
  if (emitted.reading == nullptr) return {};
  return tape_.append(Cause{emitted.reading->name(), emitted.output});
}

Status Survey::on(const sim::Published& published) {
  if (!published.output) return {};
  const sim::OutputName output = *published.output;
  if (question_.is_about(output.derivation, published.document)) found_.push_back(output);
  if (sample_key_.empty() && output.derivation == question_.first_shown()) {
    sample_key_ = doc::key_to_json(plan_.collections[published.collection].key, published.document);
  }
  if (!published.sequence) return {};
  return tape_.append(Publication{*published.sequence, output});
}

Result<Selection> Survey::select() {
  if (found_.empty()) {
    Selection selection;
    selection.reads.insert(met_.begin(), met_.end());
    selection.unlisted_reads = met_before_;
    return selection;
  }
  Backtrack backtrack{found_};
  TRY(tape_.unwind(backtrack));
  return std::move(backtrack).finish();
}

}  // namespace flowsim::explain
