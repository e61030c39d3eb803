#include "data/sql/functions.hpp"

#include <sqlite3.h>

#include <algorithm>
#include <string>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "data/sql/global.hpp"

namespace flowsim::sql {
namespace {

using Arguments = sqlite3_value**;

bool is_null_value(sqlite3_value* value) { return sqlite3_value_type(value) == SQLITE_NULL; }

std::string_view text_of_value(sqlite3_value* value) {
  const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(value));
  return text ? std::string_view{text, static_cast<std::size_t>(sqlite3_value_bytes(value))} : "";
}

void append_to(sqlite3_str* text, std::string_view more) {
  sqlite3_str_append(text, more.data(), static_cast<int>(more.size()));
}

/// Frees `text`, which SQLite has been holding to its limits on length and memory.
void return_text(sqlite3_context* context, sqlite3_str* text) {
  if (const int fault = sqlite3_str_errcode(text); fault != SQLITE_OK) {
    sqlite3_result_error_code(context, fault);
  } else {
    const char* bytes = sqlite3_str_value(text);
    sqlite3_result_text(context, bytes ? bytes : "", sqlite3_str_length(text), SQLITE_TRANSIENT);
  }
  sqlite3_free(sqlite3_str_finish(text));
}

Random& random_of(sqlite3_context* context) {
  return *static_cast<Random*>(sqlite3_user_data(context));
}

void seeded_random(sqlite3_context* context, int, Arguments) {
  const auto drawn = static_cast<sqlite3_int64>(random_of(context).next());
  // As in SQLite, abs() of the result cannot overflow.
  sqlite3_result_int64(context, std::max<sqlite3_int64>(drawn, -INT64_MAX));
}

void seeded_blob(sqlite3_context* context, int, Arguments arguments) {
  const auto size = std::max<sqlite3_int64>(sqlite3_value_int64(arguments[0]), 1);
  if (size > sqlite3_limit(sqlite3_context_db_handle(context), SQLITE_LIMIT_LENGTH, -1)) {
    return sqlite3_result_error_toobig(context);
  }
  auto* bytes = static_cast<unsigned char*>(sqlite3_malloc64(size));
  if (!bytes) return sqlite3_result_error_nomem(context);
  std::generate_n(bytes, size,
                  [&] { return static_cast<unsigned char>(random_of(context).next()); });
  sqlite3_result_blob64(context, bytes, size, sqlite3_free);
}

void join_values(sqlite3_context* context, int count, Arguments parts, std::string_view separator) {
  sqlite3_str* joined = sqlite3_str_new(sqlite3_context_db_handle(context));
  std::string_view gap = "";  // NOLINT(readability-redundant-string-init): SQLite wants no null.
  for (int i = 0; i < count; ++i) {
    if (is_null_value(parts[i])) continue;
    append_to(joined, gap);
    gap = separator;
    append_to(joined, text_of_value(parts[i]));
  }
  return_text(context, joined);
}

void concat(sqlite3_context* context, int count, Arguments arguments) {
  if (count < 1) return sqlite3_result_error(context, "concat() needs an argument", -1);
  join_values(context, count, arguments, "");
}

void concat_ws(sqlite3_context* context, int count, Arguments arguments) {
  if (count < 2) return sqlite3_result_error(context, "concat_ws() needs two arguments", -1);
  if (is_null_value(arguments[0])) return;
  join_values(context, count - 1, arguments + 1, text_of_value(arguments[0]));
}

void unhex(sqlite3_context* context, int count, Arguments arguments) {
  if (std::any_of(arguments, arguments + count, is_null_value)) return;
  const std::string_view digits = text_of_value(arguments[0]);
  const std::string_view ignored = count > 1 ? text_of_value(arguments[1]) : "";
  std::string bytes;
  for (std::size_t at = 0; at < digits.size(); ++at) {
    const int high = hex_digit_value(digits[at]);
    if (high < 0 && contains(ignored, digits.substr(at, 1))) continue;
    ++at;
    const int low = at < digits.size() ? hex_digit_value(digits[at]) : -1;
    if (high < 0 || low < 0) return;
    bytes += static_cast<char>(high * 16 + low);
  }
  sqlite3_result_blob64(context, bytes.data(), bytes.size(), SQLITE_TRANSIENT);
}

void octet_length(sqlite3_context* context, int, Arguments arguments) {
  if (!is_null_value(arguments[0])) sqlite3_result_int(context, sqlite3_value_bytes(arguments[0]));
}

/// The rows in string_agg's frame. As a window function it must also drop rows from the front, so
/// it keeps them apart, and joins those from `first` on when it is asked for a value.
struct Concatenation {
  /// Each row's separator and value.
  std::vector<std::pair<std::string, std::string>> rows;
  std::size_t first = 0;

  /// SQLite gives each aggregation zeroed memory, which holds a pointer to its Concatenation.
  static Concatenation*& of(sqlite3_context* context) {
    static thread_local Concatenation* none = nullptr;
    void* slot = sqlite3_aggregate_context(context, sizeof(void*));
    return slot ? *static_cast<Concatenation**>(slot) : none;
  }
  static void add(sqlite3_context* context, int, Arguments arguments) {
    if (is_null_value(arguments[0])) return;
    if (!of(context)) of(context) = new Concatenation;
    of(context)->rows.emplace_back(text_of_value(arguments[1]), text_of_value(arguments[0]));
  }
  static void remove(sqlite3_context* context, int, Arguments arguments) {
    if (!is_null_value(arguments[0])) ++of(context)->first;
  }
  static void value(sqlite3_context* context) {
    const Concatenation* frame = of(context);
    if (!frame || frame->first == frame->rows.size()) return;
    sqlite3_str* joined = sqlite3_str_new(sqlite3_context_db_handle(context));
    for (std::size_t i = frame->first; i < frame->rows.size(); ++i) {
      if (i > frame->first) append_to(joined, frame->rows[i].first);
      append_to(joined, frame->rows[i].second);
    }
    return_text(context, joined);
  }
  static void finish(sqlite3_context* context) {
    value(context);
    delete std::exchange(of(context), nullptr);
  }
};

}  // namespace

void install_seeded_functions(sqlite3* connection, Random& random) {
  constexpr int kFlags = SQLITE_UTF8 | SQLITE_INNOCUOUS;
  sqlite3_create_function(connection, "random", 0, kFlags, &random, seeded_random, {}, {});
  sqlite3_create_function(connection, "randomblob", 1, kFlags, &random, seeded_blob, {}, {});
}

void install_newer_functions(sqlite3* connection) {
  constexpr int kFlags = SQLITE_UTF8 | SQLITE_INNOCUOUS | SQLITE_DETERMINISTIC;
  const auto supply = [&](int since, const char* name, int count, auto* function) {
    if (library_version_number() >= since) return;
    sqlite3_create_function(connection, name, count, kFlags, nullptr, function, {}, {});
  };
  supply(3'041'000, "unhex", 1, unhex);
  supply(3'041'000, "unhex", 2, unhex);
  supply(3'043'000, "octet_length", 1, octet_length);
  supply(3'044'000, "concat", -1, concat);
  supply(3'044'000, "concat_ws", -1, concat_ws);
  if (library_version_number() < 3'044'000) {
    sqlite3_create_window_function(connection, "string_agg", 2, kFlags, nullptr, Concatenation::add,
                                   Concatenation::finish, Concatenation::value,
                                   Concatenation::remove, nullptr);
  }
}

}  // namespace flowsim::sql
