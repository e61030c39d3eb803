#include "data/doc/json_writer.hpp"
#include "fuzz/targets.hpp"
#include "jobs/author/bundle.hpp"
#include "jobs/test/suite.hpp"
#include "jobs/validate/validate.hpp"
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

}  // namespace

void try_catalog(std::string_view bytes) {
  const test::MemoryFiles files = split_into_files(bytes);
  const auto findings =
      validation::validate(files, {.catalogs = {"flow.yaml"}, .limits = kSmallLimits});
  for (const Diagnostic& found : findings.diagnostics) require_sound(found);
  try_bundle(files);

  SoundnessListener listener;
  testing::run_suite(files,
                     {.catalogs = {"flow.yaml"}, .run = {.limits = kSmallLimits}, .coverage = true},
                     listener);
}

}  // namespace flowsim::fuzz
