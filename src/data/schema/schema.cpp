#include "data/schema/schema.hpp"

#include <algorithm>

#include "data/schema/compile/linked.hpp"

namespace flowsim::schema {

bool Subschema::has(std::string_view keyword) const {
  return std::ranges::any_of(keywords, [&](const auto& entry) { return entry.first == keyword; });
}

Location Subschema::where_is(std::string_view keyword) const {
  for (const auto& [name, offset] : keywords) {
    if (name == keyword) return {where.file, offset};
  }
  return where;
}

Schema::Schema(std::shared_ptr<const Linked> linked, Location where)
    : linked_{std::move(linked)}, where_{std::move(where)} {}

const Shape& Schema::shape() const { return *linked_->shape; }
bool Schema::references_inferred() const { return linked_->references_inferred; }
bool Schema::is_open() const { return linked_->is_open; }
bool Schema::has_reduce() const { return linked_->has_reduce; }

bool Schema::has_redact() const { return linked_->has_redact; }

const Subschema& Schema::root() const { return *linked_->root; }

const Subschema& Schema::linked_target_of(const Reference& reference) const {
  return linked_->target_of(reference);
}

}  // namespace flowsim::schema
