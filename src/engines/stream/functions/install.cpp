#include "engines/stream/functions/install.hpp"

#include <sqlite3.h>

#include <algorithm>
#include <string>

#include "base/assert.hpp"
#include "engines/stream/functions/invocation.hpp"
#include "engines/stream/functions/table.hpp"

namespace flowsim::stream {
namespace {

/// What SQLite holds for a scalar function of ours.
struct InstalledScalar {
  ScalarBody body;
  Random* dice;
};

const InstalledScalar& installed_for(const Invocation& call) {
  return *static_cast<const InstalledScalar*>(sqlite3_user_data(call.context()));
}

void call_scalar(sqlite3_context* context, int count, sqlite3_value** arguments) {
  const Invocation call{context, count, arguments};
  for (std::size_t i = 0; i < call.size(); ++i) {
    if (call.is_null(i)) return;
  }
  if (const Status done = installed_for(call).body(call); !done) call.fail(done.error());
}

void install_scalar(sql::Database& database, std::string_view name, ScalarBody body) {
  const auto functions = all_functions();
  const auto row = std::find_if(functions.begin(), functions.end(),
                                [&](const Function& function) { return function.name == name; });
  ASSERT(row != functions.end() && row->by == Function::By::Flowsim);
  const int flags =
      SQLITE_UTF8 | (row->reads == Function::Reads::Nothing ? SQLITE_DETERMINISTIC : 0);
  const auto add = [&](int count) {
    sqlite3_create_function_v2(database.handle(), std::string{name}.c_str(), count, flags,
                               new InstalledScalar{body, &database.random()}, call_scalar, nullptr,
                               nullptr,
                               [](void* held) { delete static_cast<InstalledScalar*>(held); });
  };
  for_each_count(*row, add);
}

int collate_instants(void* /*unused*/, int left_size, const void* left_bytes, int right_size,
                     const void* right_bytes) {
  const std::string_view left{static_cast<const char*>(left_bytes),
                              static_cast<std::size_t>(left_size)};
  const std::string_view right{static_cast<const char*>(right_bytes),
                               static_cast<std::size_t>(right_size)};
  // Most are bounds, whose text is in order wherever its length is the same.
  const auto is_bound = [](std::string_view text) {
    return text.size() == 24 && text[10] == 'T' && text[19] == '.' && text.back() == 'Z';
  };
  if (is_bound(left) && is_bound(right)) return left.compare(right);
  // A bare number is not taken for a time here, since SQLite also applies a collation to whatever
  // is computed from the value that has it, such as its hour.
  const auto instant_of = [](std::string_view text) {
    const auto written = parse_written_time(text);
    return written ? written->wall - written->offset.value_or(Duration{0}) : Instant::max();
  };
  const Instant first = instant_of(left);
  const Instant second = instant_of(right);
  if (first != second) return first < second ? -1 : 1;
  return first == Instant::max() ? left.compare(right) : 0;
}

}  // namespace

Random& dice_of(const Invocation& call) { return *installed_for(call).dice; }

void for_each_count(const Function& function, FunctionRef<void(int)> visit) {
  const auto& parameters = function.parameters;
  if (!parameters.empty() && parameters.back().count == Parameter::Count::Many) return visit(-1);
  for (std::size_t count = 0; count <= parameters.size(); ++count) {
    if (function.accepts(count)) visit(static_cast<int>(count));
  }
}

Result<std::unique_ptr<sql::Database>> open_database(const sql::Database::Options& options) {
  auto database = TRY(sql::Database::open(options));
  const auto add = [&](std::string_view name, ScalarBody body) {
    install_scalar(*database, name, body);
  };
  list_value_functions(add);
  list_json_functions(add);
  list_time_functions(add);
  install_aggregates(*database);
  sqlite3_create_collation(database->handle(), std::string{kInstantCollation}.c_str(), SQLITE_UTF8,
                           nullptr, collate_instants);
  return database;
}

}  // namespace flowsim::stream
