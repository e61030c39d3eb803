#include "catalog/collection/samples/unique_key.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "base/text.hpp"
#include "catalog/collection/change_data.hpp"
#include "data/schema/validate/formats.hpp"

namespace flowsim::collection {
namespace {

/// Samples share a group if the key so far cannot tell them apart.
struct Grouping {
  std::vector<std::size_t> group_of;
  std::size_t groups = 0;

  /// The groups once `pointer` is added to the key.
  Grouping split_by(const doc::Pointer& pointer, std::span<const Sample> samples) const {
    const doc::Extractor field{pointer};
    std::map<std::pair<std::size_t, std::string_view>, std::size_t> numbers;
    Grouping finer;
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const std::pair value{group_of[i], field.extract(samples[i].document.root()).packed()};
      finer.group_of.push_back(numbers.emplace(value, numbers.size()).first->second);
    }
    finer.groups = numbers.size();
    return finer;
  }
};

/// With no groups counted yet, so that the first field helps even a lone document.
Grouping group_by_batch(std::span<const Sample> samples) {
  Grouping grouping;
  grouping.group_of.reserve(samples.size());
  for (const Sample& sample : samples) grouping.group_of.push_back(sample.batch);
  return grouping;
}

bool is_named_id(const doc::Pointer& pointer) {
  const std::string name = to_lower(pointer.steps().back().name);
  return name == "id" || name == "_id" || name == "key" || name == "uuid";
}

bool is_named_like_id(const doc::Pointer& pointer) {
  const std::string& written = pointer.steps().back().name;
  const std::string name = to_lower(written);
  return name.ends_with("_id") || written.ends_with("Id") || name == "seq";
}

/// Smaller is better: shallow, then named `id` or the like.
auto rank_as_key(const doc::Pointer& pointer) {
  return std::tuple{pointer.steps().size(), !is_named_id(pointer), !is_named_like_id(pointer)};
}

/// Adds the candidate that tells most samples apart, for as long as one helps.
void extend_key(std::vector<doc::Pointer>& key, Grouping& grouping,
                std::span<const doc::Pointer> candidates, std::span<const Sample> samples) {
  while (grouping.groups < samples.size()) {
    const doc::Pointer* best = nullptr;
    Grouping finest = grouping;
    for (const doc::Pointer& candidate : candidates) {
      Grouping finer = grouping.split_by(candidate, samples);
      if (finer.groups <= finest.groups) continue;
      best = &candidate;
      finest = std::move(finer);
      if (finest.groups == samples.size()) break;
    }
    if (!best) return;
    key.push_back(*best);
    grouping = std::move(finest);
  }
}

bool tells_fixtures_apart(const Grouping& grouping, std::span<const Sample> samples) {
  std::set<std::size_t> seen;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (samples[i].batch == 0 && !seen.insert(grouping.group_of[i]).second) return false;
  }
  return true;
}

/// In a change log a key repeats, so being unique says little: the time of each change is. What
/// marks the key is that the log makes sense under it. No row is created while it exists, and
/// updates and deletions find the row that an earlier document created.
class ChangeLogKey {
 public:
  /// `candidates` are in every sample, the likeliest first.
  ChangeLogKey(std::span<const doc::Pointer> candidates, std::span<const Sample> samples)
      : candidates_{candidates}, samples_{samples} {}

  std::vector<doc::Pointer> choose() const {
    const Trial no_key{.grouping = group_by_batch(samples_)};
    std::optional<Trial> best;
    for (const doc::Pointer& first : candidates_.first(std::min(candidates_.size(), kMostStarts))) {
      Trial trial = complete(extend(no_key, first));
      if (!best || trial.rank.in_order() < best->rank.in_order()) best = std::move(trial);
      if (best->rank.contradictions == 0 && !best->rank.is_not_just_id) break;
    }
    return best ? std::move(best->key) : std::vector<doc::Pointer>{};
  }

 private:
  static constexpr std::size_t kMostStarts = 32;

  /// Smaller is better, and `in_order` is the policy.
  struct Rank {
    /// Creations of a row that exists, and changes to one that was deleted.
    std::size_t contradictions = 0;
    bool is_not_just_id = false;
    /// Updates and deletions of a row that nothing created. Counted only in a log with several
    /// creations, where a field with few values, which has few orphans, is contradicted.
    std::size_t orphans = 0;
    std::size_t length = 0;
    std::size_t times = 0;
    std::size_t unlikely_names = 0;
    bool has_orphans = false;
    std::size_t repeats = 0;

    std::array<std::size_t, 8> in_order() const {
      return {contradictions, is_not_just_id ? 1U : 0U, orphans, length, times,
              unlikely_names, has_orphans ? 1U : 0U,    repeats};
    }
  };

