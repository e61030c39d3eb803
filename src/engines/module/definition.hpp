#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engines/compile_request.hpp"

namespace flowsim::module {

enum class Language { TypeScript, Python };

/// An enabled transform.
struct Transform {
  const spec::Transform* spec = nullptr;
  const collection::Collection* source = nullptr;
  doc::Key shuffle_key;
  /// The name of the module's method for it.
  std::string method;
  /// What follows `Source` and `Read` in the names of its types.
  std::string type_name;
};

/// What a TypeScript or Python derivation is made of. Running it, checking it and generating its
/// files all start from this. It points into the plan's collections and the catalog.
struct Definition {
  Language language = Language::TypeScript;
  /// It is written for Flow's second runtime, where `flush` returns the state.
  bool is_v2 = false;
  /// The derived collection.
  const collection::Collection* collection = nullptr;
  std::vector<Transform> transforms;
  const spec::UsingModule* written = nullptr;
  /// The key under `using`.
  Location where;
  /// What the module imports its types from: `flow/a/b.ts`, or the package `a.b`.
  std::string types_import;
  /// Where `flow_generated` belongs. Empty for the working folder.
  std::string project_folder;
  /// The project's own generated Python package, if it has one and some source is undefined. It
  /// knows that source's schema, which the catalog does not.
  std::optional<std::string> project_types;
  /// `define` reported an error, so no code can be generated for it.
  bool is_faulty = false;

  const std::string& name() const { return collection->name; }
  bool has_undefined_source() const;
  /// One that is undefined, or whose schema Flow infers.
  bool has_open_source() const;
  /// The file that holds its types, from `flow_generated/typescript` or `flow_generated/python`.
  std::string types_file() const;
  /// That folder, from the project's.
  std::string_view types_folder() const;
};

/// The derivation in `request` must have a `module`, though its file may be missing.
Definition define(const engine::CompileRequest& request);

}  // namespace flowsim::module
