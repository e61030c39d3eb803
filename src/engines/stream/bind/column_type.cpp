#include "engines/stream/bind/column_type.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "data/doc/json_writer.hpp"
#include "data/doc/stamp.hpp"

namespace flowsim::stream {
namespace {

constexpr std::array<std::pair<ColumnType, std::string_view>, 8> kTypeNames{{
    {ColumnType::Json, "json array map tuple"},
    {ColumnType::String, "string fixed_string text varchar char uuid ipv4 ipv6"},
    {ColumnType::Bytes, "blob"},
    {ColumnType::Integer,
     "int integer bigint smallint tinyint int8 int16 int32 int64 uint uint8 uint16 uint32 uint64"},
    {ColumnType::Float, "float float32 float64 double real decimal numeric"},
    {ColumnType::Boolean, "bool boolean"},
    {ColumnType::DateTime, "datetime datetime64 timestamp"},
    {ColumnType::Date, "date"},
}};

std::optional<double> real_in(doc::Value value) {
  if (value.is(doc::Kind::Boolean)) return value.as_boolean() ? 1 : 0;
  if (value.is_number()) return value.to_double();
  const auto parsed = value.is_string() ? parse_number<double>(value.as_string()) : std::nullopt;
  return parsed && std::isfinite(*parsed) ? parsed : std::nullopt;
}

bool convert_to_integer(doc::Value value, doc::Builder& out) {
  if (value.is(doc::Kind::Integer) || value.is(doc::Kind::Unsigned)) return out.value(value), true;
  auto whole = value.is_string() ? parse_number<std::int64_t>(value.as_string()) : std::nullopt;
  if (const auto real = real_in(value); !whole && real && std::abs(*real) < 0x1p63) {
    whole = static_cast<std::int64_t>(*real);
  }
  if (whole) out.integer(*whole);
  return whole.has_value();
}

bool convert_to_time(doc::Value value, ColumnType type, doc::Builder& out) {
  const auto instant = doc::to_instant(value);
  if (instant)
    out.string(format_bound(*instant).substr(0, type == ColumnType::Date ? 10 : std::string::npos));
  return instant.has_value();
}

}  // namespace

std::optional<ColumnType> column_type_named(std::string_view name) {
  for (const auto& [type, names] : kTypeNames) {
    const auto listed = split(names, ' ');
    if (std::find(listed.begin(), listed.end(), name) != listed.end()) return type;
  }
  return std::nullopt;
}

ValueType value_type_of(ColumnType type) {
  switch (type) {
    case ColumnType::String: return ValueType::String;
    case ColumnType::Integer: return ValueType::Integer;
    case ColumnType::Float: return ValueType::Float;
    case ColumnType::Boolean: return ValueType::Boolean;
    case ColumnType::DateTime: return ValueType::Instant;
    case ColumnType::Date: return ValueType::Date;
    case ColumnType::Json:
    case ColumnType::Bytes: break;
  }
  return ValueType::Unknown;
}

bool convert(doc::Value value, ColumnType type, doc::Builder& out) {
  switch (value.is_null() ? ColumnType::Json : type) {
    case ColumnType::Json: return out.value(value), true;
    case ColumnType::String:
    case ColumnType::Bytes:
      return value.is_string() ? out.value(value) : out.string(doc::to_json(value)), true;
    case ColumnType::Integer: return convert_to_integer(value, out);
    case ColumnType::DateTime:
    case ColumnType::Date: return convert_to_time(value, type, out);
    case ColumnType::Float:
    case ColumnType::Boolean: break;
  }
  const auto real = real_in(value);
  if (real) type == ColumnType::Float ? out.real(*real) : out.boolean(*real != 0);
  return real.has_value();
}

std::optional<Instant> parse_instant_in(const Zone& zone, std::string_view text) {
  const auto written = parse_written_time(text);
  return written && !written->offset ? zone.first_reaching(written->wall) : parse_instant(text);
}

std::string format_bound(Instant instant) {
  return format_instant(instant, unix_micros(instant) % 1000 == 0 ? 3 : 6);
}

}  // namespace flowsim::stream
