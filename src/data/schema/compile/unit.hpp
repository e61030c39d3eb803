#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "data/schema/subschema.hpp"
#include "data/yaml/node.hpp"

/// The parts of the schema compiler, which works as one for a programming language does. Each file
/// or inline schema is compiled by itself into a Unit: UnitReader (keyword.hpp) walks the YAML, and
/// hands each keyword to its reader in the table of vocabulary.cpp. References within a unit are
/// resolved at once. Those that leave it are resolved for each collection by ../compiler.cpp, which
/// gives a Linked (linked.hpp).
namespace flowsim::schema {

constexpr std::string_view kWriteSchemaUri = "flow://write-schema";
constexpr std::string_view kRelaxedSchemaUri = "flow://relaxed-write-schema";
constexpr std::string_view kInferredSchemaUri = "flow://inferred-schema";
constexpr std::string_view kConnectorSchemaUri = "flow://connector-schema";

/// What a schema is compiled as. A collection's only schema is a write schema.
enum class Role {
  Write,
  /// A `readSchema`. Flow inlines a copy of the write schema in a published one; such a copy may be
  /// stale, so it is read as a reference to the real write schema.
  Read,
  /// `flow://relaxed-write-schema`: assertions about types and presence are left out.
  Relaxed,
};

/// Compiled patterns by their text, since generated schemas repeat a few many times.
using PatternCache = std::map<std::string, Result<Pattern>, std::less<>>;

/// One file or inline schema, compiled by itself. It holds nothing that depends on a collection.
struct Unit {
  const yaml::Node* source = nullptr;
  /// Where it was found, whatever `$id` it has.
  std::string uri;
  /// The source is a string, which stands for a `$ref`.
  bool names_file = false;

  /// The root comes first.
  std::deque<Subschema> subschemas;
  std::deque<Resource> resources;
  std::map<std::string, const Resource*, std::less<>> by_uri;
  /// The references that lead out of it.
  std::vector<const Reference*> outward;

  bool references_inferred = false;
  /// It inlines what Flow writes for an inferred schema before there is one.
  bool has_placeholder = false;
  bool has_reduce = false;
  bool has_redact = false;
  /// `redact` inside definitions that Flow overwrites.
  std::vector<Location> managed_redactions;
  /// Kept, and not reported at once, since each schema that uses the unit must fail with them.
  std::vector<Diagnostic> errors;

  const Subschema& root() const { return subschemas.front(); }
};

/// Fills in `unit` from its `source`, `uri` and `names_file`.
void read_unit(Unit& unit, Role role, PatternCache& patterns);

/// The subschema that a reference's fragment names, starting from `root`.
Result<const Subschema*> find_fragment(const Subschema& root, const Reference& reference);

Diagnostic duplicate_id(Location where, const Resource& first);

}  // namespace flowsim::schema
