#pragma once

#include <optional>

#include "base/function_ref.hpp"
#include "engines/stream/bind/bound.hpp"
#include "engines/stream/lower/source_fields.hpp"

namespace flowsim::stream::lower {

/// Translates a column, a bound, a key or an aggregate, whose SQL depends on where it stands.
using LeafTranslator = FunctionRef<Result<Scalar>(const Expression&)>;

/// An expression as SQL that means the same to Flow's SQLite as it does to a query, with the types
/// that follow from the source's schema. Refuses what Flow's SQLite lacks, and what would give
/// another value when the collection is read again.
Result<Scalar> translate(const Script& script, const Expression& expression,
                         const SourceFields& fields, LeafTranslator leaf);

/// The place in a document that it reads, if it is a column, or `->>` with a plain path into one.
std::optional<doc::Pointer> place_read_by(const Expression& expression);

/// Whether it is just its operand, spelt as a bound is.
bool converts_to_instant(const Expression& expression);

/// The instant that `micros` counts, written as a bound is.
Scalar instant_at(const std::string& micros, bool may_be_null);

}  // namespace flowsim::stream::lower
