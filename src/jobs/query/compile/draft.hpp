#pragma once

#include <memory>
#include <optional>

#include "base/new_files.hpp"
#include "jobs/query/compile/compile.hpp"
#include "sim/plan/plan.hpp"

namespace flowsim::query::compile {

/// A derivation that is known to be valid, and has yet to be written.
struct Draft {
  std::shared_ptr<const stream::Script> script;
  std::shared_ptr<const stream::Select> select;
  /// The paths of its files are those to write.
  stream::lower::Lowered lowered;
  /// What `plan` was read from, and borrows.
  std::unique_ptr<DraftFiles> files;
  /// Of the new flow.yaml, and so of the catalog that it imports too.
  plan::Plan plan;
  plan::DerivationId derivation = 0;
};

/// Nothing if there is an error. Borrows `files`.
std::optional<Draft> make_draft(const FileSource& files, const Options& options,
                                Diagnostics& diagnostics);

}  // namespace flowsim::query::compile
