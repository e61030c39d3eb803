#pragma once

namespace flowsim {

/// Says which invariant broke, and aborts.
[[noreturn, gnu::cold]] void assertion_failed(const char* condition, const char* file, int line);

}  // namespace flowsim

/// States an invariant, and checks it in every build. It is for our mistakes only: bad input earns
/// a diagnostic, and must never be able to reach one of these.
#define ASSERT(...)                                    \
  (__builtin_expect(static_cast<bool>(__VA_ARGS__), 1) \
       ? static_cast<void>(0)                          \
       : ::flowsim::assertion_failed(#__VA_ARGS__, __FILE__, __LINE__))
