#include "jobs/workload/window_lint.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "engines/stream/bind/instants.hpp"

namespace flowsim::workload {
namespace {

using stream::Expression;
using stream::Takes;
using stream::ValueType;

constexpr std::string_view kHalfOpen = "write: time >= :__window_start AND time < :__window_end";
constexpr std::string_view kCompareTimes =
    "compare the column with the bound itself, or apply the same function to both";

/// `:__window_end`, or `:__scheduled_at`, which is the same instant.
bool is_end(const Expression& expression) {
  return stream::is_window_parameter(expression) && expression.name.substr(1) != "__window_start";
}

/// `CURRENT_TIMESTAMP` and its like, `now()`, or a call such as `date('now')` or `date()`.
bool reads_clock(const Expression& expression) {
  if (expression.is(Expression::Kind::Literal)) return expression.name.starts_with("CURRENT_");
  if (!expression.is(Expression::Kind::Call)) return false;
  const stream::Function& function = *expression.function;
  const auto& parameters = function.parameters;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (parameters[i].takes != Takes::SqliteTime) continue;
    if (i >= expression.operands.size() ||
        equal_ignoring_case(stream::string_in(expression.operands[i]).value_or(""), "now"))
      return true;
  }
  return function.reads == stream::Function::Reads::Clock;
}

/// Whether an argument moves a time, as an interval and `'-1 second'` do, or may.
bool shifts(const Expression& call, std::size_t argument) {
  const Expression& operand = call.operands[argument];
  if (operand.is(Expression::Kind::Interval)) return !stream::is_window_function(call);
  if (!operand.is(Expression::Kind::Literal)) return true;
  const std::string text = stream::string_in(operand).value_or("");
  return text.find_first_of("+-0123456789") == 0;
}

/// The window's end, if `side` is that, or only rounds it or writes it another way.
const Expression* end_in(const Expression& side) {
  if (is_end(side)) return &side;
  if (side.is(Expression::Kind::Cast)) return end_in(side.operands.front());
  if (!side.is(Expression::Kind::Call)) return nullptr;
  const Expression* end = nullptr;
  for (std::size_t i = 0; i < side.operands.size(); ++i) {
    if (const Expression* found = end_in(side.operands[i])) {
      end = found;
    } else if (shifts(side, i)) {
      return nullptr;
    }
  }
  return end;
}

/// The window's end, if the comparison includes it: `x <= end`, `end >= x` or `x BETWEEN a AND
/// end`.
const Expression* included_end(const Expression& comparison) {
  if (comparison.name == "<=" || comparison.name == "BETWEEN")
    return end_in(comparison.operands.back());
  return comparison.name == ">=" ? end_in(comparison.operands.front()) : nullptr;
}

bool has_window_parameter(const Expression& expression) {
  bool found = false;
  walk(expression, [&](const Expression& part) {
    found = found || stream::is_window_parameter(part);
    return !found;
  });
  return found;
}

/// A bound that a function has made text of, if the comparison is of that and a bare column.
const Expression* bound_as_text(const Expression& comparison) {
  const auto& sides = comparison.operands;
  const auto is_bare = [](const Expression& side) {
    return side.is(Expression::Kind::Column) && side.type == ValueType::Unknown;
  };
  const auto is_text_of_bound = [](const Expression& side) {
    const bool is_text = side.type == ValueType::Text || side.type == ValueType::String ||
                         side.type == ValueType::Date;
    return is_text && has_window_parameter(side);
  };
  if (comparison.compares_instants || std::none_of(sides.begin(), sides.end(), is_bare))
    return nullptr;
  const auto found = std::find_if(sides.begin(), sides.end(), is_text_of_bound);
  return found == sides.end() ? nullptr : &*found;
}

class WindowLint {
 public:
  WindowLint(const stream::Script& script, Diagnostics& diagnostics)
      : script_{script}, diagnostics_{diagnostics} {}

