#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/time.hpp"
#include "base/zone.hpp"
#include "data/doc/builder.hpp"
#include "engines/stream/functions/table.hpp"

namespace flowsim::stream {

/// What the many type names come down to. Widths are not kept: every number has 64 bits.
enum class ColumnType { Json, String, Bytes, Integer, Float, Boolean, DateTime, Date };

/// `name` is in lower case.
std::optional<ColumnType> column_type_named(std::string_view name);

ValueType value_type_of(ColumnType type);

/// Packs `value` as that type. False, with nothing packed, if it cannot be one.
bool convert(doc::Value value, ColumnType type, doc::Builder& out);

/// As `parse_instant`, but a time that has no offset is in `zone`.
std::optional<Instant> parse_instant_in(const Zone& zone, std::string_view text);

/// How stream SQL writes an instant: `2024-06-01T10:00:00.000Z`, with six digits if it needs them.
std::string format_bound(Instant instant);

}  // namespace flowsim::stream
