#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "base/time.hpp"
#include "data/doc/pointer.hpp"
#include "data/yaml/fields.hpp"
#include "data/yaml/library.hpp"

/// A catalog as it was written, with the place of everything in it. Only its grammar is checked.
/// A name or a key that could not be read has no place, and later checks pass over it.
namespace flowsim::spec {

using yaml::Located;
using Name = Located<std::string>;
using Pointers = Located<std::vector<Located<std::string>>>;

/// `[/a, /b]`.
std::string spell_key(const Pointers& key);

/// What collections, captures, materializations and tests share.
struct Entity {
  Name name;
  const yaml::Node* node = nullptr;
  /// Reached only through a side file, which flowctl never sees.
  bool in_side_file = false;
  /// Its grammar is wrong somewhere, so it may lack parts: a test lacks its faulty steps.
  bool broken = false;
  /// It has `reset: true`, so publishing it drops its documents and its state.
  bool is_reset = false;
  /// Where it has `delete: true`, or an `expectPubId` other than zero.
  Location deleted;
  Location expects_publication;
};

struct SelectorTerm {
  bool include = true;
  Name field;
  std::vector<const yaml::Node*> values;
};

struct Source {
  Name collection;
  std::vector<SelectorTerm> partitions;
  std::optional<Located<Instant>> not_before;
  std::optional<Located<Instant>> not_after;
};

struct Shuffle {
  enum class Kind { Omitted, Any, Key, Lambda };

  Kind kind = Kind::Omitted;
  Location where;
  Pointers key;
};

struct Transform {
  Name name;
  Location where;
  Source source;
  Shuffle shuffle;
  /// Inline or from its file. Empty if the lambda is omitted or is not text.
  std::optional<MappedText> lambda;
  Location lambda_where;
  /// It names a file that could not be read.
  bool lambda_broken = false;
  /// A module's promise that this transform publishes nothing.
  bool is_read_only = false;
  std::int32_t priority = 0;
  Duration read_delay{0};
  bool disabled = false;
  std::uint32_t backfill = 0;
  Location backfill_where;
};

struct UsingSqlite {
  std::vector<MappedText> migrations;
};
struct UsingStream {
  MappedText query;
};
/// TypeScript or Python, as one `module`.
struct UsingModule {
  /// Empty if its file could not be read.
  std::optional<MappedText> source;
  /// Its file, if that does not exist.
  std::string missing_path;
  /// Python's packages, with their version specifiers.
  std::map<std::string, std::string> dependencies;
};
/// Code that flowsim does not look into.
struct UsingOther {};

struct Derive {
  /// The key under `using`: sqlite, stream, typescript, python, connector or local.
  Name kind;
  std::variant<UsingOther, UsingSqlite, UsingStream, UsingModule> code;
  /// Something under `using` could not be read, so no SQL can be checked against it.
  bool using_broken = false;
  std::vector<Transform> transforms;
  Located<std::vector<std::string>> shuffle_key_types;
  /// Decoded.
  std::string redact_salt;
  bool disabled = false;
  /// The shard flag that raises the limit on transforms.
  bool indirect_specs = false;
  /// The shard flag that chooses Flow's second runtime, whose modules have another interface.
  bool uses_runtime_v2 = false;

  /// Only SQLite has any.
  std::span<const MappedText> migrations() const {
    const auto* sqlite = std::get_if<UsingSqlite>(&code);
    return sqlite ? std::span{sqlite->migrations} : std::span<const MappedText>{};
  }
};

struct Projection {
  Name field;
  Located<std::string> pointer;
  bool partition = false;
};

struct Collection : Entity {
  Pointers key;
  const yaml::Node* schema = nullptr;
  const yaml::Node* write_schema = nullptr;
  const yaml::Node* read_schema = nullptr;
  std::vector<Projection> projections;
  /// Some projection could not be read, so its fields are not all known.
  bool projections_broken = false;
  std::optional<Derive> derive;
};

/// A capture or a materialization.
struct Task : Entity {
  struct Binding {
    /// What a capture writes, or a materialization reads.
    Source source;
    bool disabled = false;
    /// The value of `resource`, which may name a file.
    const yaml::Node* resource = nullptr;
    /// If it is left out it is 0, and its place is the binding's.
    Located<std::uint32_t> backfill;
    /// The names under a materialization's `fields`.
    std::vector<Name> required_fields;
    std::vector<Name> excluded_fields;
    std::vector<Name> group_by;
  };

  std::vector<Binding> bindings;
  bool disabled = false;
  bool indirect_specs = false;
};

/// A list of objects in a test.
struct Documents {
  /// The value in the step: the list, or the name of the file that holds it.
  const yaml::Node* written = nullptr;
  const yaml::Node* list = nullptr;
};

struct Ingest {
  Name collection;
  Documents documents;
};
struct Verify {
  Source source;
  Documents documents;
};
struct Advance {
  Duration by{0};
};
struct At {
  Instant instant;
};
struct SeedState {
  Name collection;
  /// A list of values, or null for every shard.
  const yaml::Node* key = nullptr;
  MappedText sql;
};
struct VerifyState {
  Name collection;
  MappedText query;
  Documents rows;
};

struct VerifyQuery {
  MappedText query;
  /// One of these two is given.
  std::optional<MappedText> equals;
  Documents rows;
};
struct Fuzz {
  std::uint64_t runs = 0;
  std::vector<Name> collections;
};
struct Replay {
  std::string path;
  std::optional<doc::Pointer> time_field;
};

struct Step {
  /// The key that names the step.
  Name kind;
  std::variant<Ingest, Verify, Advance, At, SeedState, VerifyState, VerifyQuery, Fuzz, Replay>
      action;

  /// One of the steps that flowsim adds to Flow's two.
  bool is_extension() const { return action.index() > 1; }
};

struct Test : Entity {
  std::vector<Step> steps;
};

/// What production never sends to a collection, which invented histories then leave out.
struct Assumption {
  Name collection;
  bool has_unique_keys = false;
  /// May be null.
  const yaml::Node* schema = nullptr;
  bool in_side_file = false;
};

/// A lambda or a migration whose file does not exist.
struct MissingSql {
  enum class Role { Lambda, Migration };

  Role role;
  std::string path;
};

struct Catalog {
  /// Owns every node that the rest points at.
  std::unique_ptr<yaml::Library> library;
  std::string root_path;

  /// Each in the order loaded.
  std::vector<Collection> collections;
  std::vector<Task> captures;
  std::vector<Task> materializations;
  std::vector<Test> tests;
  std::vector<Assumption> assumptions;

  /// The content of each value that names a file, other than a schema: parsed, or as text.
  std::map<const yaml::Node*, std::variant<const yaml::Node*, std::shared_ptr<const SourceFile>>>
      file_contents;
  std::vector<MissingSql> missing_sql;
  /// Some catalog file or section could not be read, so a name that seems undefined may not be.
  bool incomplete = false;
};

}  // namespace flowsim::spec
