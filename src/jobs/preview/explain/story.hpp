#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "data/doc/document.hpp"
#include "jobs/preview/explain/question.hpp"
#include "jobs/preview/explain/record.hpp"

namespace flowsim::explain {

/// How one part of an output came to be emitted.
struct Hop {
  Index emission = 0;
  /// The reads before its own that had the same shuffle key, oldest first, less any that another
  /// hop of the same output has.
  std::vector<Index> earlier;
};

/// One published document, and how it came about.
struct Step {
  Index output = 0;
  /// One for each of the last `kMostCombined` emissions that were combined into it, in order.
  std::vector<Hop> hops;
  /// How many came before those.
  std::uint64_t unlisted = 0;
};

/// What one shown derivation published under the key.
struct Chapter {
  plan::DerivationId derivation = 0;
  /// As that collection takes it, in JSON.
  std::string key;
  /// For each document, its own step and then those of the documents that it descends from, nearest
  /// first. A step that the story has had is not repeated as an ancestor.
  std::vector<std::vector<Step>> documents;
  /// Under `Options::reduced`: what they reduce to. Absent if that deletes the key.
  std::optional<doc::Document> reduced;
};

/// Why the documents of one key exist, or why there are none. It points into a `Record`.
struct Story {
  const Record& record;
  /// One for each shown derivation.
  std::vector<Chapter> chapters;
  /// If those have no document at all: the latest reads whose source key or shuffle key is the key,
  /// and how many came before them.
  std::vector<Index> fruitless_reads;
  std::uint64_t unlisted_reads = 0;
};

/// Finds the answer to `question` in a record of what a `Survey` selected.
Story compose_story(const Record& record, const Question& question, const preview::Scope& scope);

}  // namespace flowsim::explain
