#pragma once

#include <vector>

#include "base/limits.hpp"
#include "catalog/collection/collection.hpp"
#include "catalog/spec/catalog.hpp"

namespace flowsim::engine {

/// An enabled transform, and the collection that it reads.
struct TransformSource {
  const spec::Transform* transform;
  const collection::Collection* source;
  /// Empty under `shuffle: any`.
  doc::Key shuffle_key;
};

/// What any kind of derivation is compiled from. All that it refers to outlives the program,
/// except the limits and the diagnostics.
struct CompileRequest {
  const spec::Derive& derive;
  const spec::Catalog& catalog;
  /// The derived collection.
  const collection::Collection& collection;
  /// Less any whose lambda could not be read.
  std::vector<TransformSource> transforms;
  const Limits& limits;
  /// For errors, and for warnings that every command shows.
  Diagnostics& diagnostics;
  /// For what only `validate` shows.
  Diagnostics& advice;
};

}  // namespace flowsim::engine
