#pragma once

#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/function_ref.hpp"

namespace flowsim {

/// The cores that this process may use.
std::size_t core_count();

/// Calls `work` for each index below `count`, on up to `jobs` threads at once. Calls `done` for
/// each, in order and on the calling thread, as soon as its work has returned.
void run_in_order(std::size_t count, std::size_t jobs, FunctionRef<void(std::size_t)> work,
                  FunctionRef<void(std::size_t)> done);

/// As `run_in_order`, handing `take` what `make` returned for each index.
template <typename Make, typename Take>
void map_in_order(std::size_t count, std::size_t jobs, const Make& make, const Take& take) {
  std::vector<std::optional<std::invoke_result_t<Make, std::size_t>>> results(count);
  run_in_order(
      count, jobs, [&](std::size_t index) { results[index].emplace(make(index)); },
      [&](std::size_t index) {
        take(std::move(*results[index]));
        results[index].reset();
      });
}

}  // namespace flowsim
