#include "jobs/test/steps/batch.hpp"

#include <utility>

#include "data/doc/stamp.hpp"

namespace flowsim::testing {

Batch::Batch(const collection::Collection& collection) {
  if (!collection.is_defined()) return;
  combiner_.emplace(*collection.write_schema, collection.key, schema::Combiner::Mode::Partial, "");
}

Status Batch::add(const doc::Document& document, const schema::Provenance& provenance) {
  if (!combiner_) {
    documents_.push_back({document, provenance});
    return {};
  }
  Status added = combiner_->add(document, provenance);
  if (added) return added;
  return std::move(added.error())
      .with_detail("the document comes from " + provenance.origin.describe());
}

Result<std::vector<schema::Combined>> Batch::finish() && {
  if (combiner_) TRY(combiner_->drain(documents_));
  return std::move(documents_);
}

Status add_uuids(std::span<schema::Combined> documents) {
  doc::Builder builder;
  for (schema::Combined& written : documents) {
    TRY(doc::add_uuid_placeholder(written.document.root(), builder));
    written.document = builder.finish();
  }
  return {};
}

}  // namespace flowsim::testing
