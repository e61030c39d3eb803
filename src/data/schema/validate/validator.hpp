#pragma once

#include <span>
#include <utility>

#include "base/result.hpp"
#include "data/doc/value.hpp"
#include "data/schema/schema.hpp"
#include "data/schema/validate/evaluator.hpp"
#include "data/schema/validate/place.hpp"

/// Checks documents against a compiled schema.
///
/// Validator is the way in. Its SchemaEvaluator (evaluator.hpp) runs for every document, so it only
/// decides, and notes the keyword that failed; Validator puts that into words afterwards. The other
/// files serve single keywords: formats.hpp `format`, pattern.hpp and regex_syntax.hpp `pattern`,
/// and decimal.hpp the numbers that are written as strings.
namespace flowsim::schema {

/// The annotations that applied to the values of one document. A packed value lies inside its
/// parent's bytes, so once they are sorted by address those of any subtree are one run.
class Annotations {
 public:
  /// `sorted` is by address, and points into `document`.
  Annotations(doc::Value document, std::span<const Annotation> sorted)
      : document_{document}, sorted_{sorted} {}

  doc::Value document() const { return document_; }
  /// Those of `value`, which is a view into the document.
  std::span<const Annotation> at(doc::Value value) const;
  /// Those of `value` and of everything inside it.
  std::span<const Annotation> within(doc::Value value) const;

 private:
  doc::Value document_;
  std::span<const Annotation> sorted_;
};

/// Checks documents against a schema. It holds scratch space, so keep one for each thread.
class Validator {
 public:
  explicit Validator(Schema schema) : root_{&schema.root()}, evaluator_{std::move(schema)} {}

  /// A failure is a `schema-violation` that names the place in the document, the value, and in a
  /// detail the schema's line. It has no location, since only the caller knows the document's.
  Status validate(doc::Value document) { return validate(*root_, document, kWholeDocument); }
  /// Against one part of the schema. `whole` is what a message calls the value.
  Status validate(const Subschema& subschema, doc::Value value, std::string_view whole) {
    return evaluator_.evaluate(subschema, value, false) ? Status{} : explain(value, whole);
  }

  /// Validates, and gives the annotations that applied. They are valid until the next call.
  Result<Annotations> annotate(doc::Value document);

  /// Whether the last failure came from a limit, and not from the document.
  bool gave_up() const { return evaluator_.limit() != SchemaEvaluator::Limit::None; }

 private:
  Diagnostic explain(doc::Value document, std::string_view whole) const;

  const Subschema* root_;
  SchemaEvaluator evaluator_;
};

}  // namespace flowsim::schema
