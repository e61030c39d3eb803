#pragma once

#include <set>
#include <string>
#include <vector>

#include "data/schema/validate/validator.hpp"

namespace flowsim::lint {

/// Says which branches of a schema a document takes, and what they ask of it. Only the conditions
/// are checked, so an invented document need not be valid in other ways, such as by a `pattern`.
class Branches {
 public:
  explicit Branches(const schema::Schema& schema) : schema_{schema}, validator_{schema} {}

  /// How the document as a whole is reduced. Null if no annotation says.
  const schema::Reduction* reduction_of(doc::Value document) const;
  bool deletes(doc::Value document) const;
  /// The pointers, as text, of the properties that it has and must have.
  std::set<std::string> required_of(doc::Value document) const;

  /// Whether any branch deletes a whole document.
  bool can_delete() const;
  /// Whether any branch merges a whole document into the one before it.
  bool can_merge() const;
  /// The top-level properties that have a say in which branches a document takes.
  std::set<std::string> deciding_properties() const;

 private:
  using Subschemas = std::vector<const schema::Subschema*>;

  /// `roots`, and all that they apply to `value` in turn. With no value, every branch.
  Subschemas taken(Subschemas roots, doc::Value value) const;
  void add_required(const Subschemas& roots, doc::Value value, const doc::Pointer& at,
                    std::set<std::string>& required) const;

  schema::Schema schema_;
  /// Only its scratch space changes.
  mutable schema::Validator validator_;
};

}  // namespace flowsim::lint
