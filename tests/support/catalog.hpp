#pragma once

#include <initializer_list>
#include <string>
#include <utility>

#include "sim/plan/compile.hpp"
#include "support/check.hpp"

namespace flowsim::test {

/// A catalog compiled from text, with the files that its plan borrows.
class MemoryCatalog {
 public:
  /// `yaml` is flow.yaml, and `others` are the files beside it, by path.
  explicit MemoryCatalog(
      std::string yaml,
      std::initializer_list<std::pair<const std::string, std::string>> others = {})
      : files_{others} {
    files_.add("flow.yaml", std::move(yaml));
    compiled_ = plan::compile(files_, "flow.yaml");
  }
  MemoryCatalog(const MemoryCatalog&) = delete;
  MemoryCatalog& operator=(const MemoryCatalog&) = delete;

  /// For tests of the faults themselves.
  const plan::Compiled& compiled() const { return compiled_; }

  /// Fails the test if the catalog has an error.
  const plan::Plan& plan() const {
    for (const Diagnostic& fault : compiled_.diagnostics.all()) {
      if (fault.severity == Severity::Error) FAIL(place_and_code(fault) << ": " << fault.message);
    }
    return compiled_.plan;
  }

  /// Fails the test if there is none of that name.
  plan::CollectionId collection(const std::string& name) const {
    const auto id = plan().find_collection(name);
    if (!id) FAIL("the catalog has no collection " << name);
    return id.value_or(0);
  }

 private:
  MemoryFiles files_;
  plan::Compiled compiled_;
};

}  // namespace flowsim::test
