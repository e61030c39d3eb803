#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.hpp"
#include "data/doc/builder.hpp"

/// This folder reads the YAML and JSON files that users write. yaml-cpp does the parsing, but it
/// types scalars differently from Flow, forgives mistakes that Flow refuses, and says only where a
/// value starts. So `tree` builds a `Node` for each value, with Flow's type and the exact bytes
/// that spell it, helped by `scalar`, `spans`, `quirks` and `syntax`. Those bytes let an error
/// point into a file, and let `edit` change one value and leave the user's comments alone.
///
/// Most readers start from a `Library`, which holds a catalog's files, and walk the nodes through
/// `Field`, which reports whatever does not fit their grammar.
namespace flowsim::yaml {

struct Node;

/// One `key: value` of a mapping.
struct Entry {
  /// A scalar, whose `text` is the name whatever its kind.
  const Node* key;
  const Node* value;
  /// Brought in by `<<`, and so written somewhere else.
  bool merged = false;

  const std::string& name() const;
};

/// How a value is written. `Block` is a `|` or `>` string or an indented collection, and `Flow` is
/// YAML's word for a collection in brackets.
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

/// The node as a JSON value.
void pack(const Node& node, doc::Builder& out);
doc::Document to_document(const Node& node);

/// A string's content, able to say where each of its bytes is in the file.
MappedText mapped_text(const Node& string);

}  // namespace flowsim::yaml
