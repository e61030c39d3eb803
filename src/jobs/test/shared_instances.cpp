#include "jobs/test/shared_instances.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <string_view>
#include <utility>
#include <variant>

namespace flowsim::testing {
namespace {

/// The collections from which a document can get to a derivation.
std::vector<bool> collections_feeding(const plan::Plan& plan, const plan::Derivation& derivation) {
  std::vector<bool> feeds(plan.collections.size());
  const plan::DerivationSet upstream = plan.upstream_of(derivation.collection);
  for (plan::DerivationId id = 0; id < upstream.size(); ++id) {
    if (!upstream[id]) continue;
    for (const plan::Transform& transform : plan.derivations[id].transforms)
      feeds[transform.source] = true;
  }
  return feeds;
}

bool ingests_into(const plan::Test& test, const std::vector<bool>& collections) {
  return std::any_of(test.steps.begin(), test.steps.end(), [&](const plan::Step& step) {
    const auto* ingest = std::get_if<plan::Ingest>(&step.action);
    return ingest != nullptr && collections[ingest->collection];
  });
}

/// Flow never sees a side file, and refuses a step that is flowsim's own.
std::set<std::string_view> tests_that_flow_runs(const spec::Catalog& catalog) {
  std::set<std::string_view> names;
  for (const spec::Test& test : catalog.tests) {
    const auto is_ours = [](const spec::Step& step) { return step.is_extension(); };
    if (test.in_side_file || std::any_of(test.steps.begin(), test.steps.end(), is_ours)) continue;
    names.insert(test.name.value);
  }
  return names;
}

Diagnostic survives_reset(const TestResult& failed, const std::string& previous) {
  ASSERT(failed.cause);
  const Diagnostic& cause = *failed.cause;
  Diagnostic survives =
      error("state-survives-reset", cause.where,
            fmt::format("this test passes alone, but in Flow it would fail after {}", previous))
          .with_detail(cause.message)
          .with_hint(
              "Flow keeps one instance for all tests: clear every field and global in `reset`");
  survives.details.insert(survives.details.end(), cause.details.begin(), cause.details.end());
  return survives;
}

}  // namespace

std::map<std::string, TestResult> run_on_shared_instances(
    const plan::Plan& plan, const std::vector<const plan::Test*>& tests, RunOptions options) {
  std::set<std::string_view> publishable;
  std::map<std::string_view, const plan::Test*> in_order;
  for (plan::DerivationId id = 0; id < plan.derivations.size(); ++id) {
    const plan::Derivation& derivation = plan.derivations[id];
    if (!derivation.program || !derivation.program->traits().is_reset_between_tests) continue;
    if (options.groups.empty()) publishable = tests_that_flow_runs(*plan.catalog);
    options.groups[id] = derivation.program->make_group(engine::Reuse::AfterReset);
    const std::vector<bool> feeds = collections_feeding(plan, derivation);
    for (const plan::Test* test : tests) {
      if (publishable.contains(test->name) && ingests_into(*test, feeds))
        in_order[test->name] = test;
    }
  }
  if (in_order.size() < 2) return {};

  // What shards change is for the tests' own runs to find.
  options.shards = 1;
  std::map<std::string, TestResult> failures;
  const plan::Test* previous = nullptr;
  for (const auto& [name, test] : in_order) {
    TestResult result = run_test(plan, *test, options);
    if (previous && result.verdict == Verdict::Failed) {
      result.cause = survives_reset(result, previous->name);
      failures.emplace(name, std::move(result));
    }
    previous = test;
  }
  return failures;
}

}  // namespace flowsim::testing
