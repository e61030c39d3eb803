#include <fmt/core.h>

#include <optional>
#include <utility>

#include "data/doc/stamp.hpp"
#include "jobs/test/steps/steps.hpp"

namespace flowsim::testing {
namespace {

/// Combines the documents of one transaction, as a writer does. An undefined collection has no key,
/// and its documents stay as they are.
class Batch {
 public:
  explicit Batch(const collection::Collection& collection) {
    if (!collection.is_defined()) return;
    combiner_.emplace(*collection.write_schema, collection.key, schema::Combiner::Mode::Partial,
                      "");
  }

  Status add(const doc::Document& document, const schema::Provenance& provenance) {
    if (!combiner_) {
      documents_.push_back({document, provenance});
      return {};
    }
    Status added = combiner_->add(document, provenance);
    if (added) return added;
    return std::move(added.error())
        .with_detail("the document comes from " + provenance.origin.describe());
  }

  Result<std::vector<schema::Combined>> finish() && {
    if (combiner_) TRY(combiner_->drain(documents_));
    return std::move(documents_);
  }

 private:
  std::optional<schema::Combiner> combiner_;
  std::vector<schema::Combined> documents_;
};

}  // namespace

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
  // They gain `_meta` only now. Flow's runner checks them as they were written, and only a
  // transform that reads them sees it.
  doc::Builder builder;
  for (schema::Combined& written : documents) {
    TRY(doc::add_uuid_placeholder(written.document.root(), builder));
    written.document = builder.finish();
  }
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
