#include <fmt/core.h>

#include <algorithm>

#include "jobs/validate/lint/rules.hpp"

namespace flowsim::lint {
namespace {

bool declares_op(const collection::Collection& source) {
  if (!source.read_schema) return false;
  const auto* meta = source.read_schema->shape().find_property("_meta");
  const auto* op = meta ? meta->shape->find_property("op") : nullptr;
  return op != nullptr && !op->shape->types.empty();
}

/// SQL that is given the whole document, or all of `_meta`, may look inside or pass it on.
bool holds_op(const collection::Projection& projection) {
  const std::string& pointer = projection.extractor.pointer.text();
  return projection.source == collection::Projection::Source::Document &&
         (pointer.empty() || pointer == "/_meta" || pointer == "/_meta/op");
}

bool reads_op(const TransformFacts& transform) {
  for (const StatementFacts& statement : transform.statements) {
    for (const sqlite::Parameter& parameter : statement.compiled->parameters) {
      if (holds_op(parameter.projection)) return true;
    }
  }
  const auto& terms = transform.compiled->spec->source.partitions;
  return std::any_of(terms.begin(), terms.end(), [&](const spec::SelectorTerm& term) {
    const collection::Projection* projection = transform.source->find_projection(term.field.value);
    return projection != nullptr && holds_op(*projection);
  });
}

}  // namespace

// A capture of changes sends a deleted row as one more document, marked only by its `_meta/op`.
Status check_ignores_deletes(const DerivationFacts& facts, Diagnostics& found) {
  for (const TransformFacts& transform : facts.transforms) {
    if (!declares_op(*transform.source) || reads_op(transform)) continue;
    found.add(
        note("ignores-deletes", transform.compiled->spec->source.collection.where,
             fmt::format("{} never reads _meta/op, so it takes a deletion in {} for a new row",
                         transform.compiled->name, transform.source->name))
            .with_hint("handle deletions, or skip them with WHERE $_meta$op IS NOT 'd'"));
  }
  return {};
}

}  // namespace flowsim::lint