  void check(const Expression& expression) {
    if (reads_clock(expression)) {
      warn("current-time-in-window", expression,
           "the current time is when a run happens, which a late run or a rerun changes",
           "use :__window_start, :__window_end or :__scheduled_at");
    }
    // `IS NULL` bounds nothing.
    if (expression.is(Expression::Kind::Comparison) &&
        !stream::is_null_literal(expression.operands.back()))
      check_comparison(expression);
  }

  void finish() {
    if ((start_ != nullptr) == (end_ != nullptr)) return;
    const bool has_start = start_ != nullptr;
    warn("one-window-bound", has_start ? *start_ : *end_,
         fmt::format("this task compares with the window's {} and never with its {}, so it reads "
                     "other windows' rows too",
                     has_start ? "start" : "end", has_start ? "end" : "start"),
         kHalfOpen);
  }

 private:
  void check_comparison(const Expression& comparison) {
    if (const Expression* end = included_end(comparison)) {
      warn("inclusive-window-end", *end,
           "a row exactly at the end would be in this window and in the next", kHalfOpen);
    }
    if (const Expression* text = bound_as_text(comparison)) {
      warn("bound-as-text", *text,
           "this makes text of a bound, so the column is compared by its spelling, not its time",
           kCompareTimes);
    }
    walk(comparison, [&](const Expression& part) {
      note_bound(part);
      if (part.select)
        stream::for_each_expression(*part.select,
                                    [&](const Expression& inner) { note_bound(inner); });
      return true;
    });
  }

  void note_bound(const Expression& expression) {
    if (stream::is_window_parameter(expression)) (is_end(expression) ? end_ : start_) = &expression;
  }

  void warn(std::string code, const Expression& where, std::string message, std::string_view hint) {
    diagnostics_.add(warning(std::move(code), script_.locate(*where.written), std::move(message))
                         .with_hint(std::string{hint}));
  }

  const stream::Script& script_;
  Diagnostics& diagnostics_;
  /// A use of each bound in a comparison, once there has been one.
  const Expression* start_ = nullptr;
  const Expression* end_ = nullptr;
};

}  // namespace

void check_use_of_window(const stream::TableSelect& task, bool data_windows,
                         Diagnostics& diagnostics) {
  WindowLint lint{*task.script, diagnostics};
  const auto check = [&](const Expression& expression) {
    if (data_windows) {
      lint.check(expression);
    } else if (stream::is_window_parameter(expression)) {
      diagnostics.add(task.script
                          ->fault("no-data-windows", *expression.written,
                                  fmt::format("{} needs data windows", expression.name))
                          .with_hint("set `workflow: {data_windows: true}`"));
    }
  };
  stream::for_each_select(*task.bound, [&](const stream::Select& select) {
    stream::for_each_expression(select, check);
    return true;
  });
  lint.finish();
}

void check_bounds_against_input(const stream::Script& script, const stream::Select& task,
                                Diagnostics& diagnostics) {
  const auto holds_text = [](const Expression& side) {
    return side.is(Expression::Kind::Column) && side.type == ValueType::String;
  };
  const auto is_number_of_bound = [](const Expression& side) {
    return side.is(Expression::Kind::Call) &&
           (side.function->name == "unixepoch" || side.function->name == "julianday") &&
           has_window_parameter(side);
  };
  const auto check = [&](const Expression& comparison) {
    const auto& sides = comparison.operands;
    if (!comparison.is(Expression::Kind::Comparison) ||
        std::none_of(sides.begin(), sides.end(), holds_text))
      return;
    const auto number = std::find_if(sides.begin(), sides.end(), is_number_of_bound);
    if (number == sides.end()) return;
    diagnostics.add(
        warning("bound-as-text", script.locate(*number->written),
                "this makes a number of a bound, and the column's text is greater than any number")
            .with_hint(std::string{kCompareTimes}));
  };
  stream::for_each_select(task, [&](const stream::Select& select) {
    stream::for_each_expression(select, check);
    return true;
  });
}

}  // namespace flowsim::workload
