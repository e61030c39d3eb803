#pragma once

#include <string_view>

/// The declared types of loaded columns. SQLite converts no value in a column whose type says
/// BLOB, and reports the type of a result that is just such a column, through any subquery. So a
/// plain column keeps its JSON type, as it does in a windowed query.
namespace flowsim::stream {

constexpr std::string_view kAnyType = "BLOB";
constexpr std::string_view kBooleanType = "BLOB_OF_BOOLEANS";
constexpr std::string_view kStringType = "BLOB_OF_STRINGS";
/// The one column of a table that would otherwise have none. It is left out of results.
constexpr std::string_view kFillerType = "BLOB_OF_NOTHING";

}  // namespace flowsim::stream
