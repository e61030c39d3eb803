#include "data/schema/reduce/full_combine.hpp"

#include <algorithm>
#include <utility>

#include "base/assert.hpp"
#include "data/schema/reduce/reducer.hpp"

namespace flowsim::schema {
namespace {

Status with_origin(Status status, const Provenance& provenance) {
  if (status) return status;
  return std::move(status.error())
      .with_detail("the document comes from " + provenance.origin.describe());
}

}  // namespace

FullCombine::FullCombine(Schema schema, doc::Key key, std::size_t lead)
    : lead_{lead}, validator_{std::move(schema)}, keys_{std::move(key)} {
  ASSERT(lead > 0);
}

Status FullCombine::add(const doc::Document& document, const Provenance& provenance) {
  KeyTable::Slot& slot = keys_.find(document.root(), entries_.size(), document_of());
  if (slot.number == KeyTable::kNone) {
    slot.number = static_cast<std::uint32_t>(entries_.size());
    Entry& entry = entries_.emplace_back();
    entry.first = document;
    entry.settled.assign(document.root());
    entry.result.provenance = provenance;
    // What accumulates is not counted, since whoever keeps the documents has counted those.
    return memory_.charge(sizeof entry + KeyTable::kBytesEach + document.footprint());
  }
  Entry& entry = entries_[slot.number];
  entry.result.document = {};
  entry.result.provenance = {provenance.origin,
                             std::max(entry.result.provenance.depth, provenance.depth)};
  return with_origin(add_to(entry, document.root()), provenance);
}

Status FullCombine::add_to(Entry& entry, doc::Value document) {
  if (++entry.count <= lead_) {
    entry.result.deleted = TRY(reduce_fully(entry.settled, document));
    return {};
  }
  if (!entry.group.is_missing()) {
    const Annotations annotations = TRY(validator_.annotate(document));
    Reducer reducer{annotations, scratch_};
    if (TRY(reducer.reduce_partially(entry.group))) return {};
    // The step is not associative, so that group is complete, and this document starts the next.
    doc::Document packed;
    TRY(reduce_fully(entry.settled, entry.group.view(packed)));
  }
  entry.group.assign(document);
  return {};
}

Result<bool> FullCombine::reduce_fully(Tree& left, doc::Value right) {
  const Annotations annotations = TRY(validator_.annotate(right));
  return Reducer{annotations, scratch_}.reduce_fully(left);
}

Status FullCombine::update_result(Entry& entry) {
  // The group may still grow, so it is reduced into a copy.
  doc::Document packed;
  Tree whole;
  whole.assign(entry.settled.view(packed));
  if (!entry.group.is_missing()) {
    entry.result.deleted = TRY(reduce_fully(whole, entry.group.view(packed)));
  }
  entry.result.document = entry.count == 1 ? entry.first : doc::Document{whole.view(packed)};
  Status valid = validator_.validate(entry.result.document.root());
  if (!valid && entry.count > 1) valid.error().message.insert(0, "after reduction, ");
  return valid;
}

Result<std::vector<Combined>> FullCombine::result() {
  std::vector<Combined> results;
  results.reserve(entries_.size());
  for (const KeyTable::Sorted& next : keys_.sort(entries_.size(), document_of())) {
    Entry& entry = entries_[next.number];
    if (!entry.result.document) TRY(with_origin(update_result(entry), entry.result.provenance));
    results.push_back(entry.result);
  }
  return results;
}

}  // namespace flowsim::schema
