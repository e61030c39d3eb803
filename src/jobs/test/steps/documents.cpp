#include <fmt/core.h>

#include <utility>

#include "jobs/test/steps/batch.hpp"
#include "jobs/test/steps/steps.hpp"

namespace flowsim::testing {

Status run_step(const plan::Ingest& step, const Location& where, StepRunner& runner) {
  Batch batch{runner.plan().collections[step.collection]};
  for (std::size_t i = 0; i < step.documents.size(); ++i) {
    // An origin numbers the documents of a step only if there are several.
    const std::size_t number = step.documents.size() > 1 ? i + 1 : 0;
    TRY(batch.add(step.documents[i], {Origin::of(where, number)}));
    TRY(runner.views().note_uncombined(step.collection, step.documents[i]));
  }
  auto documents = TRY(std::move(batch).finish());
  TRY(runner.keep_written(step.collection, documents));
  TRY(add_uuids(documents));
  TRY(runner.simulation().publish(step.collection, documents));
  return runner.simulation().settle();
}

Status run_step(const plan::Verify& step, const Location& where, StepRunner& runner) {
  // As in Flow, the clock jumps ahead until every delayed read that can reach the collection has
  // run.
  if (!runner.is_timed())
    TRY(runner.simulation().drain(runner.plan().upstream_of(step.collection)));

  const collection::Collection& collection = runner.plan().collections[step.collection];
  Comparison comparison{.expected = step.documents, .key = collection.key};
  comparison.actual = TRY(runner.views().reduce(step, runner.written_to(step.collection)));
  if (auto unsteady = runner.views().check_grouping(step, where, comparison.actual)) {
    runner.warnings().add(std::move(*unsteady));
  }
  return runner.expect(std::move(comparison), "document", where,
                       fmt::format("the documents of {} are not as expected", collection.name));
}

}  // namespace flowsim::testing
