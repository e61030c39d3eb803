#pragma once

#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "base/diagnostic.hpp"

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
class Outcome {
 public:
  explicit operator bool() const { return error_ == nullptr; }
  Diagnostic& error() { return *error_; }
  const Diagnostic& error() const { return *error_; }
  Failure failure() && { return {std::move(error_)}; }

 protected:
  Outcome() = default;
  explicit Outcome(Failure failure) : error_{std::move(failure.diagnostic)} {}
  explicit Outcome(Diagnostic&& diagnostic) : Outcome{Failure::of(std::move(diagnostic))} {}

 private:
  std::unique_ptr<Diagnostic, Failure::Delete> error_;
};

/// A value, or the diagnostic that explains why there is none.
template <typename T>
class [[nodiscard]] Result : public Outcome {
 public:
  template <typename U = T, typename = std::enable_if_t<std::is_convertible_v<U&&, T> &&
                                                        !std::is_same_v<std::decay_t<U>, Result>>>
  Result(U&& value) : value_{std::in_place, std::forward<U>(value)} {}
  Result(Diagnostic diagnostic) : Outcome{std::move(diagnostic)} {}
  Result(Failure failure) : Outcome{std::move(failure)} {}

  T& operator*() { return *value_; }
  const T& operator*() const { return *value_; }
  T* operator->() { return &*value_; }
  const T* operator->() const { return &*value_; }
  T take() && { return std::move(*value_); }

 private:
  std::optional<T> value_;
};

template <>
class [[nodiscard]] Result<void> : public Outcome {
 public:
  Result() = default;
  Result(Diagnostic diagnostic) : Outcome{std::move(diagnostic)} {}
  Result(Failure failure) : Outcome{std::move(failure)} {}

  void take() && {}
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
#define FLOWSIM_TRY_AS(name, ...)                \
  __extension__({                                \
    auto name = (__VA_ARGS__);                   \
    if (!name) return std::move(name).failure(); \
    std::move(name).take();                      \
  })
// NOLINTEND(bugprone-macro-parentheses)
#define FLOWSIM_JOIN(a, b) FLOWSIM_PASTE(a, b)
#define FLOWSIM_PASTE(a, b) a##b
