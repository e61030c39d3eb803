#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.hpp"
#include "data/doc/builder.hpp"

namespace flowsim::yaml {

struct Node;

struct Entry {
  /// A scalar, whose `text` is the name whatever its kind.
  const Node* key;
  const Node* value;
  /// Brought in by `<<`, and so written somewhere else.
  bool merged = false;

  const std::string& name() const;
};

enum class Style : std::uint8_t { Plain, Quoted, Block, Flow };

/// A YAML value as Flow types it, and the bytes of the file that spell it. Owned by its Tree.
struct Node {
  doc::Kind kind = doc::Kind::Null;
  Style style = Style::Plain;
  /// Written as `*name`. The span is the alias's own, and the children are the anchor's.
  bool is_alias = false;
  /// Some alias repeats this node.
  bool is_aliased = false;
  const SourceFile* file = nullptr;
  /// The value's bytes, without its anchor or tag. Empty for an omitted value.
  std::size_t begin = 0;
  std::size_t end = 0;

  /// A string's content, or any other scalar's spelling.
  std::string text;
  /// The value of a boolean or a number.
  doc::Document scalar;
  std::vector<const Node*> items;
  /// In file order, no name twice.
  std::vector<Entry> entries;
  /// What an alias repeats; otherwise null.
  const Node* anchor = nullptr;

  Location where() const { return file->at(begin); }
  bool is_null() const { return kind == doc::Kind::Null; }
  bool is_boolean() const { return kind == doc::Kind::Boolean; }
  bool is_number() const { return scalar.root().is_number(); }
  bool is_string() const { return kind == doc::Kind::String; }
  bool is_array() const { return kind == doc::Kind::Array; }
  bool is_object() const { return kind == doc::Kind::Object; }

  /// Null if there is no such key, or if this is not a mapping.
  const Node* find(std::string_view name) const;
};

inline const std::string& Entry::name() const { return key->text; }

void pack(const Node& node, doc::Builder& out);
doc::Document to_document(const Node& node);

/// A string's content, able to say where each of its bytes is in the file.
MappedText mapped_text(const Node& string);

}  // namespace flowsim::yaml
