// Our aggregates, for SELECTs over tables. They use the accumulators that windows do, so a call
// means the same with a window and without.

#include <fmt/core.h>
#include <sqlite3.h>

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "base/assert.hpp"
#include "data/doc/json_parser.hpp"
#include "engines/stream/functions/install.hpp"
#include "engines/stream/functions/invocation.hpp"
#include "engines/stream/window/aggregate.hpp"

namespace flowsim::stream {
namespace {

/// SQLITE_RESULT_SUBTYPE, which newer libraries ask for and older headers lack.
constexpr int kSetsSubtype = 0x001000000;

void mark_type(sqlite3_context* context, int /*count*/, sqlite3_value** arguments) {
  sqlite3_result_value(context, arguments[0]);
  sqlite3_result_subtype(context, static_cast<unsigned>(sqlite3_value_int(arguments[1])));
}

/// The subtype that SQLite's JSON functions set is far beyond any ValueType.
bool is_marked_as(const Invocation& call, std::size_t i, ValueType type) {
  return sqlite3_value_subtype(call.argument(i)) == static_cast<unsigned>(type);
}

/// Packs an argument as a window would have been given it.
void pack_argument(const Invocation& call, std::size_t i, doc::Builder& out) {
  static thread_local doc::JsonParser parser;
  static thread_local doc::Builder nested;
  const doc::Value value = call.value(i);
  if (value.is_number() && is_marked_as(call, i, ValueType::Boolean))
    return out.boolean(value.to_double() != 0);
  const std::string_view text = value.is_string() ? value.as_string() : "";
  const bool is_nested = (text.starts_with('[') || text.starts_with('{')) &&
                         !is_marked_as(call, i, ValueType::String) && !parser.parse(text, nested);
  out.value(is_nested ? nested.view() : value);
}

/// One group's aggregate, while SQLite steps through its rows.
class Folding {
 public:
  /// The first row says what the constants are, and whether it is instants that are compared.
  static Result<std::unique_ptr<Folding>> start(const Function& function, const Invocation& call) {
    std::vector<Argument> arguments(call.size());
    for (std::size_t i = 0; i < call.size(); ++i) {
      for (const ValueType time : {ValueType::Instant, ValueType::WrittenTime}) {
        if (is_marked_as(call, i, time)) arguments[i].type = time;
      }
      if (function.takes(i, call.size()) == Takes::Constant) arguments[i].literal = call.text(i);
    }
    const Aggregate aggregate = TRY(window_aggregate(function, arguments, false, false));
    return std::make_unique<Folding>(aggregate, std::move(arguments));
  }

  Folding(const Aggregate& aggregate, std::vector<Argument> first)
      : first_{std::move(first)}, aggregate_{aggregate}, accumulator_{aggregate_} {}
  Folding(const Folding&) = delete;
  Folding& operator=(const Folding&) = delete;

  Status add(const Function& function, const Invocation& call) {
    static thread_local doc::Builder packed;
    static thread_local std::vector<doc::Value> values;
    packed.clear();
    packed.begin_array();
    for (std::size_t i = 0; i < call.size(); ++i) {
      if (!first_[i].literal) {
        pack_argument(call, i, packed);
      } else if (*first_[i].literal != call.text(i)) {
        return error("sql-error", {},
                     fmt::format("the `{}` of {} must be the same in every row",
                                 function.parameter(i, call.size()).name, function.signature()));
      }
    }
    packed.end();
    values.clear();
    for (const doc::Value value : packed.view().items()) values.push_back(value);
    memory_.release_all();
    TRY(accumulator_.add(values, rows_++));
    return memory_.charge(accumulator_.footprint());
  }

  const Accumulator& accumulator() const { return accumulator_; }

 private:
  std::vector<Argument> first_;
  Aggregate aggregate_;
  Accumulator accumulator_;
  std::uint64_t rows_ = 0;
  MemoryAccount memory_;
};

const Function& function_of(sqlite3_context* context) {
  return *static_cast<const Function*>(sqlite3_user_data(context));
}

Status fold_row(const Invocation& call, Folding*& folding) {
  const Function& function = function_of(call.context());
  if (folding == nullptr) folding = TRY(Folding::start(function, call)).release();
  return folding->add(function, call);
}

void fold_step(sqlite3_context* context, int count, sqlite3_value** arguments) {
  auto** slot = static_cast<Folding**>(sqlite3_aggregate_context(context, sizeof(void*)));
  if (slot == nullptr) return sqlite3_result_error_nomem(context);
  const Invocation call{context, count, arguments};
  const Status added = fold_row(call, *slot);
  if (added) return;
  if (added.error().code == "memory-limit") return sqlite3_result_error_nomem(context);
  call.fail(added.error());
}

void fold_end(sqlite3_context* context) {
  auto** slot = static_cast<Folding**>(sqlite3_aggregate_context(context, 0));
  const std::unique_ptr<Folding> folding{slot != nullptr ? *slot : nullptr};
  doc::Builder result;
  if (folding) {
    folding->accumulator().result(result);
  } else {
    const Aggregate of_no_rows{*function_of(context).in_window};
    Accumulator{of_no_rows}.result(result);
  }
  Invocation{context, 0, nullptr}.give(result.view());
}

}  // namespace

void install_aggregates(sql::Database& database) {
  sqlite3_create_function(database.handle(), std::string{kTypeMarker}.c_str(), 2,
                          SQLITE_UTF8 | kSetsSubtype, nullptr, mark_type, nullptr, nullptr);
  for (const Function& function : all_functions()) {
    if (function.kind != Function::Kind::Aggregate || function.by != Function::By::Flowsim)
      continue;
    ASSERT(function.in_window);
    for_each_count(function, [&](int count) {
      sqlite3_create_function(database.handle(), std::string{function.name}.c_str(), count,
                              SQLITE_UTF8 | SQLITE_SUBTYPE, const_cast<Function*>(&function),
                              nullptr, fold_step, fold_end);
    });
  }
}

}  // namespace flowsim::stream
