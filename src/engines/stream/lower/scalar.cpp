#include "engines/stream/lower/scalar.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "data/sql/tokenizer.hpp"
#include "engines/stream/lower/layout.hpp"

namespace flowsim::stream::lower {

std::string Scalar::as_json() const {
  using schema::Types;
  std::string bare = unwrapped(sql);
  if (types.overlaps(Types::kBoolean) && is_only(Types::kBoolean)) {
    return may_be_null()
               ? fmt::format("json(CASE {} WHEN 1 THEN 'true' WHEN 0 THEN 'false' END)", sql)
               : fmt::format("json(iif({}, 'true', 'false'))", bare);
  }
  if (!types.overlaps(kNested)) return bare;
  if (is_only(kNested)) return fmt::format("json({})", bare);
  // As in a query, computed text that spells an array or an object becomes one. Joining text to
  // nothing makes SQLite forget that it came from a JSON function.
  return fill(R"(
json(CASE WHEN typeof(${it}) <> 'text' THEN json_quote(${it})
          WHEN ${it} GLOB '[[{]*[]}]' AND json_valid(${it}) THEN ${it}
          ELSE json_quote(${it} || '') END))",
              {{"it", sql}});
}

Scalar Scalar::stored_in(const std::string& column) const {
  return {column, types, micros.empty() ? "" : micros_of_text(column)};
}

std::string unwrapped(std::string_view sql) {
  const auto tokens = sql::tokenize(sql);
  if (tokens.size() < 3 || !tokens.front().is("(") || tokens[1].is_any_of({"SELECT", "WITH"}))
    return std::string{sql};
  int depth = 0;
  for (const sql::Token& token : tokens) {
    if (token.is("(")) ++depth;
    if (token.is(")") && --depth == 0 && &token != &tokens.back()) return std::string{sql};
  }
  // Its later lines move left with the first.
  return replace_all(sql.substr(1, sql.size() - 2), "\n ", "\n");
}

// SQLite's own reading would round to milliseconds, and gives NULL for a leap second, a lower-case
// `t` or an offset beyond 14 hours, all of which a schema's `date-time` lets through.
std::string micros_of_text(std::string_view text) {
  return fill(R"(
(1000000 * (unixepoch(upper(substr(${it}, 1, 16))) + substr(${it}, 18, 2)
            - CASE substr(${it}, -6, 1) WHEN '+' THEN 60 WHEN '-' THEN -60 ELSE 0 END
              * (CAST(substr(${it}, -5, 2) AS INT) * 60 + CAST(substr(${it}, -2) AS INT)))
 + CAST(round(1e6 * CAST('0' || substr(${it}, 20, 7) AS REAL)) AS INT)))",
              {{"it", text}});
}

std::string text_of_micros(std::string_view micros, bool is_whole_seconds) {
  if (is_whole_seconds) {
    return fill("strftime('%Y-%m-%dT%H:%M:%fZ', ${it} / 1000000, 'unixepoch')", {{"it", micros}});
  }
  // `/` and `%` cut toward zero, which is upward before 1970.
  return fill(R"(
(strftime('%Y-%m-%dT%H:%M:%S', ${it} / 1000000 - (${it} % 1000000 < 0), 'unixepoch')
 || replace(printf('.%06dZ', (${it} % 1000000 + 1000000) % 1000000), '000Z', 'Z')))",
              {{"it", micros}});
}

}  // namespace flowsim::stream::lower
