#pragma once

#include "lint/subject.hpp"

/// Each rule is named for its code, lives in rules/, and is described in docs/lint.md.
namespace flowsim::lint {

/// These add to `found`, and fail only if SQLite does.
Status check_stateful_shuffle_any(const Subject& subject, Diagnostics& found);
Status check_shuffle_mismatch(const Subject& subject, Diagnostics& found);
Status check_unfiltered_self_read(const Subject& subject, Diagnostics& found);
Status check_boolean_as_integer(const Subject& subject, Diagnostics& found);
Status check_nested_document(const Subject& subject, Diagnostics& found);
Status check_full_scan(const Subject& subject, Diagnostics& found);
Status check_not_in_flow_sqlite(const Subject& subject, Diagnostics& found);
Status check_insert_before_read(const Subject& subject, Diagnostics& found);
Status check_ignores_deletes(const Subject& subject, Diagnostics& found);
Status check_reads_clock(const Subject& subject, Diagnostics& found);

void check_conditional_without_required(const collection::Collection& collection,
                                        Diagnostics& found);
void check_ingest_reordered(const plan::Plan& plan, const plan::DerivationSet& stateful,
                            Diagnostics& found);

}  // namespace flowsim::lint
