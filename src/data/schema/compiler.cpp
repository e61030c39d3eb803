#include "data/schema/compiler.hpp"

#include <fmt/core.h>

#include <set>

#include "base/assert.hpp"
#include "base/paths.hpp"
#include "base/suggest.hpp"
#include "data/schema/compile/linked.hpp"
#include "data/schema/compile/uri.hpp"
#include "data/schema/inference/inference.hpp"

namespace flowsim::schema {
namespace {

/// Gathers the units that one schema reaches, and resolves the references between them.
///
/// Units are cached in the store and shared between collections, so a reference that leaves its
/// unit cannot point at its target: `flow://write-schema`, or an `$id`, means something else in
/// each collection. The Linker records those targets in the Linked of this one schema instead.
class Linker {
 public:
  Linker(yaml::Library& library, SchemaStore& store, Role role, const Linked* write,
         Diagnostics& diagnostics)
      : library_{library}, store_{store}, role_{role}, write_{write}, diagnostics_{diagnostics} {}

  /// The result may be used only if no error was reported.
  Linked link(const yaml::Node& node) && {
    if (write_) include(*write_);
    // The query keeps an inline schema apart from the file that it is written in.
    add_unit(node, file_uri(absolute_path(node.file->path())) + "?inline", node.is_string());
    // Every file is read first, since any may hold the `$id` that another refers to.
    // Loading appends to the units, so an iterator would not survive.
    std::size_t next = 0;
    while (next < linked_.units.size()) {
      const Unit& unit = *linked_.units[next];
      for (const Reference* reference : unit.outward) load_file(*reference);
      ++next;
    }
    for (const Unit* unit : linked_.units) {
      for (const Reference* reference : unit->outward) {
        resolve(*reference);
        const bool is_shared = unit != linked_.units.front();
        if (is_shared && !loaded_.contains(reference->uri)) linked_.files_stand_alone = false;
      }
    }
    const Reference* file = linked_.file_reference();
    linked_.root = file ? linked_.targets[file] : &linked_.units.front()->root();
    if (file && file->local_target) diagnostics_.add(names_no_file(*file));
    linked_.is_open = linked_.references_inferred && !has_real_inference();
    return std::move(linked_);
  }

 private:
  static Diagnostic names_no_file(const Reference& reference) {
    return error("unresolved-ref", reference.where, "a schema given as a string has to name a file")
        .with_hint("write the file's path, or the schema itself as a mapping");
  }

  bool has_real_inference() const { return linked_.by_uri.contains(kInferredSchemaUri); }

  /// Takes over the resolved references of a schema that this one can reach into.
  void include(const Linked& other) {
    linked_.targets.insert(other.targets.begin(), other.targets.end());
    linked_.files_stand_alone = linked_.files_stand_alone && other.files_stand_alone;
    linked_.has_reduce = linked_.has_reduce || other.has_reduce;
    linked_.has_redact = linked_.has_redact || other.has_redact;
  }

  /// Compiles `source` unless the store has it already, and makes its `$id`s known to this schema.
  void add_unit(const yaml::Node& source, std::string uri, bool names_file) {
    const auto [slot, is_new] = store_.units.try_emplace({&source, role_});
    Unit& unit = slot->second;
    if (is_new) {
      unit.source = &source;
      unit.uri = std::move(uri);
      unit.names_file = names_file;
      read_unit(unit, role_, store_.patterns);
    }
    // A cached unit's errors are reported again, so that every schema that uses it fails.
    for (const Diagnostic& fault : unit.errors) diagnostics_.add(fault);
    for (const auto& [id, resource] : unit.by_uri) {
      const Resource* holder = linked_.by_uri.try_emplace(id, resource).first->second;
      if (holder != resource)
        diagnostics_.add(duplicate_id(resource->root->where_is("$id"), *holder));
    }
    linked_.units.push_back(&unit);
    linked_.references_inferred = linked_.references_inferred || unit.references_inferred;
    linked_.has_reduce = linked_.has_reduce || unit.has_reduce;
    linked_.has_redact = linked_.has_redact || unit.has_redact;
    has_placeholder_ = has_placeholder_ || unit.has_placeholder;
  }

  /// The path as the user would type it, since diagnostics show it.
  static std::string shown_path(const Reference& reference, const std::string& path) {
    const auto typed = resolve_file_url(UriParts::of(reference.written).path, reference.where);
    return typed && absolute_path(*typed) == path ? *typed : path;
  }

