#pragma once

#include <array>
#include <string_view>

#include "jobs/validate/lint/derivation_facts.hpp"

/// The table of lint rules. A rule is a file in rules/, named for the code that it reports, and is
/// described in docs/lint.md.
namespace flowsim::lint {

/// The whole catalog, as the rules see it.
struct CatalogFacts {
  const plan::Plan& plan;
  /// The derivations that carry something over from one document to the next.
  plan::DerivationSet stateful;
};

/// Looks at one SQLite derivation, and adds to `found`. Fails only if SQLite does.
using DerivationCheck = Status(const DerivationFacts& facts, Diagnostics& found);
/// Looks at the whole catalog once, and adds to `found`.
using CatalogCheck = void(const CatalogFacts& facts, Diagnostics& found);

/// It has one check or the other.
struct Rule {
  std::string_view code;
  DerivationCheck* of_derivation = nullptr;
  CatalogCheck* of_catalog = nullptr;
};

DerivationCheck check_stateful_shuffle_any;
DerivationCheck check_shuffle_mismatch;
DerivationCheck check_unfiltered_self_read;
DerivationCheck check_boolean_as_integer;
DerivationCheck check_nested_document;
DerivationCheck check_column_named_by_sql;
DerivationCheck check_not_in_enum;
DerivationCheck check_deletes_never_arrive;
DerivationCheck check_absent_becomes_null;
DerivationCheck check_full_scan;
DerivationCheck check_not_in_flow_sqlite;
DerivationCheck check_insert_before_read;
DerivationCheck check_ignores_deletes;
DerivationCheck check_reads_clock;
CatalogCheck check_conditional_without_required;
CatalogCheck check_ingest_reordered;
CatalogCheck check_allow_ignored;

inline constexpr auto kRules = std::to_array<Rule>({
    {.code = "stateful-shuffle-any", .of_derivation = check_stateful_shuffle_any},
    {.code = "shuffle-mismatch", .of_derivation = check_shuffle_mismatch},
    {.code = "unfiltered-self-read", .of_derivation = check_unfiltered_self_read},
    {.code = "boolean-as-integer", .of_derivation = check_boolean_as_integer},
    {.code = "nested-document", .of_derivation = check_nested_document},
    {.code = "column-named-by-sql", .of_derivation = check_column_named_by_sql},
    {.code = "not-in-enum", .of_derivation = check_not_in_enum},
    {.code = "deletes-never-arrive", .of_derivation = check_deletes_never_arrive},
    {.code = "absent-becomes-null", .of_derivation = check_absent_becomes_null},
    {.code = "full-scan", .of_derivation = check_full_scan},
    {.code = "not-in-flow-sqlite", .of_derivation = check_not_in_flow_sqlite},
    {.code = "insert-before-read", .of_derivation = check_insert_before_read},
    {.code = "ignores-deletes", .of_derivation = check_ignores_deletes},
    {.code = "reads-clock", .of_derivation = check_reads_clock},
    {.code = "conditional-without-required", .of_catalog = check_conditional_without_required},
    {.code = "ingest-reordered", .of_catalog = check_ingest_reordered},
    {.code = "allow-ignored", .of_catalog = check_allow_ignored},
});

}  // namespace flowsim::lint
