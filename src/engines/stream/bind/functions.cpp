#include "engines/stream/bind/functions.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <cmath>
#include <numbers>

#include "base/text.hpp"
#include "data/doc/json_parser.hpp"
#include "data/doc/json_writer.hpp"
#include "data/doc/order.hpp"
#include "data/doc/stamp.hpp"
#include "engines/stream/bind/column_type.hpp"

namespace flowsim::stream {
namespace {

/// One call of a function, in terms of our own values. An array travels as JSON text.
class Invocation {
 public:
  Invocation(sqlite3_context* context, int count, sqlite3_value** arguments)
      : context_{context}, arguments_{arguments, static_cast<std::size_t>(count)} {}

  sqlite3_context* context() const { return context_; }
  std::size_t size() const { return arguments_.size(); }
  bool is_null(std::size_t i) const { return sqlite3_value_type(arguments_[i]) == SQLITE_NULL; }
  double real(std::size_t i) const { return sqlite3_value_double(arguments_[i]); }
  std::string_view text(std::size_t i) const {
    const auto* bytes = reinterpret_cast<const char*>(sqlite3_value_text(arguments_[i]));
    return {bytes, static_cast<std::size_t>(sqlite3_value_bytes(arguments_[i]))};
  }

  /// Valid until the next call.
  doc::Value value(std::size_t i) {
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

  Result<doc::Document> array(std::size_t i) const {
    auto parsed = doc::parse_json(text(i));
    if (parsed && parsed->root().is_array()) return parsed;
    return error("sql-error", {}, fmt::format("`{}` is not an array", abbreviate(text(i))));
  }

  Result<Instant> instant(std::size_t i) {
    if (const auto read = doc::to_instant(value(i))) return *read;
    return bad_instant({}, text(i));
  }

  void give_text(std::string_view bytes) const {
    sqlite3_result_text64(context_, bytes.data(), bytes.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
  }
  void give(doc::Value result) const {
    if (result.is(doc::Kind::Boolean))
      return sqlite3_result_int(context_, result.as_boolean() ? 1 : 0);
    if (result.is(doc::Kind::Integer)) return sqlite3_result_int64(context_, result.as_integer());
    if (result.is_number()) return sqlite3_result_double(context_, result.to_double());
    if (!result.is_null())
      give_text(result.is_string() ? result.as_string() : doc::to_json(result));
  }
  void fail(const Diagnostic& fault) const {
    sqlite3_result_error(context_, fault.message.c_str(), -1);
  }

 private:
  sqlite3_context* context_;
  std::span<sqlite3_value*> arguments_;
};

/// Any NULL argument gives NULL.
template <Status (*Body)(Invocation&)>
void scalar(sqlite3_context* context, int count, sqlite3_value** arguments) {
  Invocation call{context, count, arguments};
  for (std::size_t i = 0; i < call.size(); ++i) {
    if (call.is_null(i)) return;
  }
  if (const Status done = Body(call); !done) call.fail(done.error());
}

/// Counts from 1, or back from -1.
Status array_item(Invocation& call) {
  const doc::Document array = TRY(call.array(0));
  const auto size = static_cast<double>(array.root().size());
  const double position = std::trunc(call.real(1));
  const double index = position < 0 ? size + position : position - 1;
  if (index >= 0 && index < size) call.give(array.root().item(static_cast<std::size_t>(index)));
  return {};
}

Status index_of(Invocation& call) {
  const doc::Document array = TRY(call.array(0));
  const doc::Value wanted = call.value(1);
  std::size_t index = 0;
  while (index < array.root().size() && !doc::equal(array.root().item(index), wanted)) ++index;
  sqlite3_result_int64(call.context(),
                       index < array.root().size() ? static_cast<sqlite3_int64>(index) + 1 : 0);
  return {};
}

Status date_diff(Invocation& call) {
  auto unit = parse_unit_name(call.text(0));
  // As in Proton, `m` is a month here, though it is a minute in an interval.
  const auto brief = parse_interval(call.text(0) == "m" ? "1M" : fmt::format("1{}", call.text(0)));
  if (!unit && brief) unit = brief->unit;
  if (!unit) return error("sql-error", {}, fmt::format("`{}` is not a unit of time", call.text(0)));
  const Instant from = TRY(call.instant(1));
  sqlite3_result_int64(call.context(), boundaries_crossed(*unit, from, TRY(call.instant(2))));
  return {};
}

Status to_datetime(Invocation& call) {
  call.give_text(format_bound(TRY(call.instant(0))));
  return {};
}

/// What `make` gives for a call's constant arguments, which SQLite keeps from row to row.
template <typename T>
class Constant {
 public:
  explicit Constant(const Invocation& call) : context_{call.context()} {}
  Constant(const Constant&) = delete;
  Constant& operator=(const Constant&) = delete;
  // SQLite may free it at once, so it is handed over last.
  ~Constant() {
    if (made_)
      sqlite3_set_auxdata(context_, 1, made_, [](void* kept) { delete static_cast<T*>(kept); });
  }

  template <typename Make>
  Result<const T*> get(const Make& make) {
    if (const void* kept = sqlite3_get_auxdata(context_, 1)) return static_cast<const T*>(kept);
    T value = TRY(make());
    return made_ = new T{std::move(value)};
  }

 private:
  sqlite3_context* context_;
  T* made_ = nullptr;
};

Status micros_of(Invocation& call) {
  std::optional<Instant> zoned;
  if (call.size() > 1 && call.value(0).is_string()) {
    Constant<Zone> zone{call};
    zoned = parse_instant_in(*TRY(zone.get([&] { return Zone::named(std::string{call.text(1)}); })),
                             call.text(0));
  }
  sqlite3_result_int64(call.context(), unix_micros(zoned ? *zoned : TRY(call.instant(0))));
  return {};
}

/// `check_calls` has seen to it that all but the first argument are constant and sound.
template <std::size_t Intervals, Instant Bounds::*Bound>
Status window_bound(Invocation& call) {
  Constant<Grid> constant{call};
  const Grid* grid = TRY(constant.get([&] {
    const std::string zone{call.size() > Intervals + 1 ? call.text(Intervals + 1) : ""};
    return Grid::make(*parse_interval(call.text(1)), *parse_interval(call.text(Intervals)), zone);
  }));
  call.give_text(format_bound(grid->earliest_holding(TRY(call.instant(0))).*Bound));
  return {};
}

Random& dice_of(const Invocation& call) {
  return *static_cast<Random*>(sqlite3_user_data(call.context()));
}

Status rand32(Invocation& call) {
  sqlite3_result_int64(call.context(), static_cast<sqlite3_int64>(dice_of(call).next() >> 32));
  return {};
}

/// By the Box-Muller transform.
Status rand_normal(Invocation& call) {
  const auto uniform = [&] {
    return static_cast<double>((dice_of(call).next() >> 11) + 1) * 0x1p-53;
  };
  const double radius = std::sqrt(-2 * std::log(uniform()));
  const double deviate = radius * std::cos(2 * std::numbers::pi * uniform());
  sqlite3_result_double(call.context(), call.real(0) + call.real(1) * deviate);
  return {};
}

template <Aggregate::Kind Kind>
void fold_step(sqlite3_context* context, int count, sqlite3_value** arguments) {
  Invocation call{context, count, arguments};
  auto** slot = static_cast<Accumulator**>(sqlite3_aggregate_context(context, sizeof(void*)));
  if (!slot) return sqlite3_result_error_nomem(context);
  const double share = count > 1 ? call.real(1) : 0.5;
  if (share < 0 || share > 1) return sqlite3_result_error(context, "a quantile is from 0 to 1", -1);
  if (!*slot) *slot = new Accumulator{Aggregate{Kind, share}};
  if (const Status added = (*slot)->add(call.value(0)); !added) call.fail(added.error());
}

template <Aggregate::Kind Kind>
void fold_end(sqlite3_context* context) {
  auto** slot = static_cast<Accumulator**>(sqlite3_aggregate_context(context, 0));
  const std::unique_ptr<Accumulator> folded{slot && *slot ? *slot
                                                          : new Accumulator{Aggregate{Kind}}};
  doc::Builder result;
  folded->result(result);
  Invocation{context, 0, nullptr}.give(result.view());
}

template <Aggregate::Kind Kind>
void install_aggregate(sqlite3* connection, const char* name, int count = 1) {
  sqlite3_create_function(connection, name, count, SQLITE_UTF8, nullptr, nullptr, fold_step<Kind>,
                          fold_end<Kind>);
}

void install_scalars(sql::Database& database) {
  const auto pure = [&](const char* name, int count, auto* function) {
    sqlite3_create_function(database.handle(), name, count, SQLITE_UTF8 | SQLITE_DETERMINISTIC,
                            nullptr, function, {}, {});
  };
  pure("array_item", 2, scalar<array_item>);
  pure("index_of", 2, scalar<index_of>);
  pure("date_diff", 3, scalar<date_diff>);
  pure("to_datetime", 1, scalar<to_datetime>);
  pure("unix_micros", 1, scalar<micros_of>);
  pure("unix_micros", 2, scalar<micros_of>);
  pure("tumble_start", -1, scalar<window_bound<1, &Bounds::start>>);
  pure("tumble_end", -1, scalar<window_bound<1, &Bounds::end>>);
  pure("hop_start", -1, scalar<window_bound<2, &Bounds::start>>);
  pure("hop_end", -1, scalar<window_bound<2, &Bounds::end>>);
  const auto seeded = [&](const char* name, int count, auto* function) {
    sqlite3_create_function(database.handle(), name, count, SQLITE_UTF8, &database.random(),
                            function, {}, {});
  };
  seeded("rand", 0, scalar<rand32>);
  seeded("rand_normal", 2, scalar<rand_normal>);
}

}  // namespace

Result<std::unique_ptr<sql::Database>> open_database(const sql::Database::Options& options) {
  using Kind = Aggregate::Kind;
  auto database = TRY(sql::Database::open(options));
  install_scalars(*database);
  install_aggregate<Kind::CountIf>(database->handle(), "count_if");
  install_aggregate<Kind::Quantile>(database->handle(), "quantile");
  install_aggregate<Kind::Quantile>(database->handle(), "quantile", 2);
  install_aggregate<Kind::StddevSample>(database->handle(), "stddev");
  install_aggregate<Kind::StddevSample>(database->handle(), "stddev_samp");
  install_aggregate<Kind::StddevPopulation>(database->handle(), "stddev_pop");
  install_aggregate<Kind::UniqueArray>(database->handle(), "group_uniq_array");
  return database;
}

}  // namespace flowsim::stream
