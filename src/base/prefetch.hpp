#pragma once

#include <cstddef>

namespace flowsim {

/// Memory that another core used last, or that has left the cache, takes as long to reach as
/// hundreds of instructions do. This starts to fetch it, for a use that comes a little later. Any
/// address will do.
template <std::size_t kBytes>
void prefetch(const void* start) {
  constexpr std::size_t kCacheLine = 64;
  for (std::size_t at = 0; at < kBytes; at += kCacheLine)
    __builtin_prefetch(static_cast<const char*>(start) + at);
}

}  // namespace flowsim
