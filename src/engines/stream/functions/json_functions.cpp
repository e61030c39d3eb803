// The functions that read JSON and arrays.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/text.hpp"
#include "data/doc/json_parser.hpp"
#include "data/doc/json_writer.hpp"
#include "data/doc/order.hpp"
#include "engines/stream/bind/column_type.hpp"
#include "engines/stream/functions/invocation.hpp"

namespace flowsim::stream {
namespace {

/// The first argument as JSON, valid until the next call. Absent if it is not JSON.
doc::Value json_argument(const Invocation& call) {
  static thread_local doc::JsonParser parser;
  static thread_local doc::Builder parsed;
  return parser.parse(call.text(0), parsed) ? doc::Value{} : parsed.view();
}

/// What the other arguments name within the first, each a level deeper. As in Proton, text that is
/// not JSON is no error: it just has no properties.
doc::Value named_property(const Invocation& call) {
  doc::Value found = json_argument(call);
  for (std::size_t i = 1; i < call.size(); ++i) found = found.find(call.text(i));
  return found;
}

Result<doc::Value> array_argument(const Invocation& call) {
  if (const doc::Value array = json_argument(call); array.is_array()) return array;
  return error("sql-error", {}, fmt::format("`{}` is not an array", abbreviate(call.text(0))));
}

/// Counts from 1, or back from -1.
Status array_item(const Invocation& call) {
  const doc::Value array = TRY(array_argument(call));
  const auto size = static_cast<double>(array.size());
  const double position = std::trunc(call.real(1));
  const double index = position < 0 ? size + position : position - 1;
  if (index >= 0 && index < size) call.give(array.item(static_cast<std::size_t>(index)));
  return {};
}

Status index_of(const Invocation& call) {
  const doc::Value array = TRY(array_argument(call));
  const doc::Value wanted = call.value(1);
  std::size_t index = 0;
  while (index < array.size() && !doc::equal(array.item(index), wanted)) ++index;
  call.give_integer(index < array.size() ? static_cast<std::int64_t>(index) + 1 : 0);
  return {};
}

void give_as_text(const Invocation& call, doc::Value found) {
  if (!found) return call.give_text("");
  call.give_text(found.is_string() ? found.as_string() : doc::to_json(found));
}

Status json_path_text(const Invocation& call) {
  give_as_text(call, named_property(call));
  return {};
}

Status json_extract_string(const Invocation& call) {
  const doc::Value found = named_property(call);
  give_as_text(call, found.is_null() ? doc::Value{} : found);
  return {};
}

/// Gives that type's zero for a property that is missing, or that cannot be of the type.
template <ColumnType Wanted>
Status json_extract_as(const Invocation& call) {
  static thread_local doc::Builder converted;
  converted.clear();
  const doc::Value found = named_property(call);
  if (found && !found.is_null() && convert(found, Wanted, converted)) {
    call.give(converted.view());
  } else {
    Wanted == ColumnType::Float ? call.give_real(0) : call.give_integer(0);
  }
  return {};
}

Status json_extract_array(const Invocation& call) {
  const doc::Value found = named_property(call);
  doc::Builder texts;
  texts.begin_array();
  if (found.is_array()) {
    for (const doc::Value item : found.items()) texts.string(doc::to_json(item));
  }
  texts.end();
  call.give(texts.view());
  return {};
}

Status json_extract_keys(const Invocation& call) {
  const doc::Value found = named_property(call);
  std::vector<std::string_view> names;
  if (found.is_object()) {
    for (const doc::Member member : found.members()) names.push_back(member.name);
  }
  // Members are listed by name, but lie in the order in which they were written.
  std::sort(names.begin(), names.end(),
            [](std::string_view a, std::string_view b) { return a.data() < b.data(); });
  doc::Builder keys;
  keys.begin_array();
  for (const std::string_view name : names) keys.string(name);
  keys.end();
  call.give(keys.view());
  return {};
}

}  // namespace

void list_json_functions(AddScalar add) {
  add("array_item", array_item);
  add("index_of", index_of);
  add("json_path_text", json_path_text);
  add("json_extract_string", json_extract_string);
  add("json_extract_int", json_extract_as<ColumnType::Integer>);
  add("json_extract_float", json_extract_as<ColumnType::Float>);
  add("json_extract_bool", json_extract_as<ColumnType::Boolean>);
  add("json_extract_array", json_extract_array);
  add("json_extract_keys", json_extract_keys);
}

}  // namespace flowsim::stream
