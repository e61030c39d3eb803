#include "data/doc/json_writer.hpp"
#include "data/yaml/tree.hpp"
#include "fuzz/targets.hpp"
#include "jobs/author/bundle.hpp"
#include "jobs/test/fuzz/fuzz.hpp"
#include "jobs/test/suite.hpp"
#include "jobs/validate/validate.hpp"
#include "sim/plan/compile.hpp"
#include "support/memory_files.hpp"

namespace flowsim::fuzz {
namespace {

constexpr Limits kSmallLimits{.steps = 20'000, .depth = 6, .memory_bytes = 16 << 20};
constexpr std::uint64_t kMostRuns = 2;
const std::string kDepot = FLOWSIM_ROOT "/tests/fuzz/depot/";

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

void try_bundle(const FileSource& files) {
  Diagnostics diagnostics;
  const auto bundled = author::bundle(files, "flow.yaml", kSmallLimits, diagnostics);
  require_sound(diagnostics);
  require(bundled.has_value() != diagnostics.has_errors(), "a catalog is bundled, or has an error");
  if (!bundled) return;
  const test::MemoryFiles alone{{"bundle.json", doc::to_json(bundled->root())}};
  for (const Diagnostic& fault :
       plan::compile(alone, "bundle.json", kSmallLimits).diagnostics.sorted()) {
    require(fault.code != "missing-file", "a bundle needs no other file");
  }
}

class SoundnessListener final : public testing::SuiteListener {
 public:
  void on_diagnostic(const Diagnostic& diagnostic) override { require_sound(diagnostic); }
  void on_test(const testing::TestResult& result) override {
    require(result.cause.has_value() == (result.verdict != testing::Verdict::Passed),
            "a test that does not pass says why");
    if (result.cause) require_sound(*result.cause);
  }
};

/// A `fuzz` step takes as long as it is asked to, which is no fault.
bool asks_for_many_runs(const plan::Plan& plan) {
  for (const plan::Test& test : plan.tests) {
    for (const plan::Step& step : test.steps) {
      const auto* fuzz = std::get_if<plan::Fuzz>(&step.action);
      if (fuzz != nullptr && fuzz->runs > kMostRuns) return true;
    }
  }
  return false;
}

void try_validate_and_test(const FileSource& files, const std::string& path) {
  const auto findings = validation::validate(files, {.catalogs = {path}, .limits = kSmallLimits});
  for (const Diagnostic& found : findings.diagnostics) require_sound(found);

  if (asks_for_many_runs(plan::compile(files, path, kSmallLimits).plan)) return;
  SoundnessListener listener;
  testing::run_suite(files, {.catalogs = {path}, .run = {.limits = kSmallLimits}, .coverage = true},
                     listener);
}

/// The depot's files, at their paths on disk, since `replay` opens its fixture there.
test::MemoryFiles depot_with(std::string_view side_file) {
  test::MemoryFiles files{{kDepot + "flow.sim.yaml", std::string{side_file}}};
  for (const char* name : {"flow.yaml", "day.jsonl"})
    files.add(kDepot + name, disk().read(kDepot + name, kMaxSpecBytes).take());
  return files;
}

void try_fuzzing(const FileSource& files, testing::FuzzOptions options) {
  options.catalog = kDepot + "flow.yaml";
  options.runs = kMostRuns;
  options.limits = kSmallLimits;
  const testing::FuzzResult result = testing::fuzz(files, options);
  require_sound(result.diagnostics);
  require(result.histories > 0 || !result.passed(), "a search that tried nothing does not pass");
  for (const testing::Finding& finding : result.findings) {
    require_sound(finding.diagnostic);
    require(static_cast<bool>(
                yaml::Tree::parse(SourceFile::make("test", finding.test), yaml::MergeKeys::Apply)),
            "a finding's test is YAML");
  }
}

}  // namespace

void try_catalog(std::string_view bytes) {
  let_runtimes_say("");
  const test::MemoryFiles files = split_into_files(bytes);
  try_validate_and_test(files, "flow.yaml");
  try_bundle(files);
}

void try_steps(std::string_view bytes) {
  let_runtimes_say("");
  try_validate_and_test(depot_with(bytes), kDepot + "flow.yaml");
}

void try_assume(std::string_view bytes) {
  let_runtimes_say("");
  try_fuzzing(depot_with(bytes), {.name = "depot/loads"});
}

void try_samples(std::string_view bytes) {
  const ScratchFile file{bytes};
  try_fuzzing(depot_with("{}"),
              {.name = "depot/weather", .samples = {{file.path(), "town/readings"}}});
}

}  // namespace flowsim::fuzz
