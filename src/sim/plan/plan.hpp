#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/collection/collection.hpp"
#include "catalog/collection/selector.hpp"
#include "catalog/spec/catalog.hpp"
#include "engines/engine.hpp"
#include "sim/plan/ids.hpp"
#include "sim/plan/test.hpp"

namespace flowsim::module {
struct Definition;
}
namespace flowsim::sqlite {
class Program;
}

/// A catalog that has been checked and compiled. `compile` loads the files, makes the checks that
/// Flow makes when it publishes, and compiles each derivation's code. The plan that comes out has
/// numbers in place of names, and never changes, so any number of simulations and threads share it.
namespace flowsim::plan {

/// An enabled transform.
struct Transform {
  std::string name;
  const spec::Transform* spec = nullptr;
  CollectionId source = 0;
  collection::Selector selector;
  /// What picks a document's shard. Without one, documents are dealt to the shards in turn.
  std::optional<doc::Key> shuffle_key;
  Duration read_delay{0};
  std::int32_t priority = 0;
  std::optional<Instant> not_before;
  std::optional<Instant> not_after;
};

struct Derivation {
  std::string name;
  const spec::Derive* spec = nullptr;
  CollectionId collection = 0;
  std::vector<Transform> transforms;
  /// Null if it is disabled, or of a kind that flowsim cannot run.
  std::shared_ptr<const engine::Program> program;
  std::string redact_salt;
  /// Of each part of its shuffle keys. Empty if nothing says.
  std::vector<schema::Types> shuffle_types;
  /// `program` again, if it is SQL, for checks that read the statements.
  const sqlite::Program* sqlite = nullptr;
  /// What `program` was made from, if it is TypeScript or Python.
  const module::Definition* module = nullptr;

  bool is_disabled() const { return spec != nullptr && spec->disabled; }
  /// It has a program, and this machine has what that needs. Asking may start a runtime.
  bool can_run() const { return program && program->check_runtime(); }
  bool is_unsupported() const { return !is_disabled() && !can_run(); }
  /// Why it cannot run, as an error at `where`.
  Diagnostic cannot_run(Location where) const;
};

/// What the catalog says that production never sends to a collection.
struct Assumptions {
  bool has_unique_keys = false;
  /// They do not apply to deletions.
  std::vector<schema::Schema> schemas;
};

struct Plan {
  /// What every `spec` points into.
  std::shared_ptr<const spec::Catalog> catalog;
  /// The catalog's, defined or only named, sorted by name. Any unlisted ones follow them.
  std::vector<collection::Collection> collections;
  /// In the order of the collections that they derive.
  std::vector<Derivation> derivations;
  /// In the order that they run: by file, then by name as a JSON pointer spells it.
  std::vector<Test> tests;
  std::map<CollectionId, Assumptions> assumptions;
  /// How many of `collections` came from `add_unlisted_collection`.
  std::size_t unlisted_count = 0;

  /// Adds a collection with no schema that is not the catalog's, such as a step of a query. Its
  /// name is only for messages: it may repeat another, and `find_collection` does not find it.
  CollectionId add_unlisted_collection(std::string name);
  std::optional<CollectionId> find_collection(std::string_view name) const;
  std::optional<DerivationId> find_derivation(std::string_view name) const;
  std::optional<DerivationId> derivation_of(CollectionId collection) const;
  /// The derivation of `collection`, if it has one, and every one whose output can reach it.
  DerivationSet upstream_of(CollectionId collection) const;
  /// Each derivation, after those that it reads. A cycle is entered at its first name.
  std::vector<DerivationId> upstream_first() const;
  std::vector<std::string> collection_names() const;
};

}  // namespace flowsim::plan
