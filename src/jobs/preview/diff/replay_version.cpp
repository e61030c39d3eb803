#include "jobs/preview/diff/replay_version.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <utility>

#include "base/temporary_folder.hpp"
#include "base/text.hpp"
#include "jobs/preview/reduced_collection.hpp"
#include "jobs/preview/replay_once.hpp"

namespace flowsim::diff {
namespace {

/// Reducing puts a key such as 2.0 after every integer, while comparing pairs keys by their value.
std::vector<doc::Document> in_key_order(std::vector<schema::Combined> reduced,
                                        const doc::Key& key) {
  std::vector<doc::Document> documents;
  documents.reserve(reduced.size());
  for (schema::Combined& one : reduced) documents.push_back(std::move(one.document));
  const auto precedes = [&](const doc::Document& a, const doc::Document& b) {
    return doc::compare_keys(key, a.root(), b.root()) < 0;
  };
  if (!std::ranges::is_sorted(documents, precedes)) std::ranges::stable_sort(documents, precedes);
  return documents;
}

/// Reduces the compared collections of one version. They are matched by name, so the documents may
/// come from the replays of several plans in turn.
class Collector final : public preview::Sink {
 public:
  /// Borrows all its arguments.
  Collector(const plan::Plan& reducing, const Pairing& pairing, const Callbacks& callbacks)
      : compared_{pairing.compared}, callbacks_{callbacks} {
    for (const Comparison& one : compared_) {
      const auto id = reducing.find_derivation(one.name);
      if (id)
        by_name_.emplace(one.name, reducing.collections[reducing.derivations[*id].collection]);
    }
  }

  /// `input` follows this replay alone. The notes are those of the last replay.
  Status replay(const Version& version, const preview::Options& options,
                sim::PlayerCallbacks input) {
    input_ = std::move(input);
    notes_ = {};
    return preview::replay_once(disk(), version.plan, version.scope, options, *this);
  }

  Status finish(Replayed& replayed) {
    replayed.notes.add(std::move(notes_));
    for (const Comparison& one : compared_) {
      const auto found = by_name_.find(one.name);
      if (found == by_name_.end()) continue;
      replayed.reduced[one.name] = in_key_order(TRY(found->second.finish()), one.key);
    }
    return {};
  }

 private:
  preview::Listeners begin(const plan::Plan& plan, const preview::Scope&) override {
    plan_ = &plan;
    by_id_.clear();
    for (const plan::Derivation& derivation : plan.derivations) {
      const auto found = by_name_.find(derivation.name);
      by_id_.push_back(found == by_name_.end() ? nullptr : &found->second);
    }
    return {.input = input_};
  }

  Status on_documents(plan::DerivationId id, std::span<const schema::Combined> documents) override {
    if (by_id_[id] == nullptr) return {};
    for (const schema::Combined& published : documents) {
      schema::Provenance provenance = published.provenance;
      provenance.origin.file = lasting_copy_of(provenance.origin.file);
      TRY(by_id_[id]->add(published.document, provenance));
    }
    return {};
  }

  void on_diagnostics(const Diagnostics& diagnostics) override {
    for (const Diagnostic& one : diagnostics.all()) {
      // What the baseline ran and the catalog does not is no loss: the state is not kept.
      if (one.code != "state-not-run") notes_.add(one);
    }
  }

  void on_log(plan::DerivationId id, std::string_view text) override {
    if (callbacks_.on_log) callbacks_.on_log(plan_->derivations[id].name, text);
  }

  /// The name of a file of input lasts only as long as its replay, and reducing ends after that.
  std::string_view lasting_copy_of(std::string_view file) {
    if (file != last_file_) last_file_ = *file_names_.emplace(file).first;
    return last_file_;
  }

  const std::vector<Comparison>& compared_;
  const Callbacks& callbacks_;
  std::map<std::string, preview::ReducedCollection> by_name_;
  std::set<std::string, std::less<>> file_names_;
  std::string_view last_file_;
  Diagnostics notes_;

