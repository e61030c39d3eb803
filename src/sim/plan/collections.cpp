#include <fmt/core.h>

#include <map>
#include <set>

#include "base/assert.hpp"
#include "base/suggest.hpp"
#include "catalog/collection/names.hpp"
#include "catalog/spec/load.hpp"
#include "sim/plan/stages.hpp"

namespace flowsim::plan {
namespace {

/// Whether these hold depends on what is published, which only Flow knows.
void check_publication_claims(const spec::Entity& entity, Diagnostics& diagnostics) {
  for (const Location& claim : {entity.deleted, entity.expects_publication}) {
    if (!claim) continue;
    diagnostics.add(
        note("needs-publication", claim,
             fmt::format("Flow accepts this only if {} is already published", entity.name.value)));
  }
}

template <typename Entity>
void check_entities(const std::vector<Entity>& entities, std::string_view what,
                    collection::Namespace& names, Compiled& compiled) {
  for (const spec::Entity& entity : entities) {
    collection::check_name(entity.name, collection::NameForm::Path, what, compiled.diagnostics);
    names.add(entity.name, compiled.diagnostics);
    check_publication_claims(entity, compiled.advice);
  }
}

void check_names(const spec::Catalog& catalog, Compiled& compiled) {
  collection::Namespace names;
  check_entities(catalog.collections, "collection", names, compiled);
  check_entities(catalog.captures, "capture", names, compiled);
  check_entities(catalog.materializations, "materialization", names, compiled);
  check_entities(catalog.tests, "test", names, compiled);
}

/// Disabled transforms and bindings count too: a fixture or a test may still feed their source.
std::vector<std::string> referenced_names(const spec::Catalog& catalog) {
  std::vector<std::string> names;
  for (const spec::Collection& collection : catalog.collections) {
    if (!collection.derive) continue;
    for (const auto& transform : collection.derive->transforms) {
      names.push_back(transform.source.collection.value);
    }
  }
  for (const auto* tasks : {&catalog.captures, &catalog.materializations}) {
    for (const spec::Task& task : *tasks) {
      for (const auto& binding : task.bindings) names.push_back(binding.source.collection.value);
    }
  }
  return names;
}

void report_undefined(Compiled& compiled, const spec::Name& name) {
  const spec::Catalog& catalog = *compiled.plan.catalog;
  const std::size_t errors_before = compiled.diagnostics.error_count();
  collection::check_name(name, collection::NameForm::Path, "collection", compiled.diagnostics);
  // If part of the catalog could not be read, the definition may be in that part.
  if (catalog.incomplete || compiled.diagnostics.error_count() > errors_before) return;

  Diagnostic undefined =
      warning("undefined-source", name.where,
              fmt::format("{} is not defined here, so nothing checks its documents", name.value));
  const auto likely = nearest_collection(compiled, name.value, compiled.defined_names);
  // A source may well be defined elsewhere, so only `validate` mentions it. But one that is this
  // close to a defined name is probably a typo, and every command warns.
  constexpr std::size_t kTypoEdits = 2;
  if (likely && edit_distance(name.value, *likely, kTypoEdits) <= kTypoEdits) {
    compiled.diagnostics.add(std::move(undefined).with_hint(proposal(*likely)));
    return;
  }
  compiled.advice.add(std::move(undefined).with_hint(
      likely ? proposal(*likely)
             : fmt::format(
                   "define a stand-in in {}, or let `flowsim generate --input {}=FILE` write one",
                   spec::side_file_path(catalog.root_path), name.value)));
}

}  // namespace

void compile_collections(Compiled& compiled) {
  const spec::Catalog& catalog = *compiled.plan.catalog;
  check_names(catalog, compiled);

  schema::Compiler schemas{*catalog.library};
  std::map<std::string, collection::Collection> by_name;
  std::set<std::string_view> deleted;
  for (const spec::Collection& written : catalog.collections) {
    if (written.deleted) {
      deleted.insert(written.name.value);
      continue;
    }
    by_name.emplace(written.name.value,
                    collection::compile(written, schemas, compiled.diagnostics));
  }
  for (const auto& [name, collection] : by_name) compiled.defined_names.push_back(name);
  for (const std::string& name : referenced_names(catalog)) {
    if (by_name.contains(name)) continue;
    collection::Collection named = collection::only_named(name);
    named.deleted = deleted.contains(name);
    by_name.emplace(name, std::move(named));
  }
  // The map's order leaves them sorted by name, which `Plan::find_collection` relies on.
  for (auto& [name, collection] : by_name)
    compiled.plan.collections.push_back(std::move(collection));
}

std::optional<std::string> nearest_collection(Compiled& compiled, std::string_view name,
                                              std::span<const std::string> candidates) {
  // Enough for 500 suggestions among 500 names, or 50 among 5,000.
  constexpr std::size_t kMostComparisons = 250'000;
  if (compiled.names_compared >= kMostComparisons) return std::nullopt;
  compiled.names_compared += candidates.size();
  constexpr std::size_t kMostEdits = 4;
  return collection::likely_name(name, candidates, kMostEdits);
}

CollectionId resolve_reference(Compiled& compiled, const spec::Name& name) {
  // `compile_collections` gave every referenced name a collection, defined or not.
  const auto known = compiled.plan.find_collection(name.value);
  ASSERT(known);
  const CollectionId id = *known;
  const collection::Collection& found = compiled.plan.collections[id];
  if (found.deleted) {
    compiled.diagnostics.add(error("deleted-collection", name.where,
                                   fmt::format("{} is marked `delete: true`", name.value))
                                 .with_hint("remove or disable what uses it"));
  } else if (!found.is_defined()) {
    report_undefined(compiled, name);
  }
  return id;
}

void check_time_bounds(Compiled& compiled, const spec::Source& source) {
  if (source.not_before && source.not_after && source.not_before->value > source.not_after->value) {
    compiled.diagnostics.add(
        error("bad-time-bounds", source.not_before->where, "`notBefore` is later than `notAfter`")
            .with_hint("swap them"));
  }
}

collection::Selector compile_selector(Compiled& compiled, CollectionId id,
                                      const spec::Source& source) {
  const collection::Collection& collection = compiled.plan.collections[id];
  if (collection.broken) return {};
  return collection::Selector::compile(collection, source.partitions, compiled.diagnostics);
}

}  // namespace flowsim::plan
