#include "jobs/validate/validate.hpp"

#include "base/text.hpp"
#include "support/check.hpp"

namespace flowsim::validation {
namespace {

constexpr const char* kGarden = R"(collections:
  garden/sowings:
    key: [/bed]
    schema: {type: object, required: [bed], properties: {bed: {type: integer}}}
  garden/beds:
    key: [/bed]
    schema: {type: object, required: [bed], properties: {bed: {type: integer}}}
    derive:
      using: {sqlite: {migrations: ["CREATE TABLE sown (bed INTEGER);"]}}
      transforms:
        - name: sow
          source: garden/sowings
          shuffle: {key: [/bed]}
          lambda: INSERT INTO sown VALUES ($bed) RETURNING bed;
tests:
  garden/tests/twice:
    - ingest: {collection: garden/sowings, documents: [{bed: 1}]}
    - ingest: {collection: garden/sowings, documents: [{bed: 1}]}
    - verify: {collection: garden/beds, documents: [{bed: 1}]}
)";

/// Of the catalog with one piece of text replaced. The original is beside it, as old.yaml.
Findings validate_edited(std::string_view from, std::string_view to, Options options = {}) {
  options.catalogs = {"flow.yaml"};
  const test::MemoryFiles files{{"flow.yaml", replace_all(kGarden, from, to)},
                                {"old.yaml", kGarden}};
  return validate(files, options);
}

std::string codes_of(const Findings& findings) {
  std::vector<std::string> codes;
  codes.reserve(findings.diagnostics.size());
  for (const Diagnostic& found : findings.diagnostics) codes.push_back(found.code);
  return join(codes, " ");
}

TEST_CASE("a sound catalog has no findings") {
  const Findings findings =
      validate_edited("twice", "again", {.strict = true, .baseline = "old.yaml"});
  CHECK(codes_of(findings).empty());
  CHECK(findings.passed);
}

TEST_CASE("a warning fails only a strict check that does not allow it") {
  const auto unshuffled = [](const Options& options) {
    return validate_edited("{key: [/bed]}", "any", options);
  };
  CHECK(codes_of(unshuffled({})) == "stateful-shuffle-any");
  CHECK(unshuffled({}).passed);
  CHECK_FALSE(unshuffled({.strict = true}).passed);
  CHECK(unshuffled({.strict = true, .allowed = {"stateful-shuffle-any"}}).passed);
}

TEST_CASE("a step that names no collection is an error, and lint does not take it for another") {
  const Findings findings = validate_edited("garden/sowings, documents: [{bed: 1}]",
                                            "garden/none, documents: [{bed: 2}, {bed: 1}]");
  CHECK(codes_of(findings) == "unknown-collection unknown-collection");
  CHECK_FALSE(findings.passed);
}

TEST_CASE("new migrations are tried on the state that the baseline's tests build") {
  const auto with_migration = [](const std::string& sql) {
    return codes_of(validate_edited(";\"]", ";\", \"" + sql + "\"]", {.baseline = "old.yaml"}));
  };
  CHECK(with_migration("CREATE INDEX by_bed ON sown (bed);").empty());
  CHECK(with_migration("CREATE UNIQUE INDEX by_bed ON sown (bed);") == "migration-fails-on-state");
  CHECK(codes_of(validate_edited("bed INTEGER", "bed TEXT", {.baseline = "old.yaml"})) ==
        "migration-changed");
}

}  // namespace
}  // namespace flowsim::validation
