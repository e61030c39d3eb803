#include "engines/stream/bind/differences.hpp"

#include <sqlite3.h>

#include <cmath>
#include <string>

#include "data/doc/json_parser.hpp"
#include "engines/stream/bind/dialect.hpp"
#include "engines/stream/functions/invocation.hpp"

namespace flowsim::stream {
namespace {

/// The GLOB pattern that matches what a LIKE pattern would if it minded case.
std::string as_glob(std::string_view pattern, char escape) {
  std::string glob;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    const bool is_escaped = pattern[i] == escape && i + 1 < pattern.size();
    const char next = pattern[is_escaped ? ++i : i];
    if (!is_escaped && (next == '%' || next == '_')) {
      glob += next == '%' ? '*' : '?';
    } else if (next == '*' || next == '?' || next == '[') {
      glob += {'[', next, ']'};
    } else {
      glob += next;
    }
  }
  return glob;
}

bool is_array_text(std::string_view text) {
  return text.starts_with('[') && text.ends_with(']') && doc::parse_json(text);
}

}  // namespace

struct Differences::Functions {
  /// Asks whether the call `differs`, unless its place is known to.
  template <typename Test>
  static void notice(const Invocation& call, Kind kind, const Test& differs) {
    Differences& owner = *static_cast<Differences*>(sqlite3_user_data(call.context()));
    const auto token = static_cast<std::size_t>(sqlite3_value_int64(call.argument(0)));
    if (token >= owner.noticed_.size()) owner.noticed_.resize(token + 1);
    if (owner.noticed_[token] || !differs()) return;
    owner.noticed_[token] = true;
    owner.news_[token] = kind;
  }

  static void like(sqlite3_context* context, int count, sqlite3_value** arguments) {
    const Invocation call{context, count, arguments};
    if (call.is_null(1) || call.is_null(2)) return;
    // SQLite ends the text of a value with a NUL.
    const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(arguments[1]));
    const auto* pattern = reinterpret_cast<const char*>(sqlite3_value_text(arguments[2]));
    if (sqlite3_value_bytes(arguments[2]) >
        sqlite3_limit(sqlite3_context_db_handle(context), SQLITE_LIMIT_LIKE_PATTERN_LENGTH, -1)) {
      return sqlite3_result_error(context, "LIKE or GLOB pattern too complex", -1);
    }
    const int escape = sqlite3_value_int(arguments[3]);
    const bool matches = sqlite3_strlike(pattern, text, static_cast<unsigned>(escape)) == 0;
    call.give_integer(matches ? 1 : 0);
    if (!matches) return;
    notice(call, Kind::Like, [&] {
      return sqlite3_strglob(as_glob(pattern, static_cast<char>(escape)).c_str(), text) != 0;
    });
  }

  static void remainder(sqlite3_context* context, int count, sqlite3_value** arguments) {
    const Invocation call{context, count, arguments};
    sqlite3_result_value(context, arguments[1]);
    if (sqlite3_value_type(arguments[1]) == SQLITE_INTEGER) return;
    notice(call, Kind::Remainder, [&] { return call.real(1) != std::trunc(call.real(1)); });
  }

  static void length(sqlite3_context* context, int count, sqlite3_value** arguments) {
    const Invocation call{context, count, arguments};
    sqlite3_result_value(context, arguments[1]);
    if (sqlite3_value_type(arguments[1]) != SQLITE_TEXT) return;
    notice(call, Kind::Length, [&] { return is_array_text(call.text(1)); });
  }
};

Differences::Differences(sql::Database& database) {
  const auto add = [&](std::string_view name, int count, auto* function) {
    sqlite3_create_function(database.handle(), std::string{name}.c_str(), count,
                            SQLITE_UTF8 | SQLITE_DETERMINISTIC, this, function, nullptr, nullptr);
  };
  add(kLike, 4, Functions::like);
  add(kRemainder, 2, Functions::remainder);
  add(kLength, 2, Functions::length);
}

void Differences::report(const Script& script, Diagnostics& warnings) {
  for (const auto& [token, kind] : news_) {
    const Location where = script.locate(token);
    if (kind == Kind::Like) {
      warnings.add(
          dialect_differs(where, "this LIKE matched only by ignoring case, which Proton's does not",
                          "to mind case, use GLOB; to ignore it in both, compare lower(…) with a "
                          "lower-case pattern"));
    } else if (kind == Kind::Remainder) {
      warnings.add(dialect_differs(where, "% cut off a fraction, which Proton's keeps",
                                   "write mod(a, b) to keep it, or to_int(…) to cut it off"));
    } else {
      warnings.add(length_differs(where));
    }
  }
  news_.clear();
}

}  // namespace flowsim::stream
