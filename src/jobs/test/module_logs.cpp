#include "jobs/test/module_logs.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace flowsim::testing {
namespace {

/// A module that prints in an endless loop must not fill the memory before it is stopped.
constexpr std::size_t kMostLogLines = 1000;
constexpr std::size_t kLongestLogLine = 10'000;

}  // namespace

Status ModuleLogs::on(const sim::Logged& logged) {
  const std::string& name = plan_.derivations[logged.derivation].name;
  lines_.push_back(fmt::format("{}: {}", name, abbreviate(logged.log.text, kLongestLogLine)));
  if (lines_.size() > kMostLogLines) {
    lines_.pop_front();
    ++dropped_;
  }
  if (const Diagnostic* warning = first_warnings_.of(logged)) warnings_.add(*warning);
  return {};
}

std::vector<std::string> ModuleLogs::lines() const {
  std::vector<std::string> kept;
  if (dropped_ > 0)
    kept.push_back(fmt::format("({} left out)", count_of(dropped_, "earlier line")));
  kept.insert(kept.end(), lines_.begin(), lines_.end());
  return kept;
}

}  // namespace flowsim::testing
