#include "sim/state/saved_state.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace flowsim::sim {
namespace {

bool runs_by_name(const Simulation& simulation, std::string_view name) {
  const auto id = simulation.plan().find_derivation(name);
  return id && simulation.runs(*id);
}

std::string kind_of(const plan::Derivation& derivation) { return derivation.spec->kind.value; }

const std::string& source_of(const Simulation& simulation, const ReadQueue& queue) {
  return simulation.plan().collections[queue.transform->source].name;
}

const ReadQueue* find_queue(const Simulation& simulation, plan::DerivationId id,
                            std::string_view transform, std::string_view source) {
  for (const ReadQueue& queue : simulation.queues()) {
    if (queue.derivation != id || queue.transform->name != transform) continue;
    return source_of(simulation, queue) == source ? &queue : nullptr;
  }
  return nullptr;
}

Diagnostic transform_gone(Location where, std::string_view derivation, std::string_view transform,
                          const SavedReads& reads) {
  return error("transform-gone", std::move(where),
               fmt::format("reads of {} are pending for the transform {} of {}, which is gone",
                           reads.source, transform, derivation))
      .with_hint("restore the transform, and run its reads with --drain before removing it");
}

Result<SavedFile> add_shard(StateFolder::Draft& draft, std::string_view derivation,
                            std::size_t shard, std::string_view extension,
                            FunctionRef<Status(OpenFile&)> fill) {
  return draft.add(fmt::format("{}-shard{}", derivation, shard), extension, fill);
}

Result<SavedFile> add_reads(StateFolder::Draft& draft, std::string_view derivation,
                            std::string_view transform, FunctionRef<Status(OpenFile&)> fill) {
  return draft.add(fmt::format("{}-{}", derivation, transform), "jsonl", fill);
}

/// A function that fills a file with the bytes of `original`, which it borrows.
auto copier_of(const OpenFile& original) {
  return [&original](OpenFile& copy) {
    return original.for_each_piece([&](std::string_view piece) { return copy.append(piece); });
  };
}

// Even a shard that no document reached is saved, since it has had its migrations and its seed.
Result<SavedDerivation> save_derivation(Simulation& simulation, plan::DerivationId id,
                                        std::uint64_t round_robin_count,
                                        StateFolder::Draft& draft) {
  const plan::Derivation& derivation = simulation.plan().derivations[id];
  const std::string_view extension = derivation.program->traits().saved_as;
  SavedDerivation saved{kind_of(derivation), round_robin_count};
  for (std::uint32_t shard = 0; shard < simulation.shard_count(id); ++shard) {
    const auto fill = [&](OpenFile& file) { return simulation.save_shard_to(id, shard, file); };
    saved.shards.push_back(TRY(add_shard(draft, derivation.name, shard, extension, fill)));
  }
  for (const ReadQueue& queue : simulation.queues()) {
    if (queue.derivation != id || queue.reads.empty()) continue;
    const std::string& transform = queue.transform->name;
    const auto fill = [&](OpenFile& lines) { return write_pending(queue, lines); };
    SavedFile file = TRY(add_reads(draft, derivation.name, transform, fill));
    saved.pending[transform] = {source_of(simulation, queue), std::move(file)};
  }
  return saved;
}

/// Leaves out what the manifest says of names that the plan no longer has.
Snapshot snapshot_in(const Manifest& manifest, const plan::Plan& plan) {
  Snapshot snapshot{manifest.clock, manifest.next_sequence};
  snapshot.stamps.resize(plan.collections.size());
  for (const auto& [name, stamp] : manifest.stamps) {
    if (const auto id = plan.find_collection(name)) snapshot.stamps[*id] = stamp;
  }
  snapshot.round_robin_counts.resize(plan.derivations.size());
  for (const auto& [name, saved] : manifest.derivations) {
    if (const auto id = plan.find_derivation(name)) snapshot.round_robin_counts[*id] = saved.dealt;
  }
  return snapshot;
}

}  // namespace

Status SavedState::resume(Simulation& simulation) {
  if (!exists()) return {};
  const Manifest& manifest = *folder_.manifest();
  if (manifest.shards != simulation.options().shards) {
    return error("shards-changed", {},
                 fmt::format("the state in {} has {}, and this run has {}", path(),
                             count_of(manifest.shards, "shard"), simulation.options().shards))
        .with_hint(fmt::format("pass --shards {}, or name a new folder", manifest.shards));
  }
  simulation.restore(snapshot_in(manifest, simulation.plan()));
  for (const auto& [name, saved] : manifest.derivations) {
    Status resumed = resume_derivation(simulation, name, saved);
    if (resumed) continue;
    return std::move(resumed.error()).with_detail(fmt::format("resuming {} from {}", name, path()));
  }
  return {};
}

