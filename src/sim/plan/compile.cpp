#include "sim/plan/compile.hpp"

#include <fmt/core.h>

#include "catalog/spec/load.hpp"
#include "sim/plan/extensions.hpp"
#include "sim/plan/stages.hpp"

namespace flowsim::plan {

Compiled compile(const FileSource& files, const std::string& path, const Limits& limits) {
  MemoryMeter::of_this_thread().set_limit(limits.memory_bytes);
  Compiled compiled;
  compiled.plan.catalog =
      std::make_shared<const spec::Catalog>(spec::load(files, path, compiled.diagnostics));
  compile_collections(compiled);
  compile_derivations(compiled, limits);
  compile_tests(compiled);
  compile_assumptions(compiled);
  check_tasks(compiled);
  for (Diagnostic& read : find_reads_of_extensions(compiled.plan)) {
    compiled.advice.add(std::move(read));
  }
  return compiled;
}

void advise_if_publishable(Compiled& compiled, const spec::Entity& owner, Location where,
                           std::string_view extension) {
  if (owner.in_side_file) return;
  compiled.advice.add(
      warning("not-publishable", std::move(where),
              fmt::format("{} is flowsim's own, and flowctl will reject this file", extension))
          .with_hint(fmt::format("move {} to {}", owner.name.value,
                                 spec::side_file_path(owner.name.where.file->path()))));
}

}  // namespace flowsim::plan
