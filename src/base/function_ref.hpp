#pragma once

#include <type_traits>
#include <utility>

namespace flowsim {

template <typename Signature>
class FunctionRef;

/// A borrowed callable, for parameters that are called before the function returns. Unlike
/// std::function it never allocates.
template <typename Returned, typename... Arguments>
class FunctionRef<Returned(Arguments...)> {
 public:
  template <typename Callable>
  FunctionRef(const Callable& callable)
      : callable_{static_cast<const void*>(&callable)},
        call_{[](const void* target, Arguments... arguments) -> Returned {
          return (*static_cast<const Callable*>(target))(std::forward<Arguments>(arguments)...);
        }} {}

  Returned operator()(Arguments... arguments) const {
    return call_(callable_, std::forward<Arguments>(arguments)...);
  }

 private:
  const void* callable_;
  Returned (*call_)(const void*, Arguments...);
};

}  // namespace flowsim