Status SavedState::resume_derivation(Simulation& simulation, const std::string& name,
                                     const SavedDerivation& saved) {
  const auto id = simulation.plan().find_derivation(name);
  if (!id) {
    if (saved.pending.empty()) return {};
    return transform_gone({}, name, saved.pending.begin()->first, saved.pending.begin()->second);
  }
  if (!simulation.runs(*id)) return {};
  TRY(resume_engines(simulation, *id, saved));
  for (const auto& [transform, reads] : saved.pending) {
    const ReadQueue* queue = find_queue(simulation, *id, transform, reads.source);
    const Location& where = simulation.plan().derivations[*id].spec->kind.where;
    if (!queue) return transform_gone(where, name, transform, reads);
    const OpenFile lines = TRY(folder_.open_saved(reads.file));
    TRY(read_pending(lines, simulation, *queue, origin_names_));
  }
  return {};
}

Status SavedState::resume_engines(Simulation& simulation, plan::DerivationId id,
                                  const SavedDerivation& saved) const {
  const plan::Derivation& derivation = simulation.plan().derivations[id];
  if (saved.kind != kind_of(derivation)) {
    return error("kind-changed", derivation.spec->kind.where,
                 fmt::format("this was a {} derivation when its state was saved", saved.kind))
        .with_hint("rename the derivation, or name a new folder to start afresh");
  }
  if (saved.shards.size() != simulation.shard_count(id)) {
    return damaged_state(path(),
                         fmt::format("it lists {}, not {}", count_of(saved.shards.size(), "shard"),
                                     simulation.shard_count(id)));
  }
  for (std::uint32_t shard = 0; shard < simulation.shard_count(id); ++shard) {
    const OpenFile image = TRY(folder_.open_saved(saved.shards[shard]));
    TRY(simulation.restore_shard(id, shard, image));
  }
  return {};
}

Status SavedState::save(Simulation& simulation) {
  return folder_.replace([&](StateFolder::Draft& draft) { return write(simulation, draft); });
}

Result<Manifest> SavedState::write(Simulation& simulation, StateFolder::Draft& draft) const {
  const plan::Plan& plan = simulation.plan();
  Manifest manifest = folder_.manifest().value_or(Manifest{});
  const Snapshot snapshot = TRY(simulation.snapshot());
  manifest.clock = snapshot.clock;
  manifest.shards = simulation.options().shards;
  manifest.next_sequence = snapshot.next_sequence;
  for (plan::CollectionId id = 0; id < plan.collections.size(); ++id) {
    const auto stamp = snapshot.stamps[id];
    if (stamp) manifest.stamps[plan.collections[id].name] = *stamp;
  }
  for (auto& [name, saved] : manifest.derivations) {
    if (!runs_by_name(simulation, name)) TRY(carry(name, saved, draft));
  }
  for (plan::DerivationId id = 0; id < plan.derivations.size(); ++id) {
    if (!simulation.runs(id)) continue;
    manifest.derivations[plan.derivations[id].name] =
        TRY(save_derivation(simulation, id, snapshot.round_robin_counts[id], draft));
  }
  return manifest;
}

Status SavedState::carry(const std::string& name, SavedDerivation& saved,
                         StateFolder::Draft& draft) const {
  for (std::size_t shard = 0; shard < saved.shards.size(); ++shard) {
    const OpenFile image = TRY(folder_.open_saved(saved.shards[shard]));
    const std::string& file = saved.shards[shard].name;
    const std::string extension = file.substr(file.rfind('.') + 1);
    saved.shards[shard] = TRY(add_shard(draft, name, shard, extension, copier_of(image)));
  }
  for (auto& [transform, reads] : saved.pending) {
    const OpenFile lines = TRY(folder_.open_saved(reads.file));
    reads.file = TRY(add_reads(draft, name, transform, copier_of(lines)));
  }
  return {};
}

void SavedState::report_idle(const Simulation& simulation, Diagnostics& notes) const {
  if (!exists()) return;
  for (const auto& [name, saved] : folder_.manifest()->derivations) {
    if (runs_by_name(simulation, name) || !simulation.plan().find_derivation(name)) continue;
    notes.add(note("state-not-run", {},
                   fmt::format("{} did not run: its saved state is kept, without this input", name))
                  .with_hint("pass --all to keep every derivation in step"));
  }
}

}  // namespace flowsim::sim
