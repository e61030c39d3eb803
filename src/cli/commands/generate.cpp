#include "jobs/author/generate/generate.hpp"

#include <fmt/core.h>

#include <memory>

#include "base/text.hpp"
#include "catalog/spec/load.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/common_flags.hpp"
#include "cli/commands/replay.hpp"

namespace flowsim::cli {
namespace {

struct GenerateFlags {
  std::string source = ".";
  sim::InputOptions input;
  Limits limits;
};

void describe_generated(const author::Generated& generated, Console& console) {
  for (const auto* paths : {&generated.stubs, &generated.editor_files}) {
    for (const std::string& path : *paths)
      console.print(fmt::format("wrote {}\n", printable_line(path)));
  }
  if (!generated.stand_ins.empty()) {
    console.print(fmt::format("added to {}:\n{}", printable_line(generated.side_file),
                              printable(generated.stand_ins)));
  } else if (generated.stubs.empty() && generated.editor_files.empty()) {
    console.print("nothing to write\n");
  }
  for (const std::string& name : generated.undefined) {
    console.tell(fmt::format(
        "{} is still undefined: pass a --fixture or an --input that has documents of it\n",
        printable_line(name)));
  }
  if (generated.errors > 0) {
    console.tell(fmt::format("the catalog still has {}: see `flowsim validate`\n",
                             count_of(generated.errors, "error")));
  }
}

Exit generate_missing(const GenerateFlags& options, Console& console) {
  Diagnostics diagnostics;
  const auto generated = author::generate(
      disk(), {spec::catalog_path(options.source), options.input.files, options.limits},
      diagnostics);
  console.report(diagnostics);
  if (!generated) return Exit::Failed;
  describe_generated(*generated, console);
  return Exit::Fine;
}

/// The flags that `preview` replays, in the words of what is done with them here.
Flags sample_flags(sim::InputOptions& input) {
  Flags flags = input_flags(input);
  flag_named(flags, "--fixture").help =
      "Infer stand-ins from this fixture, or standard input for -. Repeats";
  flag_named(flags, "--input").help =
      "Infer a stand-in for NAME from these bare documents. Repeats";
  return flags;
}

}  // namespace

Command generate_command() {
  auto options = std::make_shared<GenerateFlags>();
  Flags flags{source_flag(options->source)};
  append(flags, sample_flags(options->input));
  append(flags, limit_flags(options->limits));
  // It derives nothing.
  flag_named(flags, "--max-depth").head = Head::Hidden;
  return {.name = "generate",
          .summary = "Write missing stubs, modules' types, and stand-ins for undefined sources",
          .flags = std::move(flags),
          .examples = {"flowsim generate", "flowsim generate --fixture fixture.jsonl",
                       "flowsim generate --input shop/orders=orders.jsonl"},
          .run = [options](Console& console) { return generate_missing(*options, console); }};
}

}  // namespace flowsim::cli
