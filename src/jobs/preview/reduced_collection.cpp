#include "jobs/preview/reduced_collection.hpp"

#include <utility>

namespace flowsim::preview {

ReducedCollection::ReducedCollection(const collection::Collection& collection)
    : collection_{collection},
      combiner_{*collection.read_schema, collection.key, schema::Combiner::Mode::Full} {}

Status ReducedCollection::add(const doc::Document& document, const schema::Provenance& provenance) {
  Status added = combiner_.add(document, provenance);
  if (added) return added;
  added.error().where = provenance.origin.location();
  return std::move(added.error())
      .with_detail("while reducing what this line led to in " + collection_.name);
}

Result<std::vector<schema::Combined>> ReducedCollection::finish() {
  std::vector<schema::Combined> reduced;
  TRY(combiner_.drain(reduced));
  // A key whose last reduction deleted it would have no row in a materialization either.
  std::erase_if(reduced, [](const schema::Combined& one) { return one.deleted; });
  return reduced;
}

}  // namespace flowsim::preview
