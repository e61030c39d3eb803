#include "catalog/collection/names.hpp"
#include "engines/sqlite/program.hpp"
#include "engines/stream/streaming/program.hpp"
#include "sim/plan/shuffles.hpp"
#include "sim/plan/stages.hpp"

namespace flowsim::plan {
namespace {

std::optional<Instant> bound_of(const std::optional<spec::Located<Instant>>& written) {
  return written ? std::optional{written->value} : std::nullopt;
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
    if (derive.disabled) continue;
    const bool needs_no_shuffle =
        derive.query && written.shuffle.kind == spec::Shuffle::Kind::Omitted;
    derivation.transforms.push_back({
        .name = written.name.value,
        .spec = &written,
        .source = source,
        .selector = compile_source(compiled, source, written.source),
        .shuffle_key = needs_no_shuffle ? std::nullopt
                                        : shuffles.add(written, compiled.plan.collections[source]),
        .read_delay = written.read_delay,
        .priority = written.priority,
        .not_before = bound_of(written.source.not_before),
        .not_after = bound_of(written.source.not_after),
    });
  }
  derivation.shuffle_types = std::move(shuffles).finish();
}

/// The one place that tells the kinds of derivation apart.
std::shared_ptr<const engine::Program> compile_program(Compiled& compiled,
                                                       const Derivation& derivation,
                                                       const Limits& limits) {
  const spec::Derive& derive = *derivation.spec;
  if (derive.disabled) return nullptr;
  if (derive.query) {
    return collect(stream::compile_derivation(derive, compiled.advice), compiled.diagnostics)
        .value_or(nullptr);
  }
  if (derive.kind.value != "sqlite") return nullptr;
  std::vector<sqlite::TransformSource> sources;
  for (const Transform& transform : derivation.transforms) {
    if (transform.spec->lambda_broken) continue;
    sources.push_back({transform.spec, &compiled.plan.collections[transform.source]});
  }
  return sqlite::Program::compile(derive, sources, limits, compiled.diagnostics);
}

}  // namespace

void compile_derivations(Compiled& compiled, const Limits& limits) {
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
    compile_transforms(compiled, derivation);
    if (derive.query)
      advise_if_publishable(compiled, *written, derive.kind.where, "a stream derivation");
    if (derive.using_broken) continue;
    // With a fault in the grammar, it is compiled only for the sake of its errors.
    auto program = compile_program(compiled, derivation, limits);
    if (!written->broken) derivation.program = std::move(program);
  }
}

}  // namespace flowsim::plan
