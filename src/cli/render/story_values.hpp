#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "data/doc/value.hpp"
#include "data/sql/row_change.hpp"
#include "jobs/preview/explain/record.hpp"

/// How a story spells documents, rows and state. The text has yet to be made printable.
namespace flowsim::cli {

/// As JSON, without Flow's UUID, and cut short at about `longest` bytes.
std::string shown_document(doc::Value document, std::size_t longest = 10'000);

/// Such as `updated stock: kilos 9 -> 7, silo "east"`, with the columns that changed first.
std::string shown_row_change(const sql::RowChange& change);

/// A few lines.
std::vector<std::string> shown_state_change(const explain::StateChange& change);

}  // namespace flowsim::cli
