#include "jobs/preview/explain/explain.hpp"

#include <fmt/core.h>

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "jobs/preview/explain/recorder.hpp"
#include "jobs/preview/explain/story.hpp"
#include "jobs/preview/explain/survey.hpp"
#include "jobs/preview/reduced_collection.hpp"
#include "jobs/preview/replay_once.hpp"
#include "sim/input/spool.hpp"

namespace flowsim::explain {
namespace {

class DeafSink final : public preview::Sink {
 public:
  Status on_documents(plan::DerivationId, std::span<const schema::Combined>) override { return {}; }
};

/// What the first replay found.
struct Findings {
  Selection selection;
  /// If it failed, the selection covers the run up to there.
  Status replayed;
  std::string sample_key;
};

Result<Findings> survey_input(const FileSource& files, const plan::Plan& plan,
                              const preview::Scope& scope, preview::Options options,
                              const Question& question) {
  options.reduced = options.dump_state = options.output_state = options.stats = false;
  options.recording = nullptr;
  Survey survey{plan, question};
  DeafSink sink;
  Status replayed = preview::replay_once(files, plan, scope, options, sink,
                                         {.observer = &survey, .may_save = false});
  Selection selection = TRY(survey.select());
  return Findings{std::move(selection), std::move(replayed), survey.sample_key()};
}

bool runs_only_sqlite(const plan::Plan& plan, const preview::Scope& scope) {
  for (plan::DerivationId id = 0; id < plan.derivations.size(); ++id) {
    if (scope.running[id] && plan.derivations[id].sqlite == nullptr) return false;
  }
  return true;
}

Status add_reduced(Chapter& chapter, const Record& record, const plan::Plan& plan) {
  const collection::Collection& collection =
      plan.collections[plan.derivations[chapter.derivation].collection];
  preview::ReducedCollection reducer{collection};
  for (const std::vector<Step>& steps : chapter.documents) {
    TRY(reducer.add(record.outputs[steps.front().output].document, {}));
  }
  if (chapter.documents.empty()) return {};
  // They share one key, which is gone if they deleted it.
  const std::vector<schema::Combined> reduced = TRY(reducer.finish());
  chapter.reduced = reduced.empty() ? doc::Document{} : reduced.front().document;
  return {};
}

Diagnostic key_not_seen(const plan::Plan& plan, const Question& question,
                        const std::string& sample_key) {
  const plan::DerivationId id = question.first_shown();
  const collection::Collection& collection = plan.collections[plan.derivations[id].collection];
  std::vector<std::string> pointers;
  pointers.reserve(collection.key.size());
  for (const doc::Extractor& part : collection.key) pointers.push_back(part.pointer.text());
  const SoughtKey& key = question.key_in(id);
  return error("key-not-seen", {},
               fmt::format("nothing was published under {}, and no read had that key",
                           abbreviate(key.to_json())))
      .with_detail(fmt::format("the key of {} is [{}], {}", collection.name, join(pointers, ", "),
                               sample_key.empty() ? "and it published nothing at all"
                                                  : "such as " + abbreviate(sample_key)))
      .with_hint(key.fits() ? "check its spelling and its type, and that the run reaches it"
                            : fmt::format("give a JSON array of {}",
                                          count_of(collection.key.size(), "value")));
}

}  // namespace

Status replay_and_explain(const FileSource& files, const plan::Plan& plan,
                          const preview::Scope& scope, preview::Options options,
                          preview::Sink& sink) {
  ASSERT(options.explain.has_value());
  const Question question{*options.explain, plan, scope};
  const sim::Spool spool = TRY(sim::Spool::of(options.input.files, options.input.timeout));
  sink.on_diagnostics(spool.notes());
  options.input.files = spool.files();
  Findings first = TRY(survey_input(files, plan, scope, options, question));
  options.input.is_known_valid = static_cast<bool>(first.replayed);
  Selection& selection = first.selection;
  const bool was_seen = !selection.reads.empty() || !selection.outputs.empty();

  selection.outputs_follow_reads = runs_only_sqlite(plan, scope);
  Recorder recorder{plan, selection};
  bool is_untold = was_seen;
  const auto tell = [&]() -> Status {
    if (!std::exchange(is_untold, false)) return {};
    Story story = compose_story(recorder.record(), question, scope);
    story.unlisted_reads = selection.unlisted_reads;
    for (Chapter& chapter : story.chapters) {
      if (options.reduced) TRY(add_reduced(chapter, story.record, plan));
    }
    return sink.on_story(story);
  };
  const bool will_succeed = was_seen && first.replayed;
  Status replayed = preview::replay_once(
      files, plan, scope, options, sink,
      {.observer = &recorder, .in_place_of_documents = tell, .may_save = will_succeed});
  if (!replayed) {
    // The run's own failure is the one to report.
    static_cast<void>(tell());
    return replayed;
  }
  // Only what depends on the machine, such as a module's timeout, fails once and not twice.
  TRY(std::move(first.replayed));
  return was_seen ? Status{} : key_not_seen(plan, question, first.sample_key);
}

}  // namespace flowsim::explain
