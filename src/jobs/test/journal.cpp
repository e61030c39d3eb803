#include "jobs/test/journal.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "data/doc/agreement.hpp"
#include "data/doc/json_writer.hpp"
#include "data/schema/validate/validator.hpp"

namespace flowsim::testing {
namespace {

constexpr std::size_t kLongestSide = 400;

Result<bool> deletes_its_key(schema::Validator& validator, doc::Value document) {
  const schema::Annotations annotations = TRY(validator.annotate(document));
  const auto at_root = annotations.at(document);
  return std::any_of(at_root.begin(), at_root.end(), [](const schema::Annotation& one) {
    return one.reduce != nullptr && one.reduce->deletes;
  });
}

}  // namespace

Status Journal::on(const sim::Published& event) {
  const auto followed = published_.find(event.collection);
  if (followed == published_.end()) return {};
  std::vector<Stamped>& documents = followed->second;
  // As the publisher stamps them.
  const Instant stamp =
      documents.empty() ? event.now : std::max(event.now, documents.back().stamp + Duration{1});
  documents.push_back({doc::Document{event.document}, event.origin, stamp});
  return memory_.charge(sizeof(Stamped) + documents.back().document.footprint());
}

const std::vector<Stamped>& Journal::published(plan::CollectionId id) const {
  const auto followed = published_.find(id);
  ASSERT(followed != published_.end());
  return followed->second;
}

Result<Contents> Journal::contents(plan::CollectionId id) const {
  const collection::Collection& collection = plan_.collections[id];
  const std::vector<Stamped>& documents = published(id);
  if (!collection.is_defined()) return Contents{documents};
  if (documents.empty()) return Contents{};

  schema::Combiner combiner{*collection.read_schema, collection.key, schema::Combiner::Mode::Full};
  for (std::size_t index = 0; index < documents.size(); ++index) {
    // A combiner keeps the greatest depth, so with indexes for depths it names each key's last.
    const schema::Provenance provenance{documents[index].origin, static_cast<std::uint32_t>(index)};
    TRY(combiner.add(documents[index].document, provenance));
  }
  std::vector<schema::Combined> reduced;
  TRY(combiner.drain(reduced));

  Contents contents;
  schema::Validator validator{*collection.read_schema};
  for (schema::Combined& one : reduced) {
    const Stamped& last = documents[one.provenance.depth];
    // A reduction does not delete a key's only document, though a table would never show it.
    if (one.deleted || TRY(deletes_its_key(validator, last.document.root()))) {
      contents.deleted.push_back(last);
    } else {
      contents.live.push_back({std::move(one.document), last.origin, last.stamp});
    }
  }
  return contents;
}

std::string describe_side(const doc::Document& document) {
  if (!document) return "no document";
  return abbreviate(doc::to_json(doc::without_meta(document.root()).root()), kLongestSide);
}

}  // namespace flowsim::testing
