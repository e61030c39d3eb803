#pragma once

#include <string>
#include <string_view>

#include "catalog/collection/collection.hpp"
#include "data/doc/document.hpp"
#include "data/doc/pointer.hpp"

namespace flowsim::explain {

/// The key that a user typed, read as a value of one collection's key or of a shuffle key. The same
/// text may mean different things to two of those: `42` is a number only where numbers fit.
class SoughtKey {
 public:
  /// `typed` is a JSON array with an item for each part of `key`, or else one value: JSON if it
  /// parses and fits the type that `collection` gives that part, and otherwise text. Borrows `key`.
  SoughtKey(std::string_view typed, const doc::Key& key, const collection::Collection& collection);

  bool is_key_of(doc::Value document) const;
  /// Whether what was typed has as many parts as the key.
  bool fits() const { return key_->size() == parts_.root().size(); }
  /// As an array.
  std::string to_json() const;

 private:
  const doc::Key* key_;
  doc::Document parts_;
};

}  // namespace flowsim::explain
