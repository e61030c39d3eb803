#include <fmt/core.h>

#include "jobs/validate/lint/rules.hpp"

namespace flowsim::lint {

// On one shard any shuffle works, so this shows only once the task is split.
Status check_stateful_shuffle_any(const DerivationFacts& facts, Diagnostics& found) {
  for (const TransformFacts& transform : facts.transforms) {
    const spec::Shuffle& shuffle = transform.compiled->spec->shuffle;
    if (shuffle.kind != spec::Shuffle::Kind::Any) continue;
    const bool writes = !transform.writes.empty();
    const std::string* table =
        first_shared(writes ? transform.writes : transform.reads, facts.written);
    if (!table) continue;
    found.add(warning("stateful-shuffle-any", shuffle.where,
                      fmt::format("{} {} the table {} under `shuffle: any`",
                                  transform.compiled->name, writes ? "writes" : "reads", *table))
                  .with_detail("each shard has its own tables, and a document may go to any shard")
                  .with_hint("use `shuffle: {key: [/field]}`, with the field that picks the rows"));
  }
  return {};
}

}  // namespace flowsim::lint
