#include <fmt/core.h>

#include "base/text.hpp"
#include "jobs/validate/lint/rules.hpp"

namespace flowsim::lint {
namespace {

/// As a catalog would write it.
std::string describe_shuffle(const TransformFacts& transform) {
  const spec::Shuffle& shuffle = transform.compiled->spec->shuffle;
  if (shuffle.kind == spec::Shuffle::Kind::Any) return "any";
  if (shuffle.kind == spec::Shuffle::Kind::Lambda) return "{lambda: …}";
  return "{key: " + spec::spell_key(shuffle.key) + "}";
}

bool has_shuffle(const TransformFacts& transform) {
  const spec::Shuffle& shuffle = transform.compiled->spec->shuffle;
  return shuffle.kind != spec::Shuffle::Kind::Omitted;
}

/// A transform whose rows in `table` may be on a shard that `deleter` does not reach. Null if some
/// inserter shares the deleter's shuffle, since a table may hold rows under several keys,
/// each with its own pair of transforms.
const TransformFacts* mismatched_inserter(const DerivationFacts& facts,
                                          const TransformFacts& deleter, const std::string& table) {
  const TransformFacts* mismatched = nullptr;
  for (const TransformFacts& other : facts.transforms) {
    if (other.is_delayed() || other.source != deleter.source || !other.inserts.contains(table)) {
      continue;
    }
    if (!has_shuffle(other) || describe_shuffle(other) == describe_shuffle(deleter)) return nullptr;
    if (!mismatched) mismatched = &other;
  }
  return mismatched;
}

}  // namespace

// A delayed transform that expires rows must run on the shard that inserted them.
Status check_shuffle_mismatch(const DerivationFacts& facts, Diagnostics& found) {
  for (const TransformFacts& deleter : facts.transforms) {
    if (!deleter.is_delayed() || !has_shuffle(deleter)) continue;
    for (const std::string& table : deleter.deletes) {
      const TransformFacts* inserter = mismatched_inserter(facts, deleter, table);
      if (!inserter) continue;
      found.add(
          warning("shuffle-mismatch", deleter.compiled->spec->shuffle.where,
                  fmt::format("{} deletes from {} under another shuffle than {} inserts with",
                              deleter.compiled->name, table, inserter->compiled->name))
              .with_detail("the delete may run on a shard that never held the row")
              .with_hint(fmt::format("use `shuffle: {}` here too", describe_shuffle(*inserter))));
      break;
    }
  }
  return {};
}

}  // namespace flowsim::lint
