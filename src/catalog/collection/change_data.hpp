#pragma once

#include "data/doc/value.hpp"

/// A capture of a database sends each change to a row as one more document, and says in `_meta/op`
/// what kind of change it is.
namespace flowsim::collection {

enum class Change { Unmarked, Create, Update, Delete };

/// Any mark but `u` and `d` counts as a row's creation, as `c` is.
inline Change change_of(doc::Value document) {
  const doc::Value op = document.find("_meta").find("op");
  if (!op.is_string()) return Change::Unmarked;
  if (op.as_string() == "d") return Change::Delete;
  return op.as_string() == "u" ? Change::Update : Change::Create;
}

}  // namespace flowsim::collection
