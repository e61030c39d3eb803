// Conversions and random numbers.

#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "data/doc/json_writer.hpp"
#include "engines/stream/bind/column_type.hpp"
#include "engines/stream/functions/invocation.hpp"

namespace flowsim::stream {
namespace {

template <ColumnType Wanted>
Status to_number(const Invocation& call) {
  static thread_local doc::Builder number;
  number.clear();
  if (!convert(call.value(0), Wanted, number)) {
    return error("sql-error", {},
                 fmt::format("{} cannot be read as {}", doc::to_brief_json(call.value(0)),
                             Wanted == ColumnType::Integer ? "an integer" : "a number"));
  }
  call.give(number.view());
  return {};
}

Status rand32(const Invocation& call) {
  call.give_integer(static_cast<std::int64_t>(dice_of(call).next() >> 32));
  return {};
}

/// By the Box-Muller transform.
Status rand_normal(const Invocation& call) {
  const auto uniform = [&] {
    return static_cast<double>((dice_of(call).next() >> 11) + 1) * 0x1p-53;
  };
  const double radius = std::sqrt(-2 * std::log(uniform()));
  const double deviate = radius * std::cos(2 * std::numbers::pi * uniform());
  call.give_real(call.real(0) + call.real(1) * deviate);
  return {};
}

}  // namespace

void list_value_functions(AddScalar add) {
  add("to_int", to_number<ColumnType::Integer>);
  add("to_float", to_number<ColumnType::Float>);
  add("rand", rand32);
  add("rand_normal", rand_normal);
}

}  // namespace flowsim::stream
