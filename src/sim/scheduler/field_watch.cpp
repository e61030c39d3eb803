#include "sim/scheduler/field_watch.hpp"

#include <fmt/core.h>

#include <set>

#include "base/text.hpp"
#include "catalog/collection/change_data.hpp"
#include "engines/module/definition.hpp"
#include "engines/module/statefulness.hpp"
#include "engines/sqlite/program.hpp"

namespace flowsim::sim {
namespace {

/// Whether a lambda uses a table that some lambda writes. One that only migrations fill is the same
/// on every shard.
bool uses_written_table(const sqlite::Program& program, std::size_t transform) {
  using Kind = sql::Access::Kind;
  std::set<std::string> written;
  for (const sqlite::Lambda& lambda : program.lambdas()) {
    for (const sqlite::Statement& statement : lambda.statements) {
      for (const sql::Access& access : statement.accesses) {
        if (access.kind == Kind::Read || access.kind == Kind::Call) continue;
        written.insert(to_lower(access.name));
      }
    }
  }
  for (const sqlite::Statement& statement : program.lambdas()[transform].statements) {
    for (const sql::Access& access : statement.accesses) {
      if (access.kind != Kind::Call && written.contains(to_lower(access.name))) return true;
    }
  }
  return false;
}

/// Only SQL shows which of a derivation's transforms use its state.
bool uses_state(const plan::Derivation& derivation, std::size_t transform) {
  if (!derivation.program->traits().keeps_state) return false;
  if (derivation.module)
    return module::seems_to_keep_state(derivation.module->written->source->text());
  return derivation.sqlite == nullptr || uses_written_table(*derivation.sqlite, transform);
}

bool has_field(doc::Value document, const engine::UndeclaredField& field) {
  if (field.pointer.find(document)) return true;
  if (!field.ignores_case) return false;
  for (const auto [name, value] : document.members()) {
    if (equal_ignoring_case(name, field.pointer.steps().front().name)) return true;
  }
  return false;
}

bool always_has(const collection::Collection& source, const doc::Pointer& pointer) {
  return source.read_schema &&
         schema::locate(source.read_schema->shape(), pointer).exists == schema::Exists::Must;
}

}  // namespace

FieldWatch::Reader::Reader(FieldWatch& watch, const plan::Plan& plan,
                           const plan::Derivation& derivation, std::size_t transform)
    : watch_{&watch}, transform_{&derivation.transforms[transform]} {
  for (const engine::UndeclaredField& field : derivation.program->undeclared_fields(transform)) {
    unseen_.push_back(&field);
  }
  if (!transform_->shuffle_key || transform_->spec == nullptr) return;
  for (const doc::Extractor& part : *transform_->shuffle_key) {
    if (!always_has(plan.collections[transform_->source], part.pointer)) {
      optional_key_.push_back(&part);
    }
  }
  if (!optional_key_.empty() && !uses_state(derivation, transform)) optional_key_.clear();
}

void FieldWatch::Reader::look_for_unseen(doc::Value document) {
  std::erase_if(unseen_, [&](const engine::UndeclaredField* field) {
    const bool is_there = has_field(document, *field);
    watch_->was_seen_[field] = is_there;
    return is_there;
  });
}

void FieldWatch::Reader::look_for_key(const engine::Message& message) {
  const doc::Value document = message.document.root();
  for (const doc::Extractor* part : optional_key_) {
    if (part->pointer.find(document)) continue;
    // A default says what an absent key means, but not where the row that is deleted was kept.
    if (part->default_value && collection::change_of(document) != collection::Change::Delete) {
      continue;
    }
    Keyless& keyless = watch_->keyless_[transform_];
    if (keyless.count++ == 0) {
      keyless.part = part;
      if (!message.origin.file.empty()) keyless.origin = message.origin.describe();
    }
    return;
  }
}

void FieldWatch::merge(const FieldWatch& other) {
  for (const auto& [field, seen] : other.was_seen_) was_seen_[field] |= seen;
  for (const auto& [transform, keyless] : other.keyless_) {
    const auto [entry, is_new] = keyless_.emplace(transform, keyless);
    if (!is_new) entry->second.count += keyless.count;
  }
}

Diagnostic FieldWatch::describe(const plan::Transform& transform, const Keyless& keyless) {
  Diagnostic found =
      warning("shuffle-key-missing", transform.spec->shuffle.where,
              fmt::format("{} keeps state, and read {} without the shuffle key {}", transform.name,
                          count_of(keyless.count, "document"), keyless.part->pointer.text()))
          .with_detail("such documents all go to one shard, whichever holds their rows")
          .with_hint("shuffle on a field that every document has, such as the source's key");
  if (!keyless.origin.empty()) found.details.push_back("the first comes from " + keyless.origin);
  return found;
}

void FieldWatch::report(Diagnostics& diagnostics) const {
  Diagnostics found;
  for (const auto& [field, seen] : was_seen_) {
    if (!seen) found.add(field->never_seen);
  }
  for (const auto& [transform, keyless] : keyless_) found.add(describe(*transform, keyless));
  for (Diagnostic& diagnostic : found.sorted()) diagnostics.add(std::move(diagnostic));
}

}  // namespace flowsim::sim
