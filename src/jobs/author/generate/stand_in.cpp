#include "jobs/author/generate/stand_in.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "catalog/collection/samples/inferred_schema.hpp"
#include "catalog/collection/samples/unique_key.hpp"
#include "data/sql/tokenizer.hpp"
#include "data/yaml/edit/spelling.hpp"
#include "engines/sqlite/parameter.hpp"

namespace flowsim::author {
namespace {

/// Infers a schema and a key from the documents, then adds whatever the rest of the catalog needs
/// of the collection: the fields that lambdas and shuffles read, and the partitions that are
/// selected.
class StandIn {
 public:
  StandIn(const plan::Plan& plan, plan::CollectionId id,
          const std::vector<doc::Document>& documents, Diagnostics& warnings)
      : source_{plan.collections[id]}, warnings_{warnings} {
    for (const doc::Document& document : documents) samples_.push_back({document});
    for (const plan::Test& test : plan.tests) {
      for (const plan::Step& step : test.steps) {
        add_step(step, id);
      }
    }
    for (const collection::Sample& sample : samples_) schema_.observe(sample.document.root());
    // Flow makes up a field of this name, and refuses a second.
    schema_.properties.erase("flow_published_at");
    forget_format_of_uuid();
    key_ = collection::choose_key(schema_.keyable(), samples_);

    for (const auto& [name, property] : schema_.properties) sampled_fields_.push_back(name);

    for (const plan::Derivation& derivation : plan.derivations) {
      for (const plan::Transform& transform : derivation.transforms) {
        if (transform.source == id) add_transform(*transform.spec, *derivation.spec);
      }
    }
    for (const spec::Task& task : plan.catalog->materializations) {
      for (const spec::Task::Binding& binding : task.bindings) {
        if (binding.source.collection.value == source_.name) selectors_.push_back(&binding.source);
      }
    }
    for (const spec::Source* selector : selectors_) add_partitions(*selector);
  }

  Result<std::string> to_yaml() && {
    if (key_.empty()) {
      return error("no-unique-key", {},
                   fmt::format("no key tells the fixture's documents of {} apart", source_.name))
          .with_detail("a key is made of integers, strings and booleans, outside _meta")
          .with_hint("give each document an id, or define the collection yourself");
    }
    std::vector<std::string> pointers;
    for (const doc::Pointer& pointer : key_) {
      pointers.push_back(edit::spell_string(pointer.text()));
      if (collection::is_in_all(pointer, samples_)) schema_.require(pointer);
    }
    std::string text =
        fmt::format("{}:\n  key: [{}]\n  schema:{}", edit::spell_string(source_.name),
                    join(pointers, ", "), schema_.to_yaml("  "));
    if (!projections_.empty()) text += "  projections:\n";
    for (const auto& [field, definition] : projections_) {
      text += fmt::format("    {}: {}\n", edit::spell_string(field), definition);
    }
    return text;
  }

 private:
  /// Until a document is published, Flow keeps a placeholder at `/_meta/uuid`, which is no UUID.
  void forget_format_of_uuid() {
    const auto meta = schema_.properties.find("_meta");
    if (meta == schema_.properties.end()) return;
    const auto uuid = meta->second.properties.find("uuid");
    if (uuid != meta->second.properties.end()) uuid->second.format = {};
  }

  void add_step(const plan::Step& step, plan::CollectionId id) {
    const auto* verify = std::get_if<plan::Verify>(&step.action);
    if (verify && verify->collection == id && verify->written_source)
      selectors_.push_back(verify->written_source);
    const auto* ingest = std::get_if<plan::Ingest>(&step.action);
    if (!ingest || ingest->collection != id) return;
    // The fixtures' documents come first, so this number is not theirs, nor any earlier step's.
    const std::size_t batch = samples_.size();
    for (const doc::Document& document : ingest->documents) samples_.push_back({document, batch});
  }

  void add_transform(const spec::Transform& transform, const spec::Derive& derive) {
    selectors_.push_back(&transform.source);
    const auto& parts = transform.shuffle.key.value;
    const auto& declared_types = derive.shuffle_key_types.value;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const auto pointer = doc::Pointer::parse(parts[i].value);
      if (!pointer) continue;
      collection::InferredSchema& part = schema_.declare(*pointer);
      if (!part.is_untyped()) continue;
      part.types.insert(i < declared_types.size() ? std::string_view{declared_types[i]} : "string");
    }
    if (!transform.lambda) return;
    for (const sql::Token& token : sql::tokenize(transform.lambda->text())) {
      if (token.kind != sql::TokenKind::Parameter) continue;
      add_parameter(std::string{token.text}, transform.lambda->locate(token.offset));
    }
  }

  void add_parameter(std::string name, const Location& where) {
    const auto parameter = sqlite::resolve_parameter(std::move(name), source_);
    if (!parameter || parameter->declared) return;
    const doc::Pointer& pointer = parameter->projection.extractor.pointer;
    warn_if_never_sampled(*parameter, where);
    schema_.declare(pointer);
    // An array's items are fields only where a projection names them.
    const auto& steps = pointer.steps();
    if (std::any_of(steps.begin(), steps.end(),
                    [](const auto& s) { return s.index.has_value(); })) {
      projections_.emplace(parameter->projection.field, edit::spell_string(pointer.text()));
    }
  }

  /// Once the stand-in declares a misspelt field, nothing else can notice it.
  void warn_if_never_sampled(const sqlite::Parameter& parameter, const Location& where) {
    const doc::Pointer& pointer = parameter.projection.extractor.pointer;
    const auto has_it = [&](const collection::Sample& sample) {
      return static_cast<bool>(pointer.find(sample.document.root()));
    };
    // Flow adds the UUID as it publishes.
    if (pointer.text() == "/_meta/uuid" || std::ranges::any_of(samples_, has_it)) return;
    if (!never_sampled_.insert(pointer.text()).second) return;
    warnings_.add(
        warning("parameter-never-bound", where,
                fmt::format("no document of {} has {}, so {} would always be NULL", source_.name,
                            pointer.text(), parameter.name))
            .with_detail(
                "the stand-in declares it all the same: if it is misspelt, remove it there too")
            .with_hint(did_you_mean(parameter.projection.field, sampled_fields_,
                                    "check its spelling against the documents")));
  }

  void add_partitions(const spec::Source& selector) {
    for (const spec::SelectorTerm& term : selector.partitions) {
      const auto pointer = collection::undeclared_projection(term.field.value).extractor.pointer;
      collection::InferredSchema& field = schema_.declare(pointer);
      for (const yaml::Node* value : term.values) field.observe(yaml::to_document(*value).root());
      projections_[term.field.value] =
          fmt::format("{{location: {}, partition: true}}", edit::spell_string(pointer.text()));
    }
  }

  const collection::Collection& source_;
  Diagnostics& warnings_;
  std::vector<collection::Sample> samples_;
  /// The samples' top-level properties, and the pointers that lambdas read and no sample has.
  std::vector<std::string> sampled_fields_;
  std::set<std::string> never_sampled_;
  std::vector<const spec::Source*> selectors_;
  collection::InferredSchema schema_;
  std::vector<doc::Pointer> key_;
  std::map<std::string, std::string> projections_;
};

}  // namespace

Result<std::string> write_stand_in(const plan::Plan& plan, plan::CollectionId id,
                                   const std::vector<doc::Document>& documents,
                                   Diagnostics& warnings) {
  return StandIn{plan, id, documents, warnings}.to_yaml();
}

}  // namespace flowsim::author
