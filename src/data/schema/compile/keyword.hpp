#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "data/schema/compile/unit.hpp"

namespace flowsim::schema {

/// What a subschema inherits from those around it.
struct ReadContext {
  /// The nearest enclosing resource, whose URI is the base of references. Null above the root.
  Resource* resource = nullptr;
  /// Whether to leave out the keywords that `flow://relaxed-write-schema` drops.
  bool relaxed = false;
};

/// Turns one YAML tree into the subschemas of a Unit.
class UnitReader {
 public:
  UnitReader(Unit& unit, Role role, PatternCache& patterns)
      : unit_{unit}, role_{role}, patterns_{patterns} {}

  void read_root();
  const Subschema* read(const yaml::Node& node, ReadContext context);
  /// An entry of `$defs`, which may be one that Flow manages.
  const Subschema* read_definition(const yaml::Entry& entry, ReadContext context);

  /// Fills `slot`, which must then stay where it is: it is resolved once the whole unit is read.
  void refer(std::optional<Reference>& slot, std::string_view written, Location where,
             ReadContext context);
  /// Null, after a report, if the pattern does not compile.
  const Pattern* pattern(const yaml::Node& text);
  void report(Diagnostic diagnostic) { unit_.errors.push_back(std::move(diagnostic)); }

 private:
  Subschema& start(const yaml::Node& node, ReadContext& context);
  Resource& open_resource(const Subschema& root, std::string uri, const Location& where);
  void read_id(const yaml::Node& id, Subschema& out, ReadContext& context);
  const Subschema* read_as_reference(const yaml::Node& node, std::string_view target,
                                     ReadContext context);
  void resolve_local_references();

  Unit& unit_;
  Role role_;
  PatternCache& patterns_;
  std::vector<Reference*> references_;
};

/// One keyword of a subschema. Each `as_` reads its value, and reports a value of another type.
struct Keyword {
  using Named = std::vector<std::pair<const yaml::Node*, const Subschema*>>;

  UnitReader& reader;
  ReadContext context;
  /// The whole subschema, as written and as compiled so far.
  const yaml::Node& parent;
  Subschema& out;
  std::string_view name;
  const yaml::Node& value;

  /// Reports `node` unless `sound`, and returns `sound`.
  bool expect(bool sound, const yaml::Node& node, std::string_view wanted) const;

  bool as_boolean() const;
  std::size_t as_count() const;
  doc::Document as_number() const;
  doc::Document as_string() const;
  std::vector<std::string> as_names(const yaml::Node& list) const;
  const Subschema* as_schema() const;
  std::vector<const Subschema*> as_schemas() const;
  /// Each name's node, and its subschema.
  Named as_named_schemas() const;

  /// Records `child` as written at `step` under this keyword.
  const Subschema* adopt(std::string_view step, const Subschema* child) const;
  /// The context of the subschemas under this keyword. Flow relaxes those under `properties` or
  /// `allOf`, for example, but leaves those under `oneOf` or `if` as they are.
  ReadContext inner_context() const;
};

/// Reads every keyword of `node`, a mapping, into `out`.
void read_keywords(UnitReader& reader, ReadContext context, const yaml::Node& node, Subschema& out);

Result<Reduction> read_reduction(const yaml::Node& node);
Result<Redaction> read_redaction(const yaml::Node& node);

/// The error for a value that is not what `subject` takes.
Diagnostic wrong_value(std::string_view subject, const yaml::Node& node, std::string_view wanted);

}  // namespace flowsim::schema
