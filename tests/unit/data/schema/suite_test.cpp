// Runs the public JSON-Schema-Test-Suite, whose draft2020-12 folder FLOWSIM_SCHEMA_SUITE names.

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <set>

#include "unit/data/schema/support.hpp"

namespace flowsim::schema {
namespace {

/// A test that Flow's dialect answers differently. `name` is part of "file: group: test".
struct Departure {
  std::string_view name;
  std::string_view reason;
};

const std::vector<Departure>& departures() {
  constexpr std::string_view kRemote = "needs a schema from the network";
  constexpr std::string_view kUnicode = R"(Rust's \d, \s and \w are Unicode's)";
  constexpr std::string_view kRust = "patterns have Rust's syntax, not ECMAScript's";
  constexpr std::string_view kDuration = "ISO 8601 lets a duration skip a unit; RFC 3339 does not";
  constexpr std::string_view kWide = "a host name may hold any character beyond ASCII";
  constexpr std::string_view kTemplate = "Flow's URI templates are narrower than the RFC's";
  constexpr std::string_view kBinary = "`multipleOf` divides in doubles";
  static const std::vector<Departure> all{
      {"refRemote: ", kRemote},
      {"defs: validate definition against metaschema", kRemote},
      {"ref: remote ref, containing refs itself", kRemote},
      {"dynamicRef: $ref and $dynamicAnchor are independent of order", kRemote},
      {"dynamicRef: $ref to $dynamicRef finds detached", kRemote},
      {"dynamicRef: strict-tree schema", kRemote},
      {"dynamicRef: tests for implementation dynamic anchor", kRemote},
      {"no validation: invalid number, but it still validates", "`$schema` changes nothing"},
      {"is only an annotation by default", "formats are always asserted"},
      {"format/unknown: ", "an unknown format does not compile"},
      {"format/idn-email: ", "the format always fails"},
      {"format/idn-hostname: ", "the format always fails"},
      {"minimum valid IPv4 address", "an address may not start with 0"},
      {"validation of A-label (punycode) host names", "a host name is checked for syntax only"},
      {"validation of host names: trailing dot", "a host name may end in a dot"},
      {"validation of host names: IDN label separator", kWide},
      {"validation of host names: invalid non-ASCII KELVIN SIGN", kWide},
      {"a dotted variable name is valid", kTemplate},
      {"an apostrophe in a literal is valid", kTemplate},
      {"any integer is a multiple of 1e-8", kBinary},
      {"optional/float-overflow: ", kBinary},
      {"hours and seconds cannot appear without minutes", kDuration},
      {"years and days cannot appear without months", kDuration},
      {"NKO DIGIT ZERO", kUnicode},
      {"BENGALI DIGIT FOUR", kUnicode},
      {"latin-1 e-acute", kUnicode},
      {"zero-width whitespace", kUnicode},
      {"matches [A-Za-z0-9_], not unicode letters", kUnicode},
      {"escapes control codes with \\c", kRust},
      {"format/ecmascript-regex: ", kRust},
  };
  return all;
}

struct SuiteRun {
  std::size_t passed = 0;
  std::size_t departed = 0;
  std::set<std::string_view> used;

  void record(const std::string& name, bool agrees, const std::string& why) {
    if (agrees) {
      ++passed;
      return;
    }
    const auto departure = std::ranges::find_if(
        departures(), [&](const Departure& one) { return contains(name, one.name); });
    if (departure == departures().end()) {
      FAIL_CHECK(name << " => " << why);
    } else {
      ++departed;
      used.insert(departure->name);
    }
  }

  void run_group(const std::string& file, doc::Value group) {
    Workbench bench;
    const auto schema = bench.try_compile(doc::to_json(group.find("schema")));
    for (const doc::Value test : group.find("tests").items()) {
      const std::string name = file + ": " + std::string{group.find("description").as_string()} +
                               ": " + std::string{test.find("description").as_string()};
      if (!schema) {
        record(name, false, bench.diagnostics.all().front().message);
        continue;
      }
      const Status status = Validator{*schema}.validate(test.find("data"));
      record(name, static_cast<bool>(status) == test.find("valid").as_boolean(),
             status ? "valid" : status.error().message);
    }
  }
};

const char* suite_folder() { return std::getenv("FLOWSIM_SCHEMA_SUITE"); }

TEST_CASE("the public suite passes, except where Flow's dialect differs" *
          doctest::skip(suite_folder() == nullptr)) {
  SuiteRun run;
  for (const auto& entry : std::filesystem::recursive_directory_iterator{suite_folder()}) {
    if (entry.path().extension() != ".json") continue;
    const auto file = test::must(load_text(disk(), entry.path().string()));
    const doc::Document groups = test::must(doc::parse_json(file->text()));
    const std::string name = entry.path().lexically_relative(suite_folder()).replace_extension();
    for (const doc::Value group : groups.root().items()) run.run_group(name, group);
  }
  MESSAGE(run.passed << " tests agree, and " << run.departed << " differ for a listed reason");
  CHECK(run.passed > 1000);
  for (const Departure& departure : departures()) {
    CHECK_MESSAGE(run.used.contains(departure.name),
                  departure.name << " no longer differs: " << departure.reason);
  }
}

}  // namespace
}  // namespace flowsim::schema
