#include "jobs/author/generate/unique_key.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "base/text.hpp"

namespace flowsim::author {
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

/// Smaller is better: outside `_meta`, then shallow, then named `id` or the like.
auto rank_as_key(const doc::Pointer& pointer) {
  const std::string& written = pointer.steps().back().name;
  const std::string name = to_lower(written);
  const bool is_id = name == "id" || name == "_id" || name == "key" || name == "uuid";
  const bool ends_in_id = name.ends_with("_id") || written.ends_with("Id") || name == "seq";
  return std::tuple{pointer.steps().front().name == "_meta", pointer.steps().size(), !is_id,
                    !ends_in_id};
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

}  // namespace

bool is_in_all(const doc::Pointer& pointer, std::span<const Sample> samples) {
  return std::all_of(samples.begin(), samples.end(), [&](const Sample& sample) {
    return static_cast<bool>(pointer.find(sample.document.root()));
  });
}

std::vector<doc::Pointer> choose_key(std::vector<doc::Pointer> candidates,
                                     std::span<const Sample> samples) {
  std::stable_sort(candidates.begin(), candidates.end(),
                   [](const auto& a, const auto& b) { return rank_as_key(a) < rank_as_key(b); });
  const auto sparse = std::stable_partition(candidates.begin(), candidates.end(),
                                            [&](const auto& at) { return is_in_all(at, samples); });
  // With no groups counted yet, the first candidate helps even a lone document.
  Grouping grouping;
  for (const Sample& sample : samples) grouping.group_of.push_back(sample.batch);
  std::vector<doc::Pointer> key;
  extend_key(key, grouping, {candidates.begin(), sparse}, samples);
  // Fields that some documents lack are a last resort.
  if (key.empty() || !tells_fixtures_apart(grouping, samples)) {
    extend_key(key, grouping, candidates, samples);
  }
  if (!tells_fixtures_apart(grouping, samples)) key.clear();
  return key;
}

}  // namespace flowsim::author
