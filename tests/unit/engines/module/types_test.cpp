#include "engines/module/types/types.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <string>

#include "base/text.hpp"
#include "catalog/spec/load.hpp"
#include "support/memory_files.hpp"

namespace flowsim::module {
namespace {

/// The types of a derivation in sub/flow.yaml that reads `a/in`.
class Generated {
 public:
  /// `schema` is more keywords for the schema of `a/in`, which is undefined if there are none.
  Generated(const std::string& language, const std::string& schema, test::MemoryFiles files = {})
      : files_{std::move(files)} {
    files_.add("sub/flow.yaml", fmt::format(R"(
collections:
  a/in: {{key: [/id], schema: {{allOf: [&keyed {{type: object, required: [id], properties: {{id: {{type: string}}}}}}], {}}}}}
  a/out:
    key: [/id]
    schema: *keyed
    derive: {{using: {{{}: {{module: "# none"}}}}, transforms: [{{name: x, source: a/in, shuffle: any}}]}}
)",
                                            schema.empty() ? "title: unused" : schema, language));
    Diagnostics faults;
    catalog_ = spec::load(files_, "sub/flow.yaml", faults);
    schema::Compiler schemas{*catalog_.library};
    source_ = schema.empty() ? collection::only_named("a/in")
                             : collection::compile(catalog_.collections[0], schemas, faults);
    derived_ = collection::compile(catalog_.collections[1], schemas, faults);
    const spec::Derive& derive = *derived_.spec->derive;
    definition_ = define({derive,
                          catalog_,
                          derived_,
                          {{derive.transforms.data(), &source_, {}}},
                          Limits{},
                          faults,
                          faults});
    for (const Diagnostic& fault : faults.all()) FAIL(fault.message);
  }

  const Definition& definition() const { return definition_; }

 private:
  test::MemoryFiles files_;
  spec::Catalog catalog_;
  collection::Collection source_;
  collection::Collection derived_;
  Definition definition_;
};

/// How each language spells the property `p`, where that takes one line.
std::string spellings_of(const std::string& property) {
  const std::string schema = fmt::format(
      "required: [p], properties: {{p: {}}}, $defs: {{n: {{$anchor: Name, type: string}}}}",
      property);
  const auto spelling = [](const std::string& text) {
    const std::size_t start = text.find(" p: ") + 4;
    return replace_all(text.substr(start, text.find_first_of(";\n", start) - start), "_typing.",
                       "");
  };
  return spelling(typescript_types(Generated{"typescript", schema}.definition())) + "  " +
         spelling(python_types(Generated{"python", schema}.definition()));
}

TEST_CASE("shapes are spelt as Flow spells them") {
  CHECK(spellings_of("{}") == "unknown  Any");
  CHECK(spellings_of("{type: [string, number, 'null']}") ==
        "number | string | null  Union[int, float, str, None]");
  CHECK(spellings_of("{enum: [a, 1.5]}") == R"(1.5 | "a"  Union[Literal["a"], float])");
  CHECK(spellings_of("{type: [object, string]}") ==
        "Record<string, unknown> | string  Union[PObject, str]");
  CHECK(spellings_of("{type: array}") == "unknown[]  list[Any]");
  CHECK(spellings_of("{type: array, items: {type: [string, 'null']}}") ==
        "string | null[]  list[Union[str, None]]");
  CHECK(spellings_of("{type: array, items: {type: integer}, minItems: 2, maxItems: 2}") ==
        "number[]  tuple[int, int]");
  CHECK(spellings_of("{type: array, items: {type: integer}, minItems: 11, maxItems: 11}") ==
        "number[]  list[int]");
  CHECK(spellings_of("{type: array, prefixItems: [{type: string}], items: {type: integer}}") ==
        "[(string)?, ...(number)[]]  list[Union[int, str]]");
}

TEST_CASE("an anchor names a type only where a location is just a reference to it") {
  CHECK(spellings_of("{$ref: '#Name', default: x}") == "SourceXName  SourceXName");
  CHECK(spellings_of("{type: array, items: {$ref: '#Name'}}") ==
        "SourceXName[]  list[SourceXName]");
  CHECK(spellings_of("{$ref: '#Name', minLength: 1}") == "string  str");
  CHECK(spellings_of("{$ref: '#/$defs/n'}") == "string  str");
}

TEST_CASE("a schema that doubles at each level has types of a bounded size") {
  std::string levels = "d40: {type: string}";
  for (int level = 0; level < 40; ++level) {
    levels += fmt::format(
        ", d{0}: {{type: object, properties: {{l: {{$ref: '#/$defs/d{1}'}}, r: {{$ref: "
        "'#/$defs/d{1}'}}}}}}",
        level, level + 1);
  }
  const Generated generated{"typescript", fmt::format("$ref: '#/$defs/d0', $defs: {{{}}}", levels)};
  const std::string types = typescript_types(generated.definition());
  CHECK(types.size() < 4'000'000);
  CHECK(contains(types, "r?: any;"));
}

TEST_CASE("the project's own package serves only for an undefined source") {
  const std::string path = "flow_generated/python/a/out/__init__.py";
  const test::MemoryFiles above{{"flow.yaml", ""}, {path, "theirs"}};
  CHECK(Generated{"python", "", above}.definition().project_types == "theirs");
  CHECK_FALSE(Generated{"python", "title: defined", above}.definition().project_types);
  // With no catalog above it, `sub` is the project.
  CHECK_FALSE(Generated{"python", "", {{path, "theirs"}}}.definition().project_types);
  const std::string guessed = python_types(Generated{"python", ""}.definition());
  CHECK_FALSE(Generated{"python", "", {{"sub/" + path, guessed}}}.definition().project_types);
}

}  // namespace
}  // namespace flowsim::module
