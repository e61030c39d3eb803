#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "data/doc/pointer.hpp"

namespace flowsim::collection {

/// Finds the `format` that some strings all have, among the few that do not fit by chance.
class InferredFormat {
 public:
  void observe(std::string_view text);
  /// Empty if there is none.
  std::string_view name() const;

 private:
  /// Those that every string so far has. Nothing before the first.
  std::optional<std::vector<std::string_view>> fitting_;
  /// Strings of digits alone may be codes, whose leading zeros a number would lose.
  bool has_fraction_ = false;
};

/// A schema in the making: what has been seen at one place of some documents.
struct InferredSchema {
  /// JSON Schema's names. With none but null, the schema allows any value.
  std::set<std::string_view> types;
  std::map<std::string, InferredSchema, std::less<>> properties;
  /// At most one.
  std::vector<InferredSchema> items;
  std::set<std::string> required;
  InferredFormat format;

  void observe(doc::Value value, std::size_t depth = 0);
  /// Makes a place for `pointer` if no document had one.
  InferredSchema& declare(const doc::Pointer& pointer);
  void require(const doc::Pointer& pointer);

  bool is_untyped() const { return types.size() == types.count("null"); }
  /// The properties, at any depth, whose type Flow can key on.
  std::vector<doc::Pointer> keyable() const;
  /// The value of a YAML key, from just after its colon to the end of its last line.
  std::string to_yaml(const std::string& indent) const;
};

}  // namespace flowsim::collection
