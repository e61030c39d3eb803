// libFuzzer's way in. FLOWSIM_FUZZ names the target.

#include <cstdint>
#include <cstdlib>

#include "fuzz/targets.hpp"

namespace flowsim::fuzz {
namespace {

Target chosen_target() {
  const char* name = std::getenv("FLOWSIM_FUZZ");
  for (const Target& target : kTargets) {
    if (name && target.name == name) return target;
  }
  require(false, "FLOWSIM_FUZZ names a target");
  return {};
}

}  // namespace
}  // namespace flowsim::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto target = flowsim::fuzz::chosen_target();
  target.run({reinterpret_cast<const char*>(data), size});
  return 0;
}
