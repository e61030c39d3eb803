#include "catalog/collection/collection.hpp"

#include "catalog/collection/names.hpp"
#include "catalog/spec/load.hpp"
#include "support/check.hpp"

namespace flowsim::collection {
namespace {

/// `field=pointer` for each projection of a collection, then the code of each fault.
std::string projections_of(const std::string& properties, const std::string& projections = "{}") {
  const test::MemoryFiles files{
      {"flow.yaml", "collections: {c: {key: [/id], projections: " + projections +
                        ", schema: {type: object, properties: {id: {type: string}, " + properties +
                        "}}}}"}};
  Diagnostics faults;
  const spec::Catalog catalog = spec::load(files, "flow.yaml", faults);
  schema::Compiler schemas{*catalog.library};
  const Collection collection = compile(catalog.collections.at(0), schemas, faults);
  std::string listed;
  for (const Projection& projection : collection.projections) {
    if (projection.source == Projection::Source::Truncated) continue;
    listed += projection.field + "=" + projection.extractor.pointer.text() + " ";
  }
  return faults.empty() ? listed : faults.all().front().code;
}

bool is_name(const std::string& text, NameForm form) {
  Diagnostics faults;
  check_name({text, SourceFile::make("f", text)->at(0)}, form, "thing", faults);
  return faults.empty();
}

bool collide(const std::string& a, const std::string& b) {
  Diagnostics faults;
  Namespace names;
  for (const auto& text : {a, b}) names.add({text, SourceFile::make("f", text)->at(0)}, faults);
  return faults.has_errors();
}

TEST_CASE("declared locations are projected, and patterned ones are not") {
  const std::string always = "flow_document= flow_published_at=/_meta/uuid/date-time id=/id ";
  CHECK(projections_of("x: {prefixItems: [{}], items: {}}") == always + "x=/x x/0=/x/0 ");
  CHECK(projections_of("x: {properties: {a/b: {}}, additionalProperties: {}}") ==
        always + "x=/x x/a~1b=/x/a~1b ");
  CHECK(projections_of("'': {}, flow_document: {}") == always);
}

TEST_CASE("explicit projections add names, and replace only those of the root and the time") {
  CHECK(projections_of("", "{all: '', at: /_meta/uuid/date-time, ref: /id}") ==
        "all= at=/_meta/uuid/date-time id=/id ref=/id ");
  CHECK(projections_of("x: {}", "{x: /id}") == "projection-remapped");
  CHECK(projections_of("flow_published_at: {}") == "projection-remapped");
  CHECK(projections_of("", "{a: /id, A: /id}") == "name-collision");
  CHECK(projections_of("", "{a: /gone}") == "unknown-location");
}

TEST_CASE("names are tokens in any script, joined by single slashes") {
  for (const char* good : {"a", "a/b-c/d_e.f", "港/船1"}) CHECK(is_name(good, NameForm::Path));
  for (const char* bad : {"", "/a", "a/", "a//b", "a b", "a+b", "🚢"}) {
    CHECK_FALSE(is_name(bad, NameForm::Path));
  }
  CHECK(is_name("a.b", NameForm::Token));
  CHECK_FALSE(is_name("a/b", NameForm::Token));
}

TEST_CASE("names collide across case and Unicode forms, and may nest") {
  CHECK(collide("straße", "STRASSE"));
  CHECK(collide("caf\u00e9", "cafe\u0301"));
  CHECK(collide("\ufb01n", "fin"));
  CHECK_FALSE(collide("cafe", "caf\u00e9"));
  CHECK_FALSE(collide("a/b", "a/b/c"));
}

}  // namespace
}  // namespace flowsim::collection
