#include <fmt/core.h>

#include "base/suggest.hpp"
#include "catalog/collection/keys.hpp"
#include "sim/plan/stages.hpp"

namespace flowsim::plan {
namespace {

Diagnostic unknown_field(const collection::Collection& source, const spec::Name& name) {
  std::vector<std::string_view> fields;
  fields.reserve(source.projections.size());
  for (const collection::Projection& one : source.projections) fields.emplace_back(one.field);
  return error("unknown-field", name.where,
               fmt::format("`{}` is not a field of {}", name.value, source.name))
      .with_hint(did_you_mean(name.value, fields, "declare it in the schema, or remove it here"));
}

void check_fields(Compiled& compiled, const collection::Collection& source,
                  const spec::Task::Binding& binding) {
  // Flow may know fields of an open collection that nothing here declares.
  if (source.broken || source.is_open()) return;
  for (const spec::Name& name : binding.required_fields) {
    if (!source.find_projection(name.value)) compiled.diagnostics.add(unknown_field(source, name));
  }
  for (const spec::Name& name : binding.excluded_fields) {
    if (source.find_projection(name.value)) continue;
    // Flow refuses it only if the published binding did not exclude it too.
    Diagnostic unknown = unknown_field(source, name);
    unknown.severity = Severity::Warning;
    compiled.advice.add(std::move(unknown));
  }
  for (const spec::Name& name : binding.group_by) {
    const collection::Projection* field = source.find_projection(name.value);
    if (field == nullptr) {
      compiled.diagnostics.add(unknown_field(source, name));
    } else if (!collection::is_keyable(field->types)) {
      compiled.diagnostics.add(
          error("bad-key", name.where,
                fmt::format("`{}` may be {}, so Flow cannot group by it", name.value,
                            field->types.describe()))
              .with_hint("group by fields that are integers, strings or booleans"));
    }
  }
}

void check_task(Compiled& compiled, const spec::Task& task) {
  if (task.deleted) return;
  check_count(compiled, task, task.bindings.size(), task.indirect_specs, "bindings");
  for (const spec::Task::Binding& binding : task.bindings) {
    if (binding.disabled || !binding.source.collection.where) continue;
    const CollectionId id = resolve_reference(compiled, binding.source.collection);
    check_time_bounds(compiled, binding.source);
    if (task.disabled) continue;
    compile_selector(compiled, id, binding.source);
    check_fields(compiled, compiled.plan.collections[id], binding);
  }
}

}  // namespace

void check_count(Compiled& compiled, const spec::Entity& owner, std::size_t count,
                 bool indirect_specs, std::string_view what) {
  const std::size_t most = indirect_specs ? 65'436 : 10'000;
  if (count <= most) return;
  compiled.diagnostics.add(
      error("too-many", owner.name.where,
            fmt::format("{} has {} {}, and Flow allows {}", owner.name.value, count, what, most))
          .with_hint("split it in two"));
}

void check_tasks(Compiled& compiled) {
  for (const auto& task : compiled.plan.catalog->captures) check_task(compiled, task);
  for (const auto& task : compiled.plan.catalog->materializations) check_task(compiled, task);
}

}  // namespace flowsim::plan
