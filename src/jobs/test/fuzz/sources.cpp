#include "jobs/test/fuzz/sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>
#include <variant>

#include "catalog/collection/samples/inferred_schema.hpp"
#include "catalog/collection/samples/unique_key.hpp"
#include "data/doc/order.hpp"
#include "data/schema/compiler.hpp"
#include "jobs/test/fuzz/history.hpp"
#include "jobs/test/fuzz/values.hpp"
#include "jobs/test/steps/steps.hpp"
#include "sim/input/replay.hpp"

namespace flowsim::testing {
namespace {

using collection::InferredSchema;
using collection::Sample;
using schema::Subschema;

constexpr std::size_t kMostSamples = 10'000;
constexpr std::size_t kMostDelayedHops = 4;
constexpr std::size_t kMostDelays = 32;

class SampleGatherer final : public sim::InputSink {
 public:
  Result<bool> on_event(const sim::InputEvent& event) override {
    if (event.kind != sim::InputEvent::Kind::Document) return true;
    std::vector<doc::Document>& kept = samples[event.collection];
    if (kept.size() < kMostSamples) kept.emplace_back(event.document);
    return true;
  }
  Status on_idle() override { return {}; }

  Samples samples;
};

/// Without the UUID, which is Flow's to write, or a `_meta` that held nothing else.
doc::Document as_written(const doc::Document& document) {
  const doc::Pointer meta = doc::Pointer{}.child("_meta");
  const doc::Value held = meta.find(document.root());
  if (!held.find("uuid")) return document;
  return with_value(document.root(), held.size() == 1 ? meta : meta.child("uuid"), {});
}

std::vector<Sample> samples_of(const plan::Plan& plan, plan::CollectionId id,
                               const Samples& given) {
  std::vector<Sample> samples;
  if (const auto found = given.find(id); found != given.end()) {
    for (const doc::Document& document : found->second) samples.push_back({as_written(document)});
  }
  for (const plan::Test& test : plan.tests) {
    for (const plan::Step& step : test.steps) {
      const auto* ingest = std::get_if<plan::Ingest>(&step.action);
      if (!ingest || ingest->collection != id) continue;
      // As `generate` numbers them: each step is a batch of its own, and batch 0 is the files'.
      const std::size_t batch = samples.size() + 1;
      for (const doc::Document& document : ingest->documents)
        samples.push_back({as_written(document), batch});
    }
  }
  return samples;
}

/// Requires, at every depth, the properties that all the objects there have.
void require_what_all_have(InferredSchema& inferred, const std::vector<doc::Value>& values) {
  std::vector<doc::Value> items;
  std::size_t objects = 0;
  for (const doc::Value value : values) {
    objects += value.is_object() ? 1 : 0;
    if (!value.is_array()) continue;
    for (const doc::Value item : value.items()) items.push_back(item);
  }
  for (InferredSchema& item : inferred.items) require_what_all_have(item, items);
  for (auto& [name, property] : inferred.properties) {
    std::vector<doc::Value> present;
    for (const doc::Value value : values) {
      if (const doc::Value member = value.find(name)) present.push_back(member);
    }
    if (present.size() == objects) inferred.required.insert(name);
    require_what_all_have(property, present);
  }
}

/// Adds a schema for what the collection's own leaves open, and a key if it has none.
Status infer_from_samples(const collection::Collection& collection,
                          const std::vector<Sample>& samples, Source& source) {
  InferredSchema inferred;
  std::vector<doc::Value> documents;
  for (const Sample& sample : samples) {
    inferred.observe(sample.document.root());
    // A deletion holds little, and must not make everything else optional.
    if (!is_deletion(sample.document.root())) documents.push_back(sample.document.root());
  }
  if (collection.is_defined()) {
    for (const auto& declared : collection.read_schema->shape().properties) {
      inferred.properties.erase(std::string{declared.name});
    }
  } else {
    for (doc::Pointer& part : collection::choose_key(inferred.keyable(), samples))
      source.key.push_back({std::move(part)});
  }

  struct Owner {
    yaml::Library library{disk()};
    std::vector<yaml::Tree> trees;
  };
  const auto owner = std::make_shared<Owner>();
  source.inferred = owner;
  schema::Compiler compiler{owner->library};
  const auto compile = [&]() -> Result<schema::Schema> {
    auto file =
        SourceFile::make("the samples of " + collection.name, "schema:" + inferred.to_yaml(""));
    const yaml::Tree& tree =
        owner->trees.emplace_back(TRY(yaml::Tree::parse(std::move(file), yaml::MergeKeys::Keep)));
    Diagnostics faults;
    if (auto compiled = compiler.compile(*tree.root().find("schema"), nullptr, faults))
      return *compiled;
    return faults.all().front();
  };

  // A deletion is held only to what every sample has, its own kind included.
  std::vector<doc::Value> everything;
  everything.reserve(samples.size());
  for (const Sample& sample : samples) everything.push_back(sample.document.root());
  require_what_all_have(inferred, everything);
  source.schemas.push_back(TRY(compile()));
  if (documents.size() == samples.size() || documents.empty()) return {};
  require_what_all_have(inferred, documents);
  source.unless_deleting.push_back(TRY(compile()));
  return {};
}

/// Whether some branch of the schema names the value `wanted` for the place that `steps` lead to.
bool names_value(const schema::Schema& schema, const Subschema* at,
                 std::span<const doc::Pointer::Step> steps, doc::Value wanted,
                 std::set<std::pair<const Subschema*, std::size_t>>& seen) {
  if (at == nullptr || !seen.emplace(at, steps.size()).second) return false;
  if (steps.empty()) {
    if (doc::equal(at->constant.root(), wanted)) return true;
    for (std::size_t index = 0; at->enumeration && index < at->enumeration.root().size(); ++index) {
      if (doc::equal(at->enumeration.root().item(index), wanted)) return true;
    }
  } else if (at->object) {
    for (const auto& property : at->object->properties) {
      if (property.name == steps.front().name &&
          names_value(schema, property.schema, steps.subspan(1), wanted, seen))
        return true;
    }
  }
  const std::vector<const Subschema*> branches = branches_of(schema, *at);
  return std::any_of(branches.begin(), branches.end(), [&](const Subschema* branch) {
    return names_value(schema, branch, steps, wanted, seen);
  });
}

bool declares_deletions(const schema::Schema& schema) {
  std::set<std::pair<const Subschema*, std::size_t>> seen;
  return names_value(schema, &schema.root(), operation_place().steps(), string_value("d").root(),
                     seen);
}

void add_delays(const plan::Plan& plan, const plan::DerivationSet& running, plan::CollectionId id,
                Duration so_far, std::size_t hops,
                std::set<std::pair<plan::CollectionId, Duration>>& seen,
                std::set<Duration>& delays) {
  if (hops > kMostDelayedHops || delays.size() >= kMostDelays || !seen.emplace(id, so_far).second)
    return;
  for (plan::DerivationId reader = 0; reader < running.size(); ++reader) {
    for (const plan::Transform& transform : plan.derivations[reader].transforms) {
      if (!running[reader] || transform.source != id) continue;
      const bool is_delayed = transform.read_delay > Duration{0};
      if (is_delayed) delays.insert(so_far + transform.read_delay);
      add_delays(plan, running, plan.derivations[reader].collection, so_far + transform.read_delay,
                 hops + (is_delayed ? 1 : 0), seen, delays);
    }
  }
}

/// A derivation further down often shuffles on a field that was copied from the source, so the
/// shuffles of all count, whatever they read.
std::vector<doc::Pointer> shuffled_places(const plan::Plan& plan,
                                          const plan::DerivationSet& running) {
  std::vector<doc::Pointer> places;
  for (plan::DerivationId id = 0; id < running.size(); ++id) {
    for (const plan::Transform& transform : plan.derivations[id].transforms) {
      if (!running[id] || !transform.shuffle_key) continue;
      for (const doc::Extractor& part : *transform.shuffle_key) {
        if (std::find(places.begin(), places.end(), part.pointer) == places.end())
          places.push_back(part.pointer);
      }
    }
  }
  return places;
}

Location where_named(const plan::Plan& plan, plan::CollectionId id) {
  if (plan.collections[id].spec) return plan.collections[id].spec->name.where;
  for (const plan::Derivation& derivation : plan.derivations) {
    for (const plan::Transform& transform : derivation.transforms) {
      if (transform.source == id) return transform.spec->source.collection.where;
    }
  }
  return {};
}

Result<Source> describe_source(const plan::Plan& plan, plan::CollectionId id,
                               const plan::DerivationSet& running, const Samples& given,
                               const Hints& literals) {
  const collection::Collection& collection = plan.collections[id];
  const std::vector<Sample> samples = samples_of(plan, id, given);
  if (!collection.is_defined() && samples.empty()) {
    return error("nothing-to-fuzz", where_named(plan, id),
                 fmt::format("{} is not defined, and there is no sample of its documents",
                             collection.name))
        .with_hint("define it, ingest into it in a test, or pass --fixture or --input");
  }
  Source source{.id = id,
                .key = collection.key,
                .shuffled = shuffled_places(plan, running),
                .hints = literals};
  for (const Sample& sample : samples) source.hints.add_sample(sample.document.root());
  if (collection.is_defined()) source.schemas.push_back(*collection.write_schema);
  if (collection.has_two_schemas()) source.schemas.push_back(*collection.read_schema);
  source.is_change_log =
      std::any_of(source.schemas.begin(), source.schemas.end(), declares_deletions);
  if (collection.is_open() && !samples.empty()) {
    TRY(infer_from_samples(collection, samples, source));
    source.is_change_log = source.is_change_log ||
                           std::any_of(samples.begin(), samples.end(), [](const Sample& sample) {
                             return is_deletion(sample.document.root());
                           });
  }
  if (const auto assumed = plan.assumptions.find(id); assumed != plan.assumptions.end()) {
    source.has_unique_keys = assumed->second.has_unique_keys;
    for (const schema::Schema& schema : assumed->second.schemas)
      source.unless_deleting.push_back(schema);
  }
  std::set<std::pair<plan::CollectionId, Duration>> seen;
  std::set<Duration> delays;
  add_delays(plan, running, id, Duration{0}, 0, seen, delays);
  source.delays.assign(delays.begin(), delays.end());
  TRY(check_can_be_met(source, collection.name).at(where_named(plan, id)));
  return source;
}

}  // namespace

Result<Samples> read_samples(const plan::Plan& plan, const std::vector<sim::InputFile>& files,
                             const Limits& limits) {
  const auto input = TRY(sim::open_input(plan, {files}, limits, route_to_any_collection(plan)));
  SampleGatherer gatherer;
  TRY(input->play(gatherer));
  return std::move(gatherer.samples);
}

std::vector<plan::CollectionId> roots_of(const plan::Plan& plan,
                                         const plan::DerivationSet& running) {
  std::set<plan::CollectionId> roots;
  for (plan::DerivationId id = 0; id < running.size(); ++id) {
    for (const plan::Transform& transform : plan.derivations[id].transforms) {
      const auto writer = plan.derivation_of(transform.source);
      if (running[id] && (!writer || !running[*writer])) roots.insert(transform.source);
    }
  }
  return {roots.begin(), roots.end()};
}

Result<std::vector<Source>> describe_sources(const plan::Plan& plan,
                                             const std::vector<plan::CollectionId>& ids,
                                             const plan::DerivationSet& running,
                                             const Samples& samples) {
  Hints literals;
  literals.add_literals(plan, running);
  std::vector<Source> sources;
  sources.reserve(ids.size());
  for (const plan::CollectionId id : ids)
    sources.push_back(TRY(describe_source(plan, id, running, samples, literals)));
  return sources;
}

}  // namespace flowsim::testing
