#pragma once

#include "base/result.hpp"
#include "data/schema/compile/linked.hpp"

/// Works out a schema's Shape: what holds at each location of every valid document.
///
/// A subschema's own keywords give a first shape. That is intersected with the shapes of `$ref` and
/// `allOf`, and with the union of the branches of `anyOf`, of `oneOf`, and of `then` and `else`.
/// algebra.hpp has those two operations. Keywords such as `not` are ignored, so a shape may allow
/// more than its schema does.
namespace flowsim::schema {

/// The shape of a schema whose references all resolved. It is kept in `store`. A schema that is
/// too complex is reported at `where`.
Result<const Shape*> infer_shape(const Linked& linked, SchemaStore& store, const Location& where);

/// As `infer_shape`, for one subschema of that schema. Null if it is too complex.
const Shape* infer_part(const Linked& linked, SchemaStore& store, const Subschema& part);

}  // namespace flowsim::schema
