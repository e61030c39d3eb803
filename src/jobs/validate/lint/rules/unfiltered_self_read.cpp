#include <fmt/core.h>

#include "data/sql/analysis/result_rows.hpp"
#include "jobs/validate/lint/rules.hpp"

namespace flowsim::lint {

// Each document that such a transform reads makes another for it to read.
Status check_unfiltered_self_read(const DerivationFacts& facts, Diagnostics& found) {
  for (const TransformFacts& transform : facts.transforms) {
    const spec::Source& source = transform.compiled->spec->source;
    if (transform.source != facts.collection || !source.partitions.empty()) continue;
    for (const StatementFacts& statement : transform.statements) {
      if (!statement.emits() || !sql::always_gives_row(statement.tokens)) continue;
      found.add(warning("unfiltered-self-read", source.collection.where,
                        fmt::format("{} reads its own output and always emits, so it never stops",
                                    transform.compiled->name))
                    .with_detail(fmt::format("the statement at {} always gives a row",
                                             statement.where().file_and_line()))
                    .with_hint("select `partitions` of the source, or give the statement a WHERE"));
      break;
    }
  }
  return {};
}

}  // namespace flowsim::lint
