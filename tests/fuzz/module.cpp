#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <span>
#include <string>

#include "data/doc/json_parser.hpp"
#include "data/doc/json_writer.hpp"
#include "engines/module/check/check.hpp"
#include "fuzz/targets.hpp"
#include "jobs/preview/preview.hpp"
#include "sim/plan/compile.hpp"
#include "sim/plan/modules.hpp"
#include "support/scratch_folder.hpp"

namespace flowsim::fuzz {
namespace {

/// It has a module in TypeScript, and one in Python for Flow's second runtime.
constexpr const char* kModules = FLOWSIM_ROOT "/tests/fuzz/depot/modules.yaml";

/// Puts the stand-ins first on the PATH, and gives the file that they print.
std::string install_stand_ins() {
  static const test::ScratchFolder kScratch;
  std::filesystem::create_directories(kScratch.path());
  std::string output = kScratch.path() + "/output";
  const char* path = std::getenv("PATH");
  require(path != nullptr, "there is a PATH");
  ::setenv("PATH", (std::string{FLOWSIM_ROOT "/tests/fuzz/runtimes:"} + path).c_str(), 1);
  ::setenv("FLOWSIM_FUZZ_OUTPUT", output.c_str(), 1);
  ::unsetenv("FLOWSIM_DENO");
  ::unsetenv("FLOWSIM_PYTHON");
  return output;
}

class SoundnessSink final : public preview::Sink {
 public:
  void on_diagnostics(const Diagnostics& diagnostics) override { require_sound(diagnostics); }
  Status on_documents(plan::DerivationId, std::span<const schema::Combined> documents) override {
    for (const schema::Combined& one : documents) {
      require(one.document.root().find("id").is_number(), "what is published has its key");
      require_json(doc::to_json(one.document.root()));
    }
    return {};
  }
  void on_connector_state(std::string_view json) override { require_json(json); }

 private:
  static void require_json(std::string_view text) {
    require(static_cast<bool>(doc::parse_json(text)), "what is printed is JSON");
  }
};

}  // namespace

void let_runtimes_say(std::string_view output) {
  static const std::string kFile = install_stand_ins();
  require(static_cast<bool>(std::ofstream{kFile, std::ios::binary} << output << std::flush),
          "the stand-ins' output can be written");
}

void try_replies(std::string_view bytes) {
  let_runtimes_say("H\n" + std::string{bytes});
  for (const char* name : {"depot/typed", "depot/modelled"}) {
    preview::Options options{.source = kModules, .name = name, .output_state = true};
    options.input.files = {{FLOWSIM_ROOT "/tests/fuzz/depot/day.jsonl"}};
    options.limits.document_bytes = 2048;
    SoundnessSink sink;
    const preview::Outcome outcome = preview::run(disk(), options, sink);
    if (outcome.kind == preview::Outcome::Kind::Finished) continue;
    require(outcome.kind == preview::Outcome::Kind::Failed, "the module is started");
    require(outcome.failure.error().code != "unsupported-derivation", "the stand-in is heard");
    require_sound(outcome.failure.error());
  }
}

void try_checker(std::string_view bytes) {
  let_runtimes_say(bytes);
  static const plan::Compiled kCompiled = plan::compile(disk(), kModules, {});
  const Diagnostics found =
      module::check_modules(plan::sound_modules(kCompiled.plan), std::chrono::seconds{10});
  require(!found.all().empty(), "a checker that fails is never taken for a pass");
  require_sound(found);
}

}  // namespace flowsim::fuzz
