#pragma once

#include "jobs/validate/lint/derivation_facts.hpp"

/// Each rule is named for its code, lives in rules/, and is described in docs/lint.md.
namespace flowsim::lint {

/// These add to `found`, and fail only if SQLite does.
Status check_stateful_shuffle_any(const DerivationFacts& facts, Diagnostics& found);
Status check_shuffle_mismatch(const DerivationFacts& facts, Diagnostics& found);
Status check_unfiltered_self_read(const DerivationFacts& facts, Diagnostics& found);
Status check_boolean_as_integer(const DerivationFacts& facts, Diagnostics& found);
Status check_nested_document(const DerivationFacts& facts, Diagnostics& found);
Status check_full_scan(const DerivationFacts& facts, Diagnostics& found);
Status check_not_in_flow_sqlite(const DerivationFacts& facts, Diagnostics& found);
Status check_insert_before_read(const DerivationFacts& facts, Diagnostics& found);
Status check_ignores_deletes(const DerivationFacts& facts, Diagnostics& found);
Status check_reads_clock(const DerivationFacts& facts, Diagnostics& found);

void check_conditional_without_required(const collection::Collection& collection,
                                        Diagnostics& found);
void check_ingest_reordered(const plan::Plan& plan, const plan::DerivationSet& stateful,
                            Diagnostics& found);

}  // namespace flowsim::lint
