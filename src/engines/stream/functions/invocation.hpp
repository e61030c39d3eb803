#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/function_ref.hpp"
#include "base/random.hpp"
#include "base/result.hpp"
#include "base/time.hpp"
#include "data/doc/builder.hpp"
#include "data/sql/database.hpp"
#include "engines/stream/functions/table.hpp"

struct sqlite3_context;
struct sqlite3_value;

namespace flowsim::stream {

/// One call of a function of ours by SQLite, in terms of our own values. An array travels as JSON
/// text.
class Invocation {
 public:
  Invocation(sqlite3_context* context, int count, sqlite3_value** arguments)
      : context_{context}, arguments_{arguments, static_cast<std::size_t>(count)} {}

  sqlite3_context* context() const { return context_; }
  std::size_t size() const { return arguments_.size(); }
  sqlite3_value* argument(std::size_t i) const { return arguments_[i]; }
  bool is_null(std::size_t i) const;
  double real(std::size_t i) const;
  std::string_view text(std::size_t i) const;
  /// A number, a string or null. Valid until the next call of this on any Invocation.
  doc::Value value(std::size_t i) const;
  Result<Instant> instant(std::size_t i) const;

  /// What `make` gives for the argument at `i`. While that is constant, SQLite keeps it from row to
  /// row.
  template <typename Made, typename Make>
  Result<Made> cached(std::size_t i, const Make& make) const {
    if (const void* kept = find_kept(i)) return *static_cast<const Made*>(kept);
    Made made = TRY(make());
    keep(i, new Made{made}, [](void* kept) { delete static_cast<Made*>(kept); });
    return made;
  }

  void give_integer(std::int64_t number) const;
  void give_real(double number) const;
  void give_text(std::string_view bytes) const;
  void give(doc::Value result) const;
  void fail(const Diagnostic& fault) const;

 private:
  const void* find_kept(std::size_t i) const;
  void keep(std::size_t i, void* made, void (*destroy)(void*)) const;

  sqlite3_context* context_;
  std::span<sqlite3_value*> arguments_;
};

/// Computes a scalar function. It is not called if any argument is NULL: the result is then NULL.
using ScalarBody = Status (*)(const Invocation&);
/// Adds the function of that name in the table, whose row says how many arguments it takes.
using AddScalar = FunctionRef<void(std::string_view name, ScalarBody body)>;

// In value_functions.cpp, json_functions.cpp, time_functions.cpp and aggregates.cpp.
void list_value_functions(AddScalar add);
void list_json_functions(AddScalar add);
void list_time_functions(AddScalar add);
void install_aggregates(sql::Database& database);

/// Visits each number of arguments that SQLite is to allow a function, with -1 for any.
void for_each_count(const Function& function, FunctionRef<void(int)> visit);
/// The seeded randomness of the database that a scalar function was called in.
Random& dice_of(const Invocation& call);

}  // namespace flowsim::stream
