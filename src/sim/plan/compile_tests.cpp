#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>
#include <variant>

#include "base/suggest.hpp"
#include "data/schema/validate/validator.hpp"
#include "data/sql/tokenizer.hpp"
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

std::vector<doc::Document> pack_documents(const spec::Documents& written) {
  std::vector<doc::Document> documents;
  documents.reserve(written.list->items.size());
  for (const yaml::Node* node : written.list->items) documents.push_back(yaml::to_document(*node));
  return documents;
}

/// Turns one written step into a Step, with a call operator for each kind. Each reports every fault
/// that it can find. It gives nothing if the step names nothing sound, which is already an error.
class StepCompiler {
 public:
  StepCompiler(Compiled& compiled, const std::vector<std::string>& names, Location where)
      : compiled_{compiled},
        diagnostics_{compiled.diagnostics},
        names_{names},
        where_{std::move(where)} {}

  std::optional<Step> operator()(const spec::Advance& advance) {
    return Step{Advance{advance.by}, where_};
  }
  std::optional<Step> operator()(const spec::At& at) { return Step{At{at.instant}, where_}; }

  std::optional<Step> operator()(const spec::Ingest& written) {
    const auto id = resolve(written.collection);
    if (!id) return std::nullopt;
    const collection::Collection& target = compiled_.plan.collections[*id];
    Ingest ingest{*id, pack_documents(written.documents)};
    if (target.is_defined()) {
      const bool can_be_written = check_documents(*target.write_schema, ingest, written.documents);
      if (can_be_written && target.has_two_schemas()) {
        check_documents(*target.read_schema, ingest, written.documents);
      }
    }
    return Step{std::move(ingest), where_, &written.documents};
  }

  std::optional<Step> operator()(const spec::Verify& written) {
    const spec::Source& source = written.source;
    if (const auto& bound = source.not_before ? source.not_before : source.not_after) {
      diagnostics_.add(error("bad-time-bounds", bound->where, "a verify step has no time bounds")
                           .with_hint("remove `notBefore` and `notAfter`"));
    }
    const auto id = resolve(source.collection);
    if (!id) return std::nullopt;
    Verify verify{*id, pack_documents(written.documents), compile_selector(compiled_, *id, source),
                  &source};
    check_key_order(verify, written.documents);
    return Step{std::move(verify), where_, &written.documents};
  }

  std::optional<Step> operator()(const spec::SeedState& written) {
    const Derivation* derivation = resolve_derivation(written.collection);
    auto script = split_sql(written.sql);
    if (!derivation) return std::nullopt;
    std::optional<doc::Document> key;
    if (written.key) {
      key = yaml::to_document(*written.key);
      check_seed_key(derivation->shuffle_types, key->root(), written.key->where());
    }
    if (!script) return std::nullopt;
    return Step{SeedState{derivation->collection, std::move(*script), std::move(key)}, where_};
  }

  std::optional<Step> operator()(const spec::VerifyState& written) {
    const Derivation* derivation = resolve_derivation(written.collection);
    const auto query = one_query(written.query);
    if (!derivation || !query) return std::nullopt;
    return Step{VerifyState{derivation->collection, *query, pack_documents(written.rows)}, where_,
                &written.rows};
  }

  std::optional<Step> operator()(const spec::VerifyQuery& written) {
    const auto query = one_query(written.query);
    const auto equals = written.equals ? one_query(*written.equals) : std::nullopt;
    if (!query || (written.equals && !equals)) return std::nullopt;
    VerifyQuery verify{*query, equals};
    add_named_collections(written.query, verify.collections);
    if (written.equals) {
      add_named_collections(*written.equals, verify.collections);
      return Step{std::move(verify), where_};
    }
    verify.rows = pack_documents(written.rows);
    return Step{std::move(verify), where_, &written.rows};
  }

  std::optional<Step> operator()(const spec::Fuzz& written) {
    Fuzz fuzz{written.runs};
    for (const spec::Name& name : written.collections) {
      if (const auto id = resolve(name)) fuzz.collections.push_back(*id);
    }
    if (fuzz.collections.size() < written.collections.size()) return std::nullopt;
    return Step{std::move(fuzz), where_};
  }

  std::optional<Step> operator()(const spec::Replay& written) {
    return Step{Replay{written.path, written.time_field}, where_};
  }

