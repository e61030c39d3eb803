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
  std::vector<doc::Pointer> key;
  bool deletes = false;
  bool associative = true;
  Location where;

  /// Wherever they are written.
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