  /// Adds the file that a reference names, if there is one. A missing file is no error yet, since a
  /// file that is loaded later may have that URI as an `$id`.
  void load_file(const Reference& reference) {
    const auto path = path_of_uri(reference.uri);
    if (!path || linked_.by_uri.contains(reference.uri)) return;
    const std::string shown = shown_path(reference, *path);
    if (!library_.exists(shown)) return;
    if (const auto source = collect(library_.tree(shown, reference.where), diagnostics_)) {
      // Only an empty segment can make two URIs of one path.
      const std::string uri = file_uri(absolute_path(shown));
      if (!linked_.by_uri.contains(uri)) {
        add_unit(**source, uri, false);
        loaded_.insert(uri);
      }
      linked_.by_uri.try_emplace(reference.uri, linked_.by_uri.at(uri));
    } else {
      unreadable_.insert(reference.uri);
    }
  }

  void resolve(const Reference& reference) {
    // The file's own fault has been reported.
    if (unreadable_.contains(reference.uri)) return;
    if (const auto target = collect(find_target(reference), diagnostics_)) {
      linked_.targets[&reference] = *target;
    }
  }

  Result<const Subschema*> find_target(const Reference& reference) {
    const std::string& uri = reference.uri;
    if (write_ && uri == kWriteSchemaUri) return find_fragment(*write_->root, reference);
    if (write_ && uri == kRelaxedSchemaUri) return find_fragment(relaxed_root(), reference);
    if (const auto found = linked_.by_uri.find(uri); found != linked_.by_uri.end()) {
      return find_fragment(*found->second->root, reference);
    }
    if (uri == kInferredSchemaUri && (write_ || has_placeholder_)) return &store_.accept_all;
    // Flow inlines the write schema in the read schema, and its `$id`s come with it.
    if (write_ && write_->by_uri.contains(uri)) {
      return find_fragment(*write_->by_uri.at(uri)->root, reference);
    }
    return not_found(reference);
  }

  /// The target of `flow://relaxed-write-schema`. Flow drops the write schema's assertions only
  /// once an inferred schema is there to replace them, so until then it is the write schema itself.
  const Subschema& relaxed_root() {
    if (!has_real_inference()) return *write_->root;
    if (!relaxed_root_) {
      const Linked relaxed = Linker{library_, store_, Role::Relaxed, nullptr, diagnostics_}.link(
          *write_->units.front()->source);
      include(relaxed);
      relaxed_root_ = relaxed.root ? relaxed.root : write_->root;
    }
    return *relaxed_root_;
  }

  Diagnostic not_found(const Reference& reference) {
    if (const auto path = path_of_uri(reference.uri)) {
      auto missing = library_.tree(shown_path(reference, *path), reference.where);
      if (!missing) return std::move(missing.error());
    }
    if (reference.uri.starts_with("http://") || reference.uri.starts_with("https://")) {
      return resolve_file_url(reference.uri, reference.where).error();
    }
    std::vector<std::string_view> known;
    known.reserve(linked_.by_uri.size());
    for (const auto& resource : linked_.by_uri) known.push_back(resource.first);
    const std::set supplied{kWriteSchemaUri, kRelaxedSchemaUri, kInferredSchemaUri};
    known.insert(known.end(), supplied.begin(), supplied.end());
    return error("unresolved-ref", reference.where,
                 fmt::format("`{}` leads to no schema", reference.written))
        .with_hint(supplied.contains(reference.uri)
                       ? "only a `readSchema` can refer to it"
                       : did_you_mean(reference.uri, known,
                                      "name a file, or the `$id` of a schema under `$defs`"));
  }

  yaml::Library& library_;
  SchemaStore& store_;
  Role role_;
  /// The collection's write schema while its read schema is linked, and otherwise null.
  const Linked* write_;
  Diagnostics& diagnostics_;

  Linked linked_;
  /// The URIs of the files that were read, and of those that exist but could not be.
  std::set<std::string> loaded_;
  std::set<std::string> unreadable_;
  bool has_placeholder_ = false;
  const Subschema* relaxed_root_ = nullptr;
};

}  // namespace

Compiler::Compiler(yaml::Library& library)
    : library_{library}, store_{std::make_shared<SchemaStore>()} {}

std::optional<Schema> Compiler::compile(const yaml::Node& node, const Schema* write,
                                        Diagnostics& diagnostics) {
  ASSERT(write == nullptr || write->linked().store == store_);
  const std::size_t errors_before = diagnostics.error_count();
  const Role role = write ? Role::Read : Role::Write;
  const Linked* linked_write = write ? &write->linked() : nullptr;
  Linked linked = Linker{library_, *store_, role, linked_write, diagnostics}.link(node);
  if (diagnostics.error_count() > errors_before) return std::nullopt;

  const auto shape = collect(infer_shape(linked, *store_, node.where()), diagnostics);
  if (!shape) return std::nullopt;
  linked.shape = *shape;
  linked.store = store_;
  return Schema{std::make_shared<const Linked>(std::move(linked)), node.where()};
}

}  // namespace flowsim::schema
