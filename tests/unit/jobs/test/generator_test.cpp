#include <set>
#include <string>

#include "data/doc/json_writer.hpp"
#include "data/schema/validate/validator.hpp"
#include "jobs/test/fuzz/history.hpp"
#include "support/catalog.hpp"

namespace flowsim::testing {
namespace {

std::string catalog_with_field(const std::string& field) {
  return R"(collections:
  lab/samples:
    key: [/id]
    schema:
      $defs:
        tree:
          type: object
          required: [size]
          properties:
            size: {type: integer, minimum: 3}
            parts: {type: array, items: {$ref: "#/$defs/tree"}}
      type: object
      required: [id, field]
      properties:
        id: {type: integer}
        field: )" +
         field + "\n";
}

/// Checks every document of some histories over a plan's sources, and counts the distinct ones.
std::size_t count_valid_documents(const plan::Plan& plan, std::uint64_t histories) {
  std::vector<plan::CollectionId> ids;
  for (plan::CollectionId id = 0; id < plan.collections.size(); ++id) {
    if (!plan.derivation_of(id)) ids.push_back(id);
  }
  const auto sources =
      describe_sources(plan, ids, plan::DerivationSet(plan.derivations.size(), true), {});
  if (!sources) FAIL(sources.error().message);
  std::set<std::string> seen;
  for (std::uint64_t number = 0; number < histories; ++number) {
    History history;
    REQUIRE(HistoryMaker(*sources, 1, number).extend(ids, 0, history));
    for (const Move& move : history) {
      if (!move.document) continue;
      const std::string json = doc::to_json(move.document.root());
      schema::Validator validator{*plan.collections[move.collection].write_schema};
      CHECK_MESSAGE(static_cast<bool>(validator.validate(move.document.root())), json);
      seen.insert(json);
    }
  }
  return seen.size();
}

TEST_CASE("invented documents are valid and varied under hard schemas") {
  for (const char* field : {
           "{oneOf: [{type: integer, multipleOf: 3}, {type: integer, multipleOf: 5}, {const: x}]}",
           R"({type: object, required: [a], properties: {a: {type: boolean}},
               if: {properties: {a: {const: true}}},
               then: {required: [b]}, else: {not: {required: [b]}}})",
           R"({$ref: "#/$defs/tree"})",
           R"({type: string, pattern: "^[A-Z]{2}-[0-9]+$", examples: [KX-12, BD-7]})",
           "{type: string, format: date-time}",
           "{type: string, format: uuid}",
           "{type: string, format: email}",
           "{type: string, format: ipv4}",
           "{type: string, format: number}",
           "{type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}",
           "{type: array, minItems: 2, uniqueItems: true, items: {enum: [a, b, c]}}",
           "{type: object, minProperties: 1, additionalProperties: {type: string, minLength: 9}}",
       }) {
    INFO(std::string{field});
    const test::MemoryCatalog catalog{catalog_with_field(field)};
    CHECK(count_valid_documents(catalog.plan(), 10) >= 10);
  }
}

TEST_CASE("invented documents are valid and varied under the examples' schemas") {
  for (const char* name :
       {"aggregate", "cdc", "join", "ledger", "rate-limit", "sessions", "window"}) {
    INFO(std::string{name});
    const plan::Compiled compiled =
        plan::compile(disk(), std::string{FLOWSIM_ROOT "/specs/"} + name + "/flow.yaml");
    REQUIRE(!compiled.diagnostics.has_errors());
    CHECK(count_valid_documents(compiled.plan, 10) >= 20);
  }
}

TEST_CASE("a schema that cannot be met is reported") {
  for (const char* field :
       {"{type: string, minLength: 3, maxLength: 2}", R"({type: string, pattern: "^q{7}z$"})"}) {
    const test::MemoryCatalog catalog{catalog_with_field(field)};
    const auto sources = describe_sources(catalog.plan(), {0}, {}, {});
    REQUIRE(!sources);
    CHECK(sources.error().code == "cannot-generate");
  }
}

}  // namespace
}  // namespace flowsim::testing
