#include "jobs/author/bundle.hpp"

#include <memory>

#include "catalog/spec/load.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/common_flags.hpp"
#include "data/doc/json_writer.hpp"

namespace flowsim::cli {
namespace {

struct BundleOptions {
  std::string source = ".";
  Limits limits;
};

Exit print_bundle(const BundleOptions& options, Console& console) {
  Diagnostics diagnostics;
  const auto bundled =
      author::bundle(disk(), spec::catalog_path(options.source), options.limits, diagnostics);
  console.report(diagnostics);
  if (!bundled) return Exit::Failed;
  console.print(doc::to_indented_json(bundled->root()) + "\n");
  return Exit::Fine;
}

}  // namespace

Command bundle_command() {
  auto options = std::make_shared<BundleOptions>();
  Flags flags{source_flag(options->source)};
  append(flags, limit_flags(options->limits));
  // It reads no documents.
  for (const char* name : {"--max-document", "--max-depth"})
    flag_named(flags, name).head = Head::Hidden;
  return {.name = "bundle",
          .summary = "Print the catalog as one JSON document that flowctl can publish",
          .flags = std::move(flags),
          .examples = {"flowsim bundle > catalog.json"},
          .run = [options](Console& console) { return print_bundle(*options, console); }};
}

}  // namespace flowsim::cli
