#include "sim/plan/extensions.hpp"

#include <fmt/core.h>

#include "catalog/spec/load.hpp"
#include "sim/plan/engine_kinds.hpp"

namespace flowsim::plan {

bool is_extension(const spec::Derive& derive) {
  const EngineKind* kind = find_engine_kind(derive);
  return kind != nullptr && kind->is_extension;
}

std::vector<Diagnostic> find_reads_of_extensions(const Plan& plan) {
  std::vector<Diagnostic> found;
  const auto check = [&](const spec::Entity& reader, const spec::Name& source) {
    if (reader.in_side_file || reader.deleted) return;
    const auto id = plan.find_collection(source.value);
    const spec::Collection* read = id ? plan.collections[*id].spec : nullptr;
    if (read == nullptr || !read->derive || !is_extension(*read->derive)) return;
    found.push_back(
        warning("not-publishable", source.where,
                fmt::format("{} reads {}, a {} derivation, which Flow cannot run",
                            reader.name.value, source.value, read->derive->kind.value))
            .with_hint(fmt::format("move {} to {}", reader.name.value,
                                   spec::side_file_path(reader.name.where.file->path()))));
  };
  for (const spec::Collection& reader : plan.catalog->collections) {
    // An extension outside a side file has a warning of its own.
    if (!reader.derive || is_extension(*reader.derive)) continue;
    for (const spec::Transform& transform : reader.derive->transforms) {
      if (!transform.disabled) check(reader, transform.source.collection);
    }
  }
  for (const spec::Task& reader : plan.catalog->materializations) {
    for (const spec::Task::Binding& binding : reader.bindings) {
      if (!binding.disabled) check(reader, binding.source.collection);
    }
  }
  return found;
}

}  // namespace flowsim::plan
