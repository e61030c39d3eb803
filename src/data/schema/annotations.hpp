#pragma once

#include <string_view>
#include <vector>

#include "base/source.hpp"
#include "data/doc/pointer.hpp"

namespace flowsim::schema {

enum class Strategy {
  Append,
  FirstWriteWins,
  JsonSchemaMerge,
  LastWriteWins,
  Maximize,
  Merge,
  Minimize,
  Set,
  Sum,
};

/// As a schema spells it.
std::string_view name_of(Strategy strategy);

/// A `reduce` annotation. The default is what an unannotated location does.
struct Reduction {
  Strategy strategy = Strategy::LastWriteWins;
  /// What matches up the items of arrays, or what `minimize` and `maximize` compare.
  std::vector<doc::Pointer> key;
  /// `delete: true`: a full reduction removes the location.
  bool deletes = false;
  /// If false, a partial reduction may not replace one value with a different one.
  bool associative = true;
  Location where;

  /// Ignores `where`: two annotations that say the same do not conflict.
  bool operator==(const Reduction& other) const {
    return strategy == other.strategy && key == other.key && deletes == other.deletes &&
           associative == other.associative;
  }
};

/// A `redact` annotation.
struct Redaction {
  enum class Method { Block, Sha256 };

  Method method = Method::Block;
  Location where;

  bool operator==(const Redaction& other) const { return method == other.method; }
};

}  // namespace flowsim::schema
