#include "engines/stream/functions/invocation.hpp"

#include <sqlite3.h>

#include <cmath>

#include "data/doc/json_writer.hpp"
#include "data/doc/stamp.hpp"

namespace flowsim::stream {

bool Invocation::is_null(std::size_t i) const {
  return sqlite3_value_type(arguments_[i]) == SQLITE_NULL;
}

double Invocation::real(std::size_t i) const { return sqlite3_value_double(arguments_[i]); }

std::string_view Invocation::text(std::size_t i) const {
  const auto* bytes = reinterpret_cast<const char*>(sqlite3_value_text(arguments_[i]));
  return {bytes, static_cast<std::size_t>(sqlite3_value_bytes(arguments_[i]))};
}

doc::Value Invocation::value(std::size_t i) const {
  static thread_local doc::Builder packed;
  packed.clear();
  const int type = sqlite3_value_type(arguments_[i]);
  if (type == SQLITE_INTEGER) {
    packed.integer(sqlite3_value_int64(arguments_[i]));
  } else if (type == SQLITE_FLOAT && std::isfinite(real(i))) {
    packed.real(real(i));
  } else {
    type == SQLITE_NULL ? packed.null() : packed.string(text(i));
  }
  return packed.view();
}

Result<Instant> Invocation::instant(std::size_t i) const {
  if (const auto read = doc::to_instant(value(i))) return *read;
  return bad_instant({}, text(i));
}

const void* Invocation::find_kept(std::size_t i) const {
  return sqlite3_get_auxdata(context_, static_cast<int>(i));
}

void Invocation::keep(std::size_t i, void* made, void (*destroy)(void*)) const {
  sqlite3_set_auxdata(context_, static_cast<int>(i), made, destroy);
}

void Invocation::give_integer(std::int64_t number) const { sqlite3_result_int64(context_, number); }

void Invocation::give_real(double number) const { sqlite3_result_double(context_, number); }

void Invocation::give_text(std::string_view bytes) const {
  // SQLite takes a null pointer for NULL, and an empty view may have one.
  sqlite3_result_text64(context_, bytes.empty() ? "" : bytes.data(), bytes.size(), SQLITE_TRANSIENT,
                        SQLITE_UTF8);
}

void Invocation::give(doc::Value result) const {
  if (result.is(doc::Kind::Boolean)) return give_integer(result.as_boolean() ? 1 : 0);
  if (result.is(doc::Kind::Integer)) return give_integer(result.as_integer());
  if (result.is_number()) return give_real(result.to_double());
  if (result.is_string()) return give_text(result.as_string());
  if (!result.is_null()) give_text(doc::to_json(result));
}

void Invocation::fail(const Diagnostic& fault) const {
  sqlite3_result_error(context_, fault.message.c_str(), -1);
}

}  // namespace flowsim::stream
