// Runs every seed through its target, so that a finding stays fixed without libFuzzer.

#include <filesystem>
#include <iostream>

#include "base/limits.hpp"
#include "fuzz/targets.hpp"

int main() {
  using namespace flowsim;
  const std::filesystem::path seeds = FLOWSIM_ROOT "/tests/fuzz/seeds";
  for (const fuzz::Target& target : fuzz::kTargets) {
    for (const auto& seed : std::filesystem::directory_iterator{seeds / target.name}) {
      std::cerr << "seed " << seed.path().string() << '\n';
      const auto bytes = disk().read(seed.path(), kMaxSpecBytes);
      fuzz::require(static_cast<bool>(bytes), "a seed can be read");
      target.run(*bytes);
    }
  }
}
