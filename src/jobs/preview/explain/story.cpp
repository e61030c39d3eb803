#include "jobs/preview/explain/story.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "data/doc/order.hpp"
#include "jobs/preview/explain/selection.hpp"

namespace flowsim::explain {
namespace {

class Composer {
 public:
  Composer(const Record& record, const Question& question) : record_{record}, question_{question} {}

  /// A chain may be as long as a run, so this does not recurse.
  std::vector<Step> steps_back_from(Index document) {
    told_.insert(document);
    std::vector<Step> steps;
    std::vector<Index> waiting{document};
    while (!waiting.empty()) {
      const Step& step = steps.emplace_back(step_of(waiting.back()));
      waiting.pop_back();
      for (auto hop = step.hops.rbegin(); hop != step.hops.rend(); ++hop) {
        const std::optional<Index> read = record_.emissions[hop->emission].read;
        const std::optional<Index> source = read ? record_.reads[*read].source : std::nullopt;
        if (source && told_.insert(*source).second) waiting.push_back(*source);
      }
    }
    return steps;
  }

 private:
  Step step_of(Index index) const {
    const Output& output = record_.outputs[index];
    const std::size_t count = std::min(output.emissions.size(), kMostCombined);
    Step step{index, {}, output.unlisted + output.emissions.size() - count};
    for (const Index emission : std::span{output.emissions}.last(count)) {
      step.hops.push_back({emission});
    }
    if (question_.shows_earlier_reads(output.derivation)) add_earlier_reads(step.hops);
    return step;
  }

  /// Each shuffle key's earlier reads count back from its last hop, and go before its first.
  void add_earlier_reads(std::vector<Hop>& hops) const {
    struct Run {
      Hop* first;
      Index last_read;
    };
    std::vector<Run> runs;
    std::set<Index> own_reads;
    for (Hop& hop : hops) {
      const std::optional<Index> read = record_.emissions[hop.emission].read;
      if (!read || !record_.reads[*read].shuffle_key) continue;
      own_reads.insert(*read);
      const auto run = std::ranges::find_if(runs, [&](const Run& other) {
        return doc::equal(record_.reads[other.last_read].shuffle_key.root(),
                          record_.reads[*read].shuffle_key.root());
      });
      if (run == runs.end()) {
        runs.push_back({&hop, *read});
      } else {
        run->last_read = *read;
      }
    }
    for (const Run& run : runs) {
      run.first->earlier = record_.reads_before(run.last_read);
      std::erase_if(run.first->earlier, [&](Index read) { return own_reads.contains(read); });
    }
  }

  const Record& record_;
  const Question& question_;
  std::set<Index> told_;
};

}  // namespace

Story compose_story(const Record& record, const Question& question, const preview::Scope& scope) {
  Story story{record};
  Composer composer{record, question};
  bool has_documents = false;
  for (const plan::DerivationId id : scope.shown) {
    Chapter& chapter = story.chapters.emplace_back(Chapter{id, question.key_in(id).to_json()});
    for (Index index = 0; index < record.outputs.size(); ++index) {
      const Output& output = record.outputs[index];
      if (output.derivation != id || !question.is_about(id, output.document.root())) continue;
      chapter.documents.push_back(composer.steps_back_from(index));
      has_documents = true;
    }
  }
  if (has_documents) return story;
  for (Index index = 0; index < record.reads.size(); ++index) {
    const Read& read = record.reads[index];
    if (question.is_met_by(read.derivation, read.transform, read.document.root())) {
      story.fruitless_reads.push_back(index);
    }
  }
  return story;
}

}  // namespace flowsim::explain
