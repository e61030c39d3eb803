#include "data/doc/json_writer.hpp"
#include "fuzz/targets.hpp"
#include "jobs/author/bundle.hpp"
#include "jobs/test/run.hpp"
#include "jobs/validate/lint/lint.hpp"
#include "sim/plan/compile.hpp"
#include "support/memory_files.hpp"

namespace flowsim::fuzz {
namespace {

constexpr Limits kSmallLimits{.steps = 20'000, .depth = 6, .memory_bytes = 16 << 20};

test::MemoryFiles split_into_files(std::string_view bytes) {
  constexpr std::string_view kHeading = "\n--- ";
  test::MemoryFiles files{};
  std::string path = "flow.yaml";
  while (true) {
    const std::size_t heading = bytes.find(kHeading);
    files.add(path, std::string{bytes.substr(0, heading)});
    if (heading == std::string_view::npos) return files;
    bytes.remove_prefix(heading + kHeading.size());
    path = bytes.substr(0, bytes.find('\n'));
    bytes.remove_prefix(std::min(path.size() + 1, bytes.size()));
  }
}

void try_bundle(const plan::Plan& plan) {
  const auto bundled = author::bundle(plan);
  if (!bundled) return require_sound(bundled.error());
  const test::MemoryFiles alone{{"bundle.json", doc::to_json(bundled->root())}};
  for (const Diagnostic& fault :
       plan::compile(alone, "bundle.json", kSmallLimits).diagnostics.sorted()) {
    require(fault.code != "missing-file", "a bundle needs no other file");
  }
}

}  // namespace

void try_catalog(std::string_view bytes) {
  const test::MemoryFiles files = split_into_files(bytes);
  const plan::Compiled compiled = plan::compile(files, "flow.yaml", kSmallLimits);
  require_sound(compiled.diagnostics);
  require_sound(compiled.advice);
  require_sound(lint::check(compiled.plan, kSmallLimits));
  if (compiled.diagnostics.has_errors()) return;

  try_bundle(compiled.plan);
  for (const plan::Test& test : compiled.plan.tests) {
    const auto outcome = testing::run_test(compiled.plan, test, {.limits = kSmallLimits});
    require(outcome.cause.has_value() == (outcome.verdict != testing::Verdict::Passed),
            "a test that does not pass says why");
    if (outcome.cause) require_sound(*outcome.cause);
  }
}

}  // namespace flowsim::fuzz
