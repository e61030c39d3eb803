#pragma once

#include "base/result.hpp"
#include "data/schema/compile/linked.hpp"

namespace flowsim::schema {

/// The shape of a schema whose references all resolved. It is kept in `store`. A schema that is
/// too complex is reported at `where`.
Result<const Shape*> infer_shape(const Linked& linked, Store& store, const Location& where);

}  // namespace flowsim::schema
