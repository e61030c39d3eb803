#pragma once

#include <cstddef>
#include <map>
#include <string_view>
#include <vector>

#include "data/sql/database.hpp"
#include "engines/stream/syntax/tree.hpp"

namespace flowsim::stream {

/// Notices, as SQL runs, the values for which Proton would answer otherwise.
///
/// SqlWriter sends each value that may be one through a function named below. Its first argument
/// is the index of the script's token to blame. It gives SQLite's own answer, so watching changes
/// no result.
class Differences {
 public:
  /// `(token, text, pattern, code of the escape or 0)`, in the place of a LIKE.
  static constexpr std::string_view kLike = "watched_like";
  /// `(token, value)` gives the value, around an operand of `%` and around that of `length`.
  static constexpr std::string_view kRemainder = "watched_for_fraction";
  static constexpr std::string_view kLength = "watched_for_array";

  /// Adds those functions to `database`, which must not run any SQL once this has gone.
  explicit Differences(sql::Database& database);
  Differences(const Differences&) = delete;
  Differences& operator=(const Differences&) = delete;
  ~Differences() = default;

  bool has_news() const { return !news_.empty(); }
  /// A warning for each place where one has shown since this was last called. While it serves one
  /// script, it tells of each place once.
  void report(const Script& script, Diagnostics& warnings);
  /// Forgets those places, as it must before SQL of another script runs.
  void start_script() {
    noticed_.clear();
    news_.clear();
  }

 private:
  enum class Kind { Like, Remainder, Length };
  struct Functions;

  std::map<std::size_t, Kind> news_;
  /// By token.
  std::vector<bool> noticed_;
};

}  // namespace flowsim::stream
