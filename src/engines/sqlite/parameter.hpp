#pragma once

#include <span>
#include <string>

#include "catalog/collection/collection.hpp"
#include "data/sql/statement.hpp"
#include "engines/engine.hpp"

namespace flowsim::sqlite {

/// A SQL parameter, and the field of the source that it reads.
struct Parameter {
  /// As written, such as `$user$id`.
  std::string name;
  collection::Projection projection;
  /// False if it reads the documents of an open source at a place that no schema declares.
  bool declared = true;
};

/// How a lambda would name a field: `$a$b` for `a/b`, or the literal form if the field has a
/// character that SQLite does not allow in a parameter's name.
std::string spell_parameter(const std::string& field);

/// Finds the field as Flow does. A failure has no location.
Result<Parameter> resolve_parameter(std::string name, const collection::Collection& source);

/// What one engine keeps for a parameter between documents.
struct ParameterScratch {
  /// Bytes that had to be made, and that SQLite borrows.
  std::string bytes;
  std::size_t member_hint = 0;
};

/// Binds the value in `message` of each of a statement's parameters. `scratch` has one for each.
Status bind_parameters(std::span<const Parameter> parameters, const engine::Message& message,
                       sql::Statement& statement, std::span<ParameterScratch> scratch);

/// Adds to a statement's failure which of its parameters were NULL because `message` lacks their
/// fields. That is often the cause, whether the field is optional or misspelt.
void note_absent_fields(std::span<const Parameter> parameters, const engine::Message& message,
                        Diagnostic& failure);

}  // namespace flowsim::sqlite
