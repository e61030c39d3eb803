#include "sim/scheduler/field_watch.hpp"

namespace flowsim::sim {

FieldWatch::Reader::Reader(FieldWatch& watch, std::span<const engine::UndeclaredField> fields)
    : watch_{&watch} {
  for (const engine::UndeclaredField& field : fields) unseen_.push_back(&field);
}

void FieldWatch::Reader::look(doc::Value document) {
  std::erase_if(unseen_, [&](const engine::UndeclaredField* field) {
    const bool is_there = static_cast<bool>(field->pointer.find(document));
    watch_->was_seen_[field] = is_there;
    return is_there;
  });
}

void FieldWatch::merge(const FieldWatch& other) {
  for (const auto& [field, seen] : other.was_seen_) was_seen_[field] |= seen;
}

void FieldWatch::report(Diagnostics& diagnostics) const {
  Diagnostics found;
  for (const auto& [field, seen] : was_seen_) {
    if (!seen) found.add(field->never_seen);
  }
  for (Diagnostic& diagnostic : found.sorted()) diagnostics.add(std::move(diagnostic));
}

}  // namespace flowsim::sim
