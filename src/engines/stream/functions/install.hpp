#pragma once

#include <memory>
#include <string_view>

#include "data/sql/database.hpp"

namespace flowsim::stream {

/// A collation that orders written times as instants. Any other text comes after them.
constexpr std::string_view kInstantCollation = "instant";
/// A function of a value and a ValueType's number. It gives the value, marked so that an aggregate
/// of ours can tell a boolean from 1, or a string from the array that it spells.
constexpr std::string_view kTypeMarker = "marked_as";

/// A database that also has what the translations in table.hpp call.
Result<std::unique_ptr<sql::Database>> open_database(const sql::Database::Options& options);

}  // namespace flowsim::stream
