#include <fmt/core.h>

#include "catalog/collection/names.hpp"
#include "sim/plan/engine_kinds.hpp"
#include "sim/plan/extensions.hpp"
#include "sim/plan/shuffles.hpp"
#include "sim/plan/stages.hpp"
#include "sim/plan/too_old.hpp"

namespace flowsim::plan {
namespace {

std::optional<Instant> bound_of(const std::optional<spec::Located<Instant>>& written) {
  return written ? std::optional{written->value} : std::nullopt;
}

/// Flow's grammar asks for a shuffle, so even what is disabled or deleted needs one.
void check_shuffles_are_given(const spec::Derive& derive, Diagnostics& diagnostics) {
  if (is_extension(derive)) return;
  for (const spec::Transform& transform : derive.transforms) {
    if (transform.shuffle.kind != spec::Shuffle::Kind::Omitted) continue;
    if (!transform.source.collection.where) continue;
    diagnostics.add(
        error("missing-shuffle", transform.where,
              fmt::format("the transform {} needs a `shuffle`", transform.name.value))
            .with_hint(
                "use `shuffle: {key: [/field]}` if it keeps state, and `shuffle: any` if not"));
  }
}

void compile_transforms(Compiled& compiled, Derivation& derivation) {
  const spec::Derive& derive = *derivation.spec;
  collection::Namespace names;
  Shuffles shuffles{derive, compiled.diagnostics};
  for (const spec::Transform& written : derive.transforms) {
    collection::check_name(written.name, collection::NameForm::Token, "transform",
                           compiled.diagnostics);
    names.add(written.name, compiled.diagnostics);
    if (written.disabled || !written.source.collection.where) continue;
    const CollectionId source = resolve_reference(compiled, written.source.collection);
    check_time_bounds(compiled, written.source);
    if (derive.disabled) continue;
    derivation.transforms.push_back({
        .name = written.name.value,
        .spec = &written,
        .source = source,
        .selector = compile_selector(compiled, source, written.source),
        .shuffle_key = shuffles.add(written, compiled.plan.collections[source]),
        .read_delay = written.read_delay,
        .priority = written.priority,
        .not_before = bound_of(written.source.not_before),
        .not_after = bound_of(written.source.not_after),
    });
  }
  derivation.shuffle_types = std::move(shuffles).finish();
}

void compile_program(Compiled& compiled, const EngineKind& kind, const Limits& limits,
                     Derivation& derivation) {
  const collection::Collection& collection = compiled.plan.collections[derivation.collection];
  engine::CompileRequest request{.derive = *derivation.spec,
                                 .catalog = *compiled.plan.catalog,
                                 .collection = collection,
                                 .limits = limits,
                                 .diagnostics = compiled.diagnostics,
                                 .advice = compiled.advice};
  for (const Transform& transform : derivation.transforms) {
    if (transform.spec->lambda_broken) continue;
    request.transforms.push_back({transform.spec, &compiled.plan.collections[transform.source],
                                  transform.shuffle_key.value_or(doc::Key{})});
  }
  compile_unless_too_old(kind, request, derivation);
  // With a fault in the grammar, it was compiled only for the sake of its errors.
  if (collection.spec->broken) {
    derivation.program = nullptr;
    derivation.sqlite = nullptr;
    derivation.module = nullptr;
  }
}

}  // namespace

void compile_derivations(Compiled& compiled, const Limits& limits) {
  for (const spec::Collection& written : compiled.plan.catalog->collections) {
    if (written.derive) check_shuffles_are_given(*written.derive, compiled.diagnostics);
  }
  for (CollectionId id = 0; id < compiled.plan.collections.size(); ++id) {
    const spec::Collection* written = compiled.plan.collections[id].spec;
    if (!written || !written->derive) continue;
    const spec::Derive& derive = *written->derive;
    Derivation& derivation =
        compiled.plan.derivations.emplace_back(Derivation{.name = written->name.value,
                                                          .spec = &derive,
                                                          .collection = id,
                                                          .redact_salt = derive.redact_salt});
    check_count(compiled, *written, derive.transforms.size(), derive.indirect_specs, "transforms");
    const EngineKind* kind = find_engine_kind(derive);
    compile_transforms(compiled, derivation);
    if (is_extension(derive)) {
      advise_if_publishable(compiled, *written, derive.kind.where,
                            fmt::format("a {} derivation", kind->name));
    }
    if (kind && !derive.disabled && !derive.using_broken) {
      compile_program(compiled, *kind, limits, derivation);
    }
  }
}

}  // namespace flowsim::plan
