#include "jobs/test/transcript.hpp"

#include <fmt/core.h>

#include <utility>
#include <variant>

#include "base/text.hpp"

namespace flowsim::testing {
namespace {

/// Says what a step does, starting with its name as users write it.
struct StepDescriber {
  const plan::Plan& catalog;

  const std::string& name(plan::CollectionId id) const { return catalog.collections[id].name; }

  std::string operator()(const plan::Ingest& step) const {
    return fmt::format("ingest {} into {}", count_of(step.documents.size(), "document"),
                       name(step.collection));
  }
  std::string operator()(const plan::Verify& step) const {
    return fmt::format("verify {} in {}", count_of(step.documents.size(), "document"),
                       name(step.collection));
  }
  std::string operator()(const plan::Advance& /*step*/) const { return "advance"; }
  std::string operator()(const plan::At& step) const {
    return "at " + format_instant(step.instant);
  }
  std::string operator()(const plan::SeedState& step) const {
    return "seedState of " + name(step.collection);
  }
  std::string operator()(const plan::VerifyState& step) const {
    return fmt::format("verifyState of {}: {}", name(step.collection),
                       abbreviate(step.query.text()));
  }
  std::string operator()(const plan::VerifyQuery& step) const {
    return "verifyQuery: " + abbreviate(step.query.text());
  }
  std::string operator()(const plan::Fuzz& /*step*/) const {
    return "fuzz, shown with one of its histories";
  }
  std::string operator()(const plan::Replay& step) const { return "replay " + step.path; }
};

}  // namespace

std::shared_ptr<const Transcript> transcribe(const plan::Plan& plan, const plan::Test& test,
                                             const TestResult& result,
                                             std::optional<report::Recording> run) {
  Transcript transcript{.run = std::move(run)};
  const std::size_t last = result.failed_step.value_or(test.steps.size());
  for (std::size_t index = 0; index < test.steps.size(); ++index) {
    const plan::Step& step = test.steps[index];
    transcript.steps.push_back({std::visit(StepDescriber{plan}, step.action),
                                step.where.file_and_line(), transcript.run && index <= last,
                                index == last});
    if (const auto* advance = std::get_if<plan::Advance>(&step.action)) {
      transcript.steps.back().length = advance->by;
    }
  }
  return std::make_shared<const Transcript>(std::move(transcript));
}

}  // namespace flowsim::testing
