#pragma once

#include <span>
#include <utility>

#include "base/result.hpp"
#include "doc/value.hpp"
#include "schema/evaluator.hpp"
#include "schema/schema.hpp"

namespace flowsim::schema {

/// Checks documents against a schema. It holds scratch space, so keep one for each thread.
class Validator {
 public:
  explicit Validator(Schema schema) : root_{&schema.root()}, evaluator_{std::move(schema)} {}

  /// A failure is a `schema-violation` that names the place in the document, the value, and in a
  /// detail the schema's line. It has no location, since only the caller knows the document's.
  Status validate(doc::Value document) { return validate(*root_, document); }
  /// Against one part of the schema.
  Status validate(const Subschema& subschema, doc::Value value) {
    return evaluator_.evaluate(subschema, value, false) ? Status{} : explain(value);
  }

  /// Validates, and gives the annotations that applied, sorted by address. They are valid until
  /// the next call.
  Result<std::span<const Annotation>> annotate(doc::Value document);

  /// Whether the last failure came from a limit, and not from the document.
  bool gave_up() const { return evaluator_.limit() != Evaluator::Limit::None; }

 private:
  Status explain(doc::Value document);

  const Subschema* root_;
  Evaluator evaluator_;
};

}  // namespace flowsim::schema