 private:
  /// Nothing if the name is unknown, or its collection is too broken to check against.
  std::optional<CollectionId> resolve(const spec::Name& name) {
    const Plan& plan = compiled_.plan;
    if (std::binary_search(names_.begin(), names_.end(), name.value)) {
      const auto id = plan.find_collection(name.value);
      ASSERT(id);
      const collection::Collection& found = plan.collections[*id];
      // This reports the use of a deleted collection.
      if (found.deleted) resolve_reference(compiled_, name);
      return found.broken ? std::nullopt : id;
    }
    // The name may be defined in the part of the catalog that could not be read.
    if (plan.catalog->incomplete) return std::nullopt;
    const auto likely = nearest_collection(compiled_, name.value, names_);
    diagnostics_.add(
        error("unknown-collection", name.where,
              fmt::format("{} is neither defined nor read by any transform", name.value))
            .with_hint(likely ? proposal(*likely) : "define it, or import the file that does"));
    return std::nullopt;
  }

  const Derivation* resolve_derivation(const spec::Name& name) {
    const auto named = resolve(name);
    if (!named) return nullptr;
    const Plan& plan = compiled_.plan;
    if (const auto id = plan.derivation_of(*named)) return &plan.derivations[*id];
    diagnostics_.add(error("no-state", name.where,
                           fmt::format("{} is not a derivation, so it has no state", name.value))
                         .with_hint("name the derivation whose tables the SQL uses"));
    return nullptr;
  }

  /// A key that no document can have would seed the wrong shard.
  void check_seed_key(const std::vector<schema::Types>& types, doc::Value key,
                      const Location& where) {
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

  std::optional<sql::StatementText> one_query(const MappedText& block) {
    const auto script = split_sql(block);
    if (!script) return std::nullopt;
    if (script->size() == 1) return script->front();
    diagnostics_.add(error("sql-error", script->empty() ? where_ : (*script)[1].locate(),
                           "a test's query is one statement")
                         .with_hint("give each query a step of its own"));
    return std::nullopt;
  }

  /// Any other name is SQLite's to resolve, or to report.
  void add_named_collections(const MappedText& query, std::vector<CollectionId>& named) const {
    for (const sql::Token& token : sql::tokenize(query.text())) {
      const auto id =
          token.is_name() ? compiled_.plan.find_collection(token.unquoted()) : std::nullopt;
      if (id && std::find(named.begin(), named.end(), *id) == named.end()) named.push_back(*id);
    }
  }

  std::optional<sql::Script> split_sql(const MappedText& block) {
    return collect(sql::split_script(block, sql::Ending::Any), diagnostics_);
  }

  bool check_documents(const schema::Schema& schema, const Ingest& ingest,
                       const spec::Documents& written) {
    schema::Validator validator{schema};
    bool all_valid = true;
    for (std::size_t i = 0; i < ingest.documents.size(); ++i) {
      Status valid = validator.validate(ingest.documents[i].root());
      if (valid) continue;
      // The document is what to point at, even if the failure names a place in the schema.
      valid.error().where = written.list->items[i]->where();
      diagnostics_.add(std::move(valid.error()));
      all_valid = false;
    }
    return all_valid;
  }

  void check_key_order(const Verify& verify, const spec::Documents& written) {
    const doc::Key& key = compiled_.plan.collections[verify.collection].key;
    for (std::size_t i = 1; i < verify.documents.size(); ++i) {
      const doc::Value before = verify.documents[i - 1].root();
      const doc::Value after = verify.documents[i].root();
      if (doc::compare_keys(key, before, after) <= 0) continue;
      diagnostics_.add(
          error("verify-order", written.list->items[i]->where(),
                fmt::format("the key {} is listed after {}", doc::key_to_json(key, after),
                            doc::key_to_json(key, before)))
              .with_hint("Flow wants a verify step's documents in key order"));
      return;
    }
  }

  Compiled& compiled_;
  Diagnostics& diagnostics_;
  const std::vector<std::string>& names_;
  Location where_;
};

Test compile_test(Compiled& compiled, const std::vector<std::string>& names,
                  const spec::Test& written) {
  Test test{written.name.value, written.name.where};
  const spec::Step* first_extension = nullptr;
  for (const spec::Step& step : written.steps) {
    auto resolved = std::visit(StepCompiler{compiled, names, step.kind.where}, step.action);
    if (resolved) test.steps.push_back(std::move(*resolved));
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
  // The order in which Flow runs them.
  const auto place = [](const Test& test) {
    return std::pair{std::string_view{test.where.file->path()}, doc::Pointer::escape(test.name)};
  };
  std::stable_sort(tests.begin(), tests.end(),
                   [&](const Test& a, const Test& b) { return place(a) < place(b); });
}

}  // namespace flowsim::plan