  // These are for the replay that is going on.
  const plan::Plan* plan_ = nullptr;
  sim::PlayerCallbacks input_;
  /// Null for a derivation whose documents are not wanted.
  std::vector<preview::ReducedCollection*> by_id_;
};

Result<sim::Bookmark> replay_until_upgrade(const Version& before, const Options& options,
                                           const std::string& state, const Callbacks& callbacks,
                                           Collector& collector) {
  preview::Options until = options.preview;
  until.input.stop = {until.input.stop.line, options.upgrade_at, true};
  until.replay.clock.advance.reset();
  until.replay.clock.until.reset();
  until.drain = false;
  until.state_dir = state;
  sim::Bookmark bookmark;
  TRY(collector.replay(before, until,
                       {.on_progress = callbacks.on_progress,
                        .on_pause = [&](const sim::Bookmark& paused) { bookmark = paused; }}));
  return bookmark;
}

/// Gives the number of documents that the input still had.
Result<std::uint64_t> replay_after_upgrade(const Version& after, const Options& options,
                                           const std::string& state, const sim::Bookmark& bookmark,
                                           const Callbacks& callbacks, Collector& collector) {
  preview::Options rest = options.preview;
  rest.input.from = bookmark;
  rest.replay.clock.start.reset();
  rest.seed_state.clear();
  rest.state_from = state;
  std::uint64_t documents = 0;
  const auto on_progress = [&](const sim::PlayerProgress& progress) {
    documents = progress.documents;
    if (callbacks.on_progress) callbacks.on_progress(progress);
  };
  Status ran = collector.replay(after, rest, {.on_progress = on_progress});
  if (ran) return documents;
  // The user named no folder, and cannot name another.
  Diagnostic& fault = ran.error();
  for (std::string& detail : fault.details) {
    detail = replace_all(detail, state, "the baseline's state");
  }
  if (fault.code == "kind-changed" || fault.code == "query-changed") {
    fault.hint = "rename the derivation, or leave out --upgrade-at to compare from the start";
  }
  return std::move(ran).failure();
}

/// Flow has a transform that it does not know read its source from the first document.
void note_missed_backfills(const Pairing& pairing, Diagnostics& notes) {
  const plan::Plan& after = pairing.after.plan;
  for (plan::DerivationId id = 0; id < after.derivations.size(); ++id) {
    if (!pairing.after.scope.running[id]) continue;
    const plan::Derivation& derivation = after.derivations[id];
    const auto old = pairing.before.plan.find_derivation(derivation.name);
    for (const plan::Transform& transform : derivation.transforms) {
      const auto goes_on_as_it = [&](const plan::Transform& was) {
        return was.name == transform.name && was.spec->backfill >= transform.spec->backfill;
      };
      if (old &&
          std::ranges::any_of(pairing.before.plan.derivations[*old].transforms, goes_on_as_it))
        continue;
      notes.add(note("backfill-not-run", transform.spec->name.where,
                     fmt::format("{} read only what came after the upgrade, while in Flow it would "
                                 "read all of {}",
                                 transform.name, after.collections[transform.source].name))
                    .with_hint("leave out --upgrade-at to see it read all the input"));
    }
  }
}

Status upgrade(const Pairing& pairing, const Options& options, const Callbacks& callbacks,
               Replayed& replayed) {
  const TemporaryFolder state = TRY(TemporaryFolder::create());
  Collector collector{pairing.after.plan, pairing, callbacks};
  replayed.ended_before_upgrade = true;
  const sim::Bookmark bookmark =
      TRY(replay_until_upgrade(pairing.before, options, state.path(), callbacks, collector));
  replayed.ended_before_upgrade = false;
  const std::uint64_t documents = TRY(
      replay_after_upgrade(pairing.after, options, state.path(), bookmark, callbacks, collector));
  if (documents == 0) {
    replayed.notes.add(
        note("nothing-after-upgrade", {},
             fmt::format("no input came after {}, so the catalog ran only its migrations and the "
                         "reads that were pending",
                         format_instant(*options.upgrade_at)))
            .with_hint("give --upgrade-at an earlier instant"));
  }
  note_missed_backfills(pairing, replayed.notes);
  return collector.finish(replayed);
}

}  // namespace

Replayed replay_version(const Version& version, const Pairing& pairing, const Options& options,
                        const Callbacks& callbacks) {
  preview::Options throughout = options.preview;
  // The clock gets to the upgrade even if the input does not, and must do so in both replays.
  throughout.replay.clock.at_least = options.upgrade_at;
  Collector collector{version.plan, pairing, callbacks};
  Replayed replayed;
  replayed.status = collector.replay(version, throughout, {.on_progress = callbacks.on_progress});
  if (replayed.status) replayed.status = collector.finish(replayed);
  return replayed;
}

Replayed replay_upgrade(const Pairing& pairing, const Options& options,
                        const Callbacks& callbacks) {
  ASSERT(options.upgrade_at);
  Replayed replayed;
  replayed.status = upgrade(pairing, options, callbacks, replayed);
  return replayed;
}

}  // namespace flowsim::diff
