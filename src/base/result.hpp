#pragma once

#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "base/assert.hpp"
#include "base/diagnostic.hpp"

/// This folder holds what every other one needs, and knows nothing of Flow: errors, places in
/// files, text, time, files, threads and child processes.
///
/// flowsim does not throw to report a fault. A function that can fail returns a `Result<T>`, which
/// holds a value or a `Diagnostic`, and its caller passes a failure up with `TRY`:
///
///     const Duration delay = TRY(parse_duration(text).at(where));
///
/// A check that should go on after a fault adds it to a `Diagnostics` with `collect` instead. Only
/// `cli` turns a diagnostic into text. Our own mistakes are not diagnostics: they fail an `ASSERT`.
namespace flowsim {

/// A diagnostic on its way up. Boxed, and the box handled out of line, so that success costs no
/// more than testing a null pointer.
struct Failure {
  struct Delete {
    [[gnu::cold]] void operator()(Diagnostic* boxed) const noexcept;
  };
  [[gnu::cold]] static Failure of(Diagnostic&& cause);

  std::unique_ptr<Diagnostic, Delete> diagnostic;
};

/// What every Result has, whatever its value.
class ResultBase {
 public:
  explicit operator bool() const { return error_ == nullptr; }
  /// These three are only for a failure.
  Diagnostic& error() {
    ASSERT(error_);
    return *error_;
  }
  const Diagnostic& error() const {
    ASSERT(error_);
    return *error_;
  }
  Failure failure() && {
    ASSERT(error_);
    return {std::move(error_)};
  }

 protected:
  ResultBase() = default;
  explicit ResultBase(Failure failure) : error_{std::move(failure.diagnostic)} {}
  explicit ResultBase(Diagnostic&& diagnostic) : ResultBase{Failure::of(std::move(diagnostic))} {}

  template <typename Where>
  void locate(const Where& where) {
    if (error_) locate_failure(where);
  }

 private:
  template <typename Where>
  [[gnu::cold, gnu::noinline]] void locate_failure(const Where& where) {
    if (error_->where) return;
    if constexpr (std::is_invocable_v<Where>) {
      error_->where = where();
    } else {
      error_->where = where;
    }
  }

  std::unique_ptr<Diagnostic, Failure::Delete> error_;
};

/// A value, or the diagnostic that explains why there is none.
template <typename T>
class [[nodiscard]] Result : public ResultBase {
 public:
  template <typename U = T, typename = std::enable_if_t<std::is_convertible_v<U&&, T> &&
                                                        !std::is_same_v<std::decay_t<U>, Result>>>
  Result(U&& value) : value_{std::in_place, std::forward<U>(value)} {}
  Result(Diagnostic diagnostic) : ResultBase{std::move(diagnostic)} {}
  Result(Failure failure) : ResultBase{std::move(failure)} {}

  /// These are only for a success.
  T& operator*() {
    ASSERT(value_);
    return *value_;
  }
  const T& operator*() const {
    ASSERT(value_);
    return *value_;
  }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }
  T take() && { return std::move(**this); }

  /// Gives a failure that has no location this one. Low layers seldom know which of the user's
  /// lines they work for, so their callers say. `where` is a Location or, where making one would
  /// slow a busy path, a function that returns it.
  template <typename Where>
  Result at(const Where& where) && {
    locate(where);
    return std::move(*this);
  }

 private:
  std::optional<T> value_;
};

template <>
class [[nodiscard]] Result<void> : public ResultBase {
 public:
  Result() = default;
  Result(Diagnostic diagnostic) : ResultBase{std::move(diagnostic)} {}
  Result(Failure failure) : ResultBase{std::move(failure)} {}

  void take() && { ASSERT(*this); }

  template <typename Where>
  Result at(const Where& where) && {
    locate(where);
    return std::move(*this);
  }
};

/// Success is `return {};`.
using Status = Result<void>;

/// The value of `result`, or nothing once its failure has been added to `diagnostics`.
template <typename T>
std::optional<T> collect(Result<T> result, Diagnostics& diagnostics) {
  if (result) return std::move(result).take();
  diagnostics.add(std::move(result.error()));
  return std::nullopt;
}

inline bool collect(Status status, Diagnostics& diagnostics) {
  if (status) return true;
  diagnostics.add(std::move(status.error()));
  return false;
}

}  // namespace flowsim

/// Evaluates to the value of a Result, or returns its failure from the enclosing function.
#define TRY(...) FLOWSIM_TRY_AS(FLOWSIM_JOIN(tried_, __COUNTER__), __VA_ARGS__)
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is declared here.
#define FLOWSIM_TRY_AS(name, ...)                                     \
  __extension__({                                                     \
    auto name = (__VA_ARGS__);                                        \
    if (__builtin_expect(!name, 0)) return std::move(name).failure(); \
    std::move(name).take();                                           \
  })
// NOLINTEND(bugprone-macro-parentheses)
#define FLOWSIM_JOIN(a, b) FLOWSIM_PASTE(a, b)
#define FLOWSIM_PASTE(a, b) a##b
