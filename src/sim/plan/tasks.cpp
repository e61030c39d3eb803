#include <fmt/core.h>

#include "sim/plan/stages.hpp"

namespace flowsim::plan {
namespace {

void check_task(Compiled& compiled, const spec::Task& task) {
  if (task.deleted) return;
  check_count(compiled, task, task.bindings.size(), task.indirect_specs, "bindings");
  for (const spec::Task::Binding& binding : task.bindings) {
    if (binding.disabled || !binding.source.collection.where) continue;
    const CollectionId id = resolve_reference(compiled, binding.source.collection);
    if (!task.disabled) compile_source(compiled, id, binding.source);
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
