#include <fmt/core.h>

#include "base/suggest.hpp"
#include "catalog/spec/load.hpp"
#include "data/schema/compiler.hpp"
#include "sim/plan/stages.hpp"

namespace flowsim::plan {

void compile_assumptions(Compiled& compiled) {
  Plan& plan = compiled.plan;
  if (plan.catalog->assumptions.empty()) return;
  schema::Compiler schemas{*plan.catalog->library};
  for (const spec::Assumption& written : plan.catalog->assumptions) {
    const spec::Name& name = written.collection;
    if (!written.in_side_file) {
      compiled.advice.add(
          warning("not-publishable", name.where,
                  "`assume` is flowsim's own, and flowctl will reject this file")
              .with_hint("move it to " + spec::side_file_path(name.where.file->path())));
    }
    const auto id = plan.find_collection(name.value);
    if (!id) {
      // The name may be defined in the part of the catalog that could not be read.
      if (plan.catalog->incomplete) continue;
      compiled.diagnostics.add(
          error("unknown-collection", name.where,
                fmt::format("{} is neither defined nor read by any transform", name.value))
              .with_hint(did_you_mean(name.value, plan.collection_names(),
                                      "name a source of a derivation")));
      continue;
    }
    Assumptions& assumed = plan.assumptions[*id];
    assumed.has_unique_keys = assumed.has_unique_keys || written.has_unique_keys;
    if (written.schema == nullptr) continue;
    if (auto schema = schemas.compile(*written.schema, nullptr, compiled.diagnostics))
      assumed.schemas.push_back(*schema);
  }
}

}  // namespace flowsim::plan
