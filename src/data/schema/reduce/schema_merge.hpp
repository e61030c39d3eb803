#pragma once

#include "base/result.hpp"
#include "data/doc/document.hpp"

namespace flowsim::schema {

/// The `jsonSchemaMerge` strategy: a schema for the union of two schemas' shapes. An absent `left`
/// is the schema `false`. A failure has only a message.
Result<doc::Document> unite_schemas(doc::Value left, doc::Value right);

}  // namespace flowsim::schema
