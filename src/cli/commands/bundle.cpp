#include "jobs/author/bundle.hpp"

#include <memory>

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
  const auto plan = load_plan(options.source, options.limits, console);
  if (!plan) return Exit::Failed;
  const auto bundled = author::bundle(*plan);
  if (!bundled) return console.conclude(bundled.error());
  console.print(doc::to_indented_json(bundled->root()) + "\n");
  return Exit::Fine;
}

}  // namespace

Command bundle_command() {
  auto options = std::make_shared<BundleOptions>();
  Flags flags{source_flag(options->source)};
  append(flags, limit_flags(options->limits));
  return {.name = "bundle",
          .summary = "Print the catalog as one JSON document that flowctl can publish",
          .flags = std::move(flags),
          .examples = {"flowsim bundle > catalog.json"},
          .run = [options](Console& console) { return print_bundle(*options, console); }};
}

}  // namespace flowsim::cli
