#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "base/suggest.hpp"
#include "data/schema/validate/validator.hpp"
#include "sim/plan/shuffles.hpp"
#include "sim/plan/stages.hpp"

namespace flowsim::plan {
namespace {

/// The collections that a step may name, sorted: those defined, and those that a transform reads.
std::vector<std::string> testable_names(const Compiled& compiled) {
  std::vector<std::string> names = compiled.defined_names;
  for (const Derivation& derivation : compiled.plan.derivations) {
    for (const spec::Transform& transform : derivation.spec->transforms) {
      if (transform.source.collection.where) names.push_back(transform.source.collection.value);
    }
  }
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

class StepCompiler {
 public:
  StepCompiler(Compiled& compiled, const std::vector<std::string>& names, const spec::Step& written)
      : compiled_{compiled}, diagnostics_{compiled.diagnostics}, names_{names}, step_{&written} {}

  Step compile() && {
    std::visit(*this, step_.spec->action);
    return std::move(step_);
  }

  void operator()(const spec::Advance&) {}
  void operator()(const spec::At&) {}

  void operator()(const spec::Ingest& ingest) {
    const collection::Collection* target = resolve(ingest.collection);
    pack_documents(ingest.documents);
    if (!target || !target->is_defined()) return;
    if (check_documents(*target->write_schema, ingest.documents) && target->has_two_schemas()) {
      check_documents(*target->read_schema, ingest.documents);
    }
  }

  void operator()(const spec::Verify& verify) {
    const spec::Source& source = verify.source;
    if (const auto& bound = source.not_before ? source.not_before : source.not_after) {
      diagnostics_.add(error("bad-time-bounds", bound->where, "a verify step has no time bounds")
                           .with_hint("remove `notBefore` and `notAfter`"));
    }
    const collection::Collection* target = resolve(source.collection);
    pack_documents(verify.documents);
    if (!target) return;
    step_.selector = compile_source(compiled_, step_.collection, source);
    check_key_order(target->key, verify.documents);
  }

  void operator()(const spec::SeedState& seed) {
    const Derivation* derivation = resolve_derivation(seed.collection);
    split_sql(seed.sql);
    if (!seed.key) return;
    step_.documents.push_back(yaml::to_document(*seed.key));
    if (derivation) check_seed_key(derivation->shuffle_types, seed.key->where());
  }

  void operator()(const spec::VerifyState& verify) {
    resolve_derivation(verify.collection);
    pack_documents(verify.rows);
    if (split_sql(verify.query) && step_.sql.size() != 1) {
      diagnostics_.add(error("sql-error", step_.sql.empty() ? step_.where() : step_.sql[1].locate(),
                             "a state query is one statement")
                           .with_hint("give each query a step of its own"));
    }
  }

 private:
  /// Null if there is nothing sound to check against.
  const collection::Collection* resolve(const spec::Name& name) {
    const Plan& plan = compiled_.plan;
    if (std::binary_search(names_.begin(), names_.end(), name.value)) {
      step_.collection = *plan.find_collection(name.value);
      const collection::Collection& found = plan.collections[step_.collection];
      if (found.deleted) resolve_reference(compiled_, name);
      return found.broken ? nullptr : &found;
    }
    if (plan.catalog->incomplete) return nullptr;
    const auto likely = nearest_collection(compiled_, name.value, names_);
    diagnostics_.add(
        error("unknown-collection", name.where,
              fmt::format("{} is neither defined nor read by any transform", name.value))
            .with_hint(likely ? proposal(*likely) : "define it, or import the file that does"));
    return nullptr;
  }

  const Derivation* resolve_derivation(const spec::Name& name) {
    if (resolve(name) == nullptr) return nullptr;
    const Plan& plan = compiled_.plan;
    if (const auto id = plan.derivation_of(step_.collection)) return &plan.derivations[*id];
    diagnostics_.add(error("no-state", name.where,
                           fmt::format("{} is not a derivation, so it has no state", name.value))
                         .with_hint("name the derivation whose tables the SQL uses"));
    return nullptr;
  }

  /// A key that no document can have would seed the wrong shard.
  void check_seed_key(const std::vector<schema::Types>& types, const Location& where) {
    const doc::Value key = step_.documents.back().root();
    if (types.empty() || !key.is_array()) return;
    bool fits = key.size() == types.size();
    for (std::size_t i = 0; fits && i < types.size(); ++i) {
      fits = key.item(i).is_null() || types[i].overlaps(schema::Types::of(key.item(i)));
    }
    if (fits) return;
    diagnostics_.add(
        error("shuffle-types", where,
              "this is not a shuffle key of the derivation, which is " + describe_key(types))
            .with_hint("give the key of the documents that will read these rows"));
  }

  bool split_sql(const MappedText& block) {
    auto script = collect(sql::split_script(block, sql::Ending::Any), diagnostics_);
    if (script) step_.sql = std::move(*script);
    return script.has_value();
  }

  void pack_documents(const spec::Documents& documents) {
    for (const yaml::Node* node : documents.list->items) {
      step_.documents.push_back(yaml::to_document(*node));
    }
  }

  bool check_documents(const schema::Schema& schema, const spec::Documents& documents) {
    schema::Validator validator{schema};
    bool all_valid = true;
    for (std::size_t i = 0; i < step_.documents.size(); ++i) {
      Status valid = validator.validate(step_.documents[i].root());
      if (!valid) valid.error().where = documents.list->items[i]->where();
      all_valid = collect(std::move(valid), diagnostics_) && all_valid;
    }
    return all_valid;
  }

  void check_key_order(const doc::Key& key, const spec::Documents& documents) {
    for (std::size_t i = 1; i < step_.documents.size(); ++i) {
      const doc::Value before = step_.documents[i - 1].root();
      const doc::Value after = step_.documents[i].root();
      if (doc::compare_keys(key, before, after) <= 0) continue;
      diagnostics_.add(
          error("verify-order", documents.list->items[i]->where(),
                fmt::format("the key {} is listed after {}", doc::key_to_json(key, after),
                            doc::key_to_json(key, before)))
              .with_hint("Flow wants a verify step's documents in key order"));
      return;
    }
  }

  Compiled& compiled_;
  Diagnostics& diagnostics_;
  const std::vector<std::string>& names_;
  Step step_;
};

Test compile_test(Compiled& compiled, const std::vector<std::string>& names,
                  const spec::Test& written) {
  Test test{&written};
  const spec::Step* first_extension = nullptr;
  for (const spec::Step& step : written.steps) {
    test.steps.push_back(StepCompiler{compiled, names, step}.compile());
    test.is_timed = test.is_timed || std::holds_alternative<spec::Advance>(step.action) ||
                    std::holds_alternative<spec::At>(step.action);
    if (!first_extension && step.is_extension()) first_extension = &step;
  }
  if (first_extension) {
    advise_if_publishable(compiled, written, first_extension->kind.where,
                          fmt::format("the `{}` step", first_extension->kind.value));
  }
  return test;
}

}  // namespace

void compile_tests(Compiled& compiled) {
  std::vector<Test>& tests = compiled.plan.tests;
  const std::vector<std::string> names = testable_names(compiled);
  for (const spec::Test& written : compiled.plan.catalog->tests) {
    if (written.deleted) continue;
    Test test = compile_test(compiled, names, written);
    if (!written.broken) tests.push_back(std::move(test));
  }
  const auto place = [](const Test& test) {
    return std::pair{std::string_view{test.spec->name.where.file->path()},
                     doc::Pointer::escape(test.name())};
  };
  std::stable_sort(tests.begin(), tests.end(),
                   [&](const Test& a, const Test& b) { return place(a) < place(b); });
}

}  // namespace flowsim::plan
