#include "jobs/preview/explain/sought_key.hpp"

#include "data/doc/builder.hpp"
#include "data/doc/json_parser.hpp"
#include "data/doc/json_writer.hpp"
#include "data/doc/order.hpp"

namespace flowsim::explain {
namespace {

schema::Types types_at(const doc::Pointer& pointer, const collection::Collection& collection) {
  for (const collection::Projection& projection : collection.projections) {
    if (projection.extractor.pointer == pointer) return projection.types;
  }
  return schema::Types::kAny;
}

}  // namespace

SoughtKey::SoughtKey(std::string_view typed, const doc::Key& key,
                     const collection::Collection& collection)
    : key_{&key} {
  const Result<doc::Document> parsed = doc::parse_json(typed);
  const doc::Value json = parsed ? parsed->root() : doc::Value{};
  if (json.is_array()) {
    parts_ = *parsed;
    return;
  }
  const schema::Types types =
      key.size() == 1 ? types_at(key.front().pointer, collection) : schema::Types::kAny;
  doc::Builder parts;
  parts.begin_array();
  if (json && types.overlaps(schema::Types::of(json))) {
    parts.value(json);
  } else {
    parts.string(typed);
  }
  parts.end();
  parts_ = parts.finish();
}

bool SoughtKey::is_key_of(doc::Value document) const {
  if (!fits()) return false;
  for (std::size_t index = 0; index < key_->size(); ++index) {
    if (!doc::equal((*key_)[index].extract(document), parts_.root().item(index))) return false;
  }
  return true;
}

std::string SoughtKey::to_json() const { return doc::to_json(parts_.root()); }

}  // namespace flowsim::explain
