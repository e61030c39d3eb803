#include "jobs/test/steps/reduced_views.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>
#include <string>
#include <utility>
#include <variant>

#include "data/doc/json_writer.hpp"
#include "data/doc/stamp.hpp"
#include "jobs/test/diff.hpp"

namespace flowsim::testing {
namespace {

/// The other groupings that are tried: strictly from left to right, and with the group starting at
/// each of the first few documents.
constexpr std::array<std::size_t, 4> kOtherLeads{std::numeric_limits<std::size_t>::max(), 1, 2, 3};

/// Where two values first differ by more than the noise of floats.
std::optional<doc::Pointer> first_disagreement(doc::Value a, doc::Value b, const doc::Pointer& at) {
  if (!a || !b) return at;
  if (a.packed() == b.packed()) return std::nullopt;
  if (a.is_object() && b.is_object()) {
    for (const auto [name, value] : a.members()) {
      if (auto found = first_disagreement(value, b.find(name), at.child(name))) return found;
    }
    for (const auto [name, value] : b.members()) {
      if (!a.find(name)) return at.child(name);
    }
    return std::nullopt;
  }
  if (a.is_array() && b.is_array() && a.size() == b.size()) {
    for (std::size_t i = 0; i < a.size(); ++i) {
      if (auto found = first_disagreement(a.item(i), b.item(i), at.child(std::to_string(i)))) {
        return found;
      }
    }
    return std::nullopt;
  }
  const Differ differ{Differ::kChaosTolerance};
  return differ.matches(a, b) || differ.matches(b, a) ? std::nullopt : std::optional{at};
}

Diagnostic not_associative(const collection::Collection& collection, const Location& where,
                           const doc::Pointer& at, doc::Value seen, doc::Value other) {
  const auto shown = [&](doc::Value document) {
    const doc::Value value = at.find(document);
    return value ? doc::to_brief_json(value) : "absent";
  };
  return warning("reduction-not-associative", where,
                 fmt::format("{} is {} here, but {} if the same documents are grouped otherwise",
                             at.text(), shown(seen), shown(other)))
      .with_detail(
          fmt::format("in {}, key {}", collection.name, doc::key_to_json(collection.key, seen)))
      .with_hint(
          "in production the grouping depends on timing: keep to one strategy there, and start a "
          "count again by changing the key or by adding its negative");
}

}  // namespace

ReducedViews::ReducedViews(const plan::Plan& plan, const plan::Test& test) : plan_{plan} {
  for (const plan::Step& step : test.steps) {
    const auto* verify = std::get_if<plan::Verify>(&step.action);
    if (verify == nullptr) continue;
    const collection::Collection& verified = plan.collections[verify->collection];
    if (!verified.is_defined()) continue;
    if (verified.read_schema->has_reduce() || verified.write_schema->has_reduce()) {
      uncombined_.try_emplace(verify->collection);
    }
  }
}

bool ReducedViews::wants_events() const {
  return std::ranges::any_of(
      uncombined_, [&](const auto& entry) { return plan_.derivation_of(entry.first).has_value(); });
}

Status ReducedViews::on(const sim::Emitted& event) {
  const plan::CollectionId id = plan_.derivations[event.derivation].collection;
  if (!uncombined_.contains(id)) return {};
  TRY(doc::add_uuid_placeholder(event.document, builder_));
  return note_uncombined(id, builder_.finish());
}

Status ReducedViews::note_uncombined(plan::CollectionId id, const doc::Document& document) {
  const auto kept = uncombined_.find(id);
  // Redaction comes after combining, so only what was written can be compared.
  if (kept == uncombined_.end() || plan_.collections[id].write_schema->has_redact()) return {};
  return keep(kept->second, document);
}

Status ReducedViews::note_written(plan::CollectionId id,
                                  std::span<const schema::Combined> documents) {
  const auto found = uncombined_.find(id);
  if (found == uncombined_.end()) return {};
  Uncombined& kept = found->second;
  if (kept.written == kept.documents.size()) {
    for (const schema::Combined& written : documents) TRY(keep(kept, written.document));
  }
  kept.written = kept.documents.size();
  return {};
}

Status ReducedViews::keep(Uncombined& kept, const doc::Document& document) {
  kept.documents.push_back({document});
  return memory_.charge(sizeof(schema::Combined) + document.footprint());
}

ReducedViews::View& ReducedViews::view_for(const plan::Verify& step) {
  for (View& view : views_) {
    if (view.collection == step.collection && view.selector == step.selector) return view;
  }
  const collection::Collection& verified = plan_.collections[step.collection];
  View view{step.collection, step.selector, {{*verified.read_schema, verified.key}}};
  for (const std::size_t lead : kOtherLeads) {
    view.others.push_back({{*verified.read_schema, verified.key, lead}});
  }
  return views_.emplace_back(std::move(view));
}

Result<std::vector<doc::Document>> ReducedViews::catch_up(
    Grouping& grouping, const collection::Selector& selector,
    std::span<const schema::Combined> documents) {
  for (; grouping.offered < documents.size(); ++grouping.offered) {
    const schema::Combined& next = documents[grouping.offered];
    if (!selector.selects(next.document.root())) continue;
    TRY(grouping.combine.add(next.document, next.provenance));
  }
  std::vector<schema::Combined> results = TRY(grouping.combine.result());
  std::vector<doc::Document> reduced;
  reduced.reserve(results.size());
  for (schema::Combined& result : results) reduced.push_back(std::move(result.document));
  return reduced;
}

Result<std::vector<doc::Document>> ReducedViews::reduce(const plan::Verify& step,
                                                        std::span<const schema::Combined> written) {
  if (plan_.collections[step.collection].is_defined()) {
    return catch_up(view_for(step).as_flow, step.selector, written);
  }
  // An undefined collection has no key, so its documents stay as they are.
  std::vector<doc::Document> selected;
  for (const schema::Combined& one : written) {
    if (step.selector.selects(one.document.root())) selected.push_back(one.document);
  }
  return selected;
}

std::optional<Diagnostic> ReducedViews::check_grouping(const plan::Verify& step,
                                                       const Location& where,
                                                       std::span<const doc::Document> seen) {
  const auto kept = uncombined_.find(step.collection);
  if (kept == uncombined_.end()) return std::nullopt;
  const auto documents = std::span{kept->second.documents}.first(kept->second.written);
  std::list<Grouping>& others = view_for(step).others;
  for (auto grouping = others.begin(); grouping != others.end();) {
    const auto other = catch_up(*grouping, step.selector, documents);
    // A grouping that fails has no value to compare, now or later.
    grouping = other ? std::next(grouping) : others.erase(grouping);
    if (!other || other->size() != seen.size()) continue;
    for (std::size_t i = 0; i < seen.size(); ++i) {
      const auto at = first_disagreement(seen[i].root(), (*other)[i].root(), {});
      if (!at) continue;
      uncombined_.erase(kept);
      return not_associative(plan_.collections[step.collection], where, *at, seen[i].root(),
                             (*other)[i].root());
    }
  }
  return std::nullopt;
}

}  // namespace flowsim::testing