  struct Trial {
    std::vector<doc::Pointer> key;
    Grouping grouping;
    Rank rank;
  };

  Trial extend(const Trial& shorter, const doc::Pointer& field) const {
    Trial trial{shorter.key, shorter.grouping.split_by(field, samples_)};
    trial.key.push_back(field);
    Rank& rank = trial.rank;
    count_faults(trial.grouping, rank);
    rank.is_not_just_id = trial.key.size() > 1 || field.steps().size() > 1 || !is_named_id(field);
    rank.length = trial.key.size();
    const doc::Value value = field.find(samples_.front().document.root());
    const bool is_time =
        value.is_string() && schema::Format::named("date-time")->accepts(value.as_string());
    rank.times = shorter.rank.times + (is_time ? 1 : 0);
    rank.unlikely_names =
        shorter.rank.unlikely_names + (is_named_id(field) || is_named_like_id(field) ? 0 : 1);
    rank.repeats = samples_.size() - trial.grouping.groups;
    return trial;
  }

  void count_faults(const Grouping& grouping, Rank& rank) const {
    enum class Row { Unseen, Orphan, Created, Deleted };
    std::vector<Row> rows(grouping.groups, Row::Unseen);
    std::size_t creations = 0;
    for (std::size_t i = 0; i < samples_.size(); ++i) {
      Row& row = rows[grouping.group_of[i]];
      const Change change = change_of(samples_[i].document.root());
      if (change != Change::Update && change != Change::Delete) {
        if (row == Row::Created || row == Row::Orphan) ++rank.contradictions;
        row = Row::Created;
        if (samples_[i].batch == 0) ++creations;
        continue;
      }
      if (row == Row::Deleted) ++rank.contradictions;
      if (row != Row::Created) {
        ++rank.orphans;
        row = Row::Orphan;
      }
      if (change == Change::Delete) row = Row::Deleted;
    }
    rank.has_orphans = rank.orphans > 0;
    if (creations < 2) rank.orphans = 0;
  }

  /// Adds fields for as long as one removes contradictions. Of those that do, it takes one that
  /// leaves the fewest orphans, since a field that updates change would part a row from its past.
  Trial complete(Trial trial) const {
    const auto promise = [](const Trial& one) {
      return std::pair{one.rank.orphans, one.rank.in_order()};
    };
    while (trial.rank.contradictions > 0) {
      std::optional<Trial> best;
      for (const doc::Pointer& field : candidates_) {
        Trial longer = extend(trial, field);
        if (longer.rank.contradictions >= trial.rank.contradictions) continue;
        if (!best || promise(longer) < promise(*best)) best = std::move(longer);
      }
      if (!best) break;
      trial = std::move(*best);
    }
    return trial;
  }

  std::span<const doc::Pointer> candidates_;
  std::span<const Sample> samples_;
};

bool is_change_log(std::span<const Sample> samples) {
  return std::ranges::any_of(samples, [](const Sample& sample) {
    return sample.batch == 0 && change_of(sample.document.root()) != Change::Unmarked;
  });
}

}  // namespace

bool is_in_all(const doc::Pointer& pointer, std::span<const Sample> samples) {
  return std::all_of(samples.begin(), samples.end(), [&](const Sample& sample) {
    return static_cast<bool>(pointer.find(sample.document.root()));
  });
}

std::vector<doc::Pointer> choose_key(std::vector<doc::Pointer> candidates,
                                     std::span<const Sample> samples) {
  // What is under `_meta` describes a document's journey, and differs each time that it is sent.
  std::erase_if(candidates, [](const auto& at) { return at.steps().front().name == "_meta"; });
  std::stable_sort(candidates.begin(), candidates.end(),
                   [](const auto& a, const auto& b) { return rank_as_key(a) < rank_as_key(b); });
  const auto sparse = std::stable_partition(candidates.begin(), candidates.end(),
                                            [&](const auto& at) { return is_in_all(at, samples); });
  if (is_change_log(samples)) return ChangeLogKey{{candidates.begin(), sparse}, samples}.choose();
  Grouping grouping = group_by_batch(samples);
  std::vector<doc::Pointer> key;
  extend_key(key, grouping, {candidates.begin(), sparse}, samples);
  // Fields that some documents lack are a last resort.
  if (key.empty() || !tells_fixtures_apart(grouping, samples)) {
    extend_key(key, grouping, candidates, samples);
  }
  if (!tells_fixtures_apart(grouping, samples)) key.clear();
  return key;
}

}  // namespace flowsim::collection
