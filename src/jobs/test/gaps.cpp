#include "jobs/test/gaps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <variant>
#include <vector>

#include "catalog/spec/load.hpp"
#include "sim/plan/empty_sql.hpp"

namespace flowsim::testing {
namespace {

void find_empty_files(const spec::Catalog& catalog, Diagnostics& found) {
  const bool defines_nothing = catalog.collections.empty() && catalog.captures.empty() &&
                               catalog.materializations.empty() && catalog.tests.empty();
  // A copy, since asking the library for a file may add to its list.
  const std::vector<std::string> paths = catalog.library->paths();
  for (const std::string& path : paths) {
    const bool is_bare_root = defines_nothing && path == catalog.root_path;
    if (!is_bare_root && !spec::is_side_file(path)) continue;
    const auto root = catalog.library->tree(path, {}, yaml::MergeKeys::Apply);
    if (!root || !(is_bare_root || (*root)->is_null())) continue;
    found.add(note("empty-catalog", (*root)->where(), fmt::format("{} defines nothing", path)));
  }
}

/// A selector on an undefined collection has no projections to be checked against, and a misspelt
/// field selects all or nothing. The documents that the tests ingest are the only evidence.
class SelectorCheck {
 public:
  SelectorCheck(const plan::Plan& plan, Diagnostics& found) : plan_{plan}, found_{found} {
    for (const plan::Test& test : plan.tests) {
      for (const plan::Step& step : test.steps) {
        const auto* ingest = std::get_if<plan::Ingest>(&step.action);
        if (!ingest || plan.collections[ingest->collection].is_defined()) continue;
        for (const doc::Document& document : ingest->documents) {
          samples_[ingest->collection].push_back(document.root());
        }
      }
    }
  }

  void check_all() {
    for (const plan::Derivation& derivation : plan_.derivations) {
      for (const plan::Transform& transform : derivation.transforms) {
        check(transform.source, transform.spec->source);
      }
    }
    for (const plan::Test& test : plan_.tests) {
      for (const plan::Step& step : test.steps) {
        const auto* verify = std::get_if<plan::Verify>(&step.action);
        if (verify && verify->written_source) check(verify->collection, *verify->written_source);
      }
    }
  }

 private:
  void check(plan::CollectionId id, const spec::Source& source) {
    const auto samples = samples_.find(id);
    if (samples == samples_.end()) return;
    for (const spec::SelectorTerm& term : source.partitions) {
      const collection::Projection field = collection::undeclared_projection(term.field.value);
      const auto has_field = [&](doc::Value sample) {
        return static_cast<bool>(field.extractor.pointer.find(sample));
      };
      if (std::any_of(samples->second.begin(), samples->second.end(), has_field)) continue;
      found_.add(warning("selector-field-unseen", term.field.where,
                         fmt::format("no document that a test ingests into {} has `{}`",
                                     source.collection.value, term.field.value))
                     .with_hint("check the spelling, or give the field to a test's document"));
    }
  }

  const plan::Plan& plan_;
  Diagnostics& found_;
  std::map<plan::CollectionId, std::vector<doc::Value>> samples_;
};

bool is_read(const plan::Plan& plan, plan::CollectionId id) {
  for (const plan::Derivation& derivation : plan.derivations) {
    if (derivation.is_disabled()) continue;
    for (const plan::Transform& transform : derivation.transforms) {
      if (transform.source == id) return true;
    }
  }
  return false;
}

}  // namespace

Diagnostics gaps_in_catalog(const plan::Plan& plan) {
  Diagnostics found;
  find_empty_files(*plan.catalog, found);
  for (const plan::Derivation& derivation : plan.derivations) {
    plan::find_empty_migrations(derivation, found);
    plan::find_empty_lambdas(derivation, found);
  }
  SelectorCheck{plan, found}.check_all();
  return found;
}

Diagnostics gaps_in_test(const plan::Plan& plan, const plan::Test& test) {
  Diagnostics found;
  std::set<plan::CollectionId> checked;
  for (const plan::Step& step : test.steps) {
    const plan::StepTraits traits = step.traits();
    for (const plan::CollectionId id : traits.checked_collections()) checked.insert(id);
  }
  // A query can fail its test even if it names no collection, as when it misspells one.
  const auto is_query = [](const plan::Step& step) {
    return std::holds_alternative<plan::VerifyQuery>(step.action);
  };
  if (test.steps.empty()) {
    found.add(warning("checks-nothing", test.where, fmt::format("{} has no step", test.name))
                  .with_hint("add an `ingest` and a `verify`"));
  } else if (checked.empty() && std::ranges::none_of(test.steps, is_query)) {
    found.add(note("checks-nothing", test.where,
                   fmt::format("{} verifies nothing, so only an error can fail it", test.name))
                  .with_hint("add a `verify`"));
  }
  for (const plan::Step& step : test.steps) {
    const auto* seed = std::get_if<plan::SeedState>(&step.action);
    if (seed && seed->sql.empty()) {
      found.add(warning("empty-sql", step.where, "this seed has no statement")
                    .with_hint("write its SQL, or remove the step"));
    }
    const auto* ingest = std::get_if<plan::Ingest>(&step.action);
    if (ingest && !checked.contains(ingest->collection) && !is_read(plan, ingest->collection)) {
      found.add(note("ingest-unread", step.where,
                     fmt::format("no enabled transform reads {}, and the test does not verify it",
                                 plan.collections[ingest->collection].name))
                    .with_hint("check the name, and that the file of its reader is imported"));
    }
  }
  return found;
}

}  // namespace flowsim::testing
