#pragma once

#include <string>
#include <string_view>

#include "data/schema/types.hpp"

namespace flowsim::stream::lower {

/// One value, as SQL that Flow can run.
struct Scalar {
  static constexpr schema::Types kNested = schema::Types::kArray | schema::Types::kObject;

  /// It is safe as the operand of any operator.
  std::string sql;
  /// What it may be in a document. To SQLite a boolean is 0 or 1, and an array or an object is
  /// text.
  schema::Types types = schema::Types::kAny;
  /// If it is known to spell an instant, SQL for the microseconds since 1970.
  std::string micros;

  /// Whether it is null or one of `allowed`.
  bool is_only(schema::Types allowed) const {
    return (types - schema::Types::kNull - allowed).empty();
  }
  bool may_be_null() const { return types.overlaps(schema::Types::kNull); }
  /// As an argument of `json_object` or `json_array`, which gives it back its type.
  std::string as_json() const;
  /// The same value, once it has been put in a column of that name.
  Scalar stored_in(const std::string& column) const;
};

/// `sql` without the parentheses around it, for a place that needs none.
std::string unwrapped(std::string_view sql);

/// A sentence for the comment above `micros_of_text`.
constexpr std::string_view kWhyTimeIsTakenApart =
    "SQLite would round the time to milliseconds, so it is read in parts: the minute, the second, "
    "the offset and the fraction.";

/// The microseconds since 1970 of `text`, which is RFC 3339.
std::string micros_of_text(std::string_view text);
/// The reverse, spelt as a window's bounds are. It is shorter if `micros` is whole seconds.
std::string text_of_micros(std::string_view micros, bool is_whole_seconds);

}  // namespace flowsim::stream::lower
