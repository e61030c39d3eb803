#include "jobs/validate/baseline/changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "jobs/validate/baseline/schema_changes.hpp"

namespace flowsim::baseline {
namespace {

std::string spell_shuffle(const spec::Shuffle& shuffle) {
  if (shuffle.kind == spec::Shuffle::Kind::Key) return spec::spell_key(shuffle.key);
  return shuffle.kind == spec::Shuffle::Kind::Lambda ? "a lambda" : "any";
}

std::set<std::string> partitions_of(const spec::Collection& collection) {
  std::set<std::string> names;
  for (const spec::Projection& projection : collection.projections) {
    if (projection.partition) names.insert(projection.field.value);
  }
  return names;
}

bool is_same_migration(const MappedText& a, const MappedText& b) {
  return trim(a.text()) == trim(b.text());
}

bool has_migration(const spec::Derive& derive, const MappedText& wanted) {
  return std::any_of(derive.migrations().begin(), derive.migrations().end(),
                     [&](const MappedText& one) { return is_same_migration(one, wanted); });
}

Location first_difference(const MappedText& before, const MappedText& after) {
  const std::string_view was = trim(before.text());
  const std::string_view is = trim(after.text());
  if (is.empty()) return after.locate(0);
  const auto same = std::mismatch(is.begin(), is.end(), was.begin(), was.end()).first - is.begin();
  return after.locate(static_cast<std::size_t>(is.data() - after.text().data() + same));
}

/// `index` is the first place at which the two lists of migrations differ.
Diagnostic changed_migration(const spec::Derive& before, const spec::Derive& after,
                             std::size_t index) {
  const MappedText& published = before.migrations()[index];
  const bool is_past_end = index == after.migrations().size();
  const bool moved = !is_past_end && has_migration(after, published);
  const bool edited = !is_past_end && !moved && !has_migration(before, after.migrations()[index]);
  std::string_view change = "removed";
  if (moved) change = "moved";
  if (edited) change = "edited";
  return error("migration-changed",
               edited ? first_difference(published, after.migrations()[index]) : after.kind.where,
               fmt::format("migration {} has been {} since it was published", index + 1, change))
      .with_hint("Flow never runs a migration again: restore it, and add a new one at the end");
}

/// A derivation whose code flowsim cannot look into is assumed to keep state.
bool keeps_state(const plan::Derivation& derivation) {
  if (derivation.program) return derivation.program->traits().keeps_state;
  const auto* sqlite = std::get_if<spec::UsingSqlite>(&derivation.spec->code);
  return sqlite == nullptr || !sqlite->migrations.empty();
}

const spec::Transform* find_transform(const spec::Derive& derive, const std::string& name) {
  const auto found = std::find_if(derive.transforms.begin(), derive.transforms.end(),
                                  [&](const auto& one) { return one.name.value == name; });
  return found == derive.transforms.end() ? nullptr : &*found;
}

/// Takes from `gone` the transform that was most likely renamed to `added`: one with the same
/// source, and if there are several, the same delay.
const spec::Transform* take_renamed(const spec::Transform& added,
                                    std::vector<const spec::Transform*>& gone) {
  const auto likeness = [&](const spec::Transform* old) {
    if (old->source.collection.value != added.source.collection.value) return 0;
    return old->read_delay == added.read_delay ? 2 : 1;
  };
  const auto best = std::max_element(gone.begin(), gone.end(),
                                     [&](auto* a, auto* b) { return likeness(a) < likeness(b); });
  if (best == gone.end() || likeness(*best) == 0) return nullptr;
  const spec::Transform* former = *best;
  gone.erase(best);
  return former;
}

/// What a second reading of a source would be added to. Empty if it would do no harm.
std::string describe_accumulated(const plan::Derivation& before,
                                 const collection::Collection& after) {
  if (keeps_state(before)) return "into the state that it has already built";
  for (const auto* schema : {&after.read_schema, &after.write_schema}) {
    const schema::Reduction* adds = *schema ? find_accumulation(**schema) : nullptr;
    if (adds == nullptr) continue;
    return fmt::format("and the `{}` at {} will count each document twice", name_of(adds->strategy),
                       adds->where.file_and_line());
  }
  return "";
}

/// Flow keeps a transform's place in its source under its name and its `backfill`. With a new name
/// or a higher number it starts again from the first document. A lower number is ignored.
void check_reread(const spec::Transform& before, const spec::Transform& after,
                  std::string_view accumulated, Diagnostics& found) {
  const bool renamed = before.name.value != after.name.value;
  if (!renamed && after.backfill <= before.backfill) return;
  const std::string change = renamed
                                 ? fmt::format("was published as {}", before.name.value)
                                 : fmt::format("was published with backfill {}", before.backfill);
  found.add(warning("source-reread",
                    renamed || !after.backfill_where ? after.name.where : after.backfill_where,
                    fmt::format("{} {}, so it will read all of {} again, {}", after.name.value,
                                change, after.source.collection.value, accumulated))
                .with_hint("undo the change, or set `reset: true` on the collection"));
}

void check_shuffle(const spec::Transform& before, const spec::Transform& after,
                   Diagnostics& found) {
  const std::string was = spell_shuffle(before.shuffle);
  const std::string is = spell_shuffle(after.shuffle);
  if (was == is || after.shuffle.kind == spec::Shuffle::Kind::Omitted) return;
  found.add(warning("shuffle-changed", after.shuffle.where,
                    fmt::format("the shuffle of {} was published as {}, and is now {}",
                                after.name.value, was, is))
                .with_hint("state stays on the shard that wrote it: undo the change, or derive a "
                           "new collection"));
}

}  // namespace

void compare_keys(const spec::Collection& before, const spec::Collection& after,
                  Diagnostics& found) {
  if (!after.key.where || spec::spell_key(before.key) == spec::spell_key(after.key)) return;
  found.add(
      warning("key-changed", after.key.where,
              fmt::format("the key of {} was published as {}, and is now {}", after.name.value,
                          spec::spell_key(before.key), spec::spell_key(after.key)))
          .with_hint("its documents will reduce by the new key: restore the old one, or set "
                     "`reset: true`"));
}

void compare_partitions(const spec::Collection& before, const spec::Collection& after,
                        Diagnostics& found) {
  const std::set<std::string> was = partitions_of(before);
  const std::set<std::string> is = partitions_of(after);
  // A definition with no key was not read at all.
  if (was == is || after.projections_broken || !after.key.where) return;
  const auto changed = std::ranges::find_if(after.projections, [&](const spec::Projection& one) {
    return one.partition != was.contains(one.field.value);
  });
  found.add(error("partitions-changed",
                  changed == after.projections.end() ? after.name.where : changed->field.where,
                  fmt::format("the partitions of {} were published as [{}], and are now [{}]",
                              after.name.value, join(was, ", "), join(is, ", ")))
                .with_hint("restore them, or set `reset: true`, which drops its documents"));
}

bool compare_migrations(const spec::Derive& before, const spec::Derive& after, Diagnostics& found) {
  const auto changed =
      std::mismatch(before.migrations().begin(), before.migrations().end(),
                    after.migrations().begin(), after.migrations().end(), is_same_migration)
          .first;
  if (changed == before.migrations().end()) return true;
  found.add(changed_migration(before, after, changed - before.migrations().begin()));
  return false;
}

void compare_transforms(const plan::Derivation& before, const collection::Collection& after,
                        Diagnostics& found) {
  const spec::Derive& derive = *after.spec->derive;
  std::vector<const spec::Transform*> gone;
  for (const spec::Transform& old : before.spec->transforms) {
    if (!find_transform(derive, old.name.value)) gone.push_back(&old);
  }
  const std::string accumulated = describe_accumulated(before, after);
  for (const spec::Transform& transform : derive.transforms) {
    const spec::Transform* old = find_transform(*before.spec, transform.name.value);
    if (!old) old = take_renamed(transform, gone);
    if (!old) continue;
    if (!accumulated.empty()) check_reread(*old, transform, accumulated, found);
    check_shuffle(*old, transform, found);
  }
}

}  // namespace flowsim::baseline
