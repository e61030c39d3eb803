#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "data/doc/builder.hpp"
#include "jobs/validate/lint/derivation_facts.hpp"
#include "jobs/validate/lint/probe/branches.hpp"

namespace flowsim::lint {

/// Which of a row's possible values to use.
struct Variant {
  /// The first tries to pass the first test that the lambdas make of each field, the second the
  /// second, and so on.
  std::size_t number = 0;
  /// Fields of one type are mostly equal, in every source, so that joins meet. This sets the key
  /// apart from the others, so that it can be recognized in what is published.
  bool has_distinct_key = false;
};

/// One made-up row of a derivation's source, as the documents that a capture of changes would send
/// for it. They have the right types, but may break a schema's finer rules.
class InventedRow {
 public:
  /// Borrows `source`.
  InventedRow(const DerivationFacts& facts, const collection::Collection& source);

  const collection::Collection& source() const { return *source_; }
  /// Whether the source has `_meta/op`, and it may be `op`.
  bool can_be_marked(std::string_view op) const;
  /// At least 1.
  std::size_t variant_count() const { return variant_count_; }

  /// With every property.
  doc::Document creation(Variant variant) const;
  /// With every property but one, if that is given.
  doc::Document update(Variant variant, const doc::Pointer* left_out = nullptr) const;
  /// With only the required properties. An undefined source is taken to require them all.
  doc::Document deletion(Variant variant) const;

  /// The properties that lambdas read, and that keep their value when an update leaves them out.
  /// None unless the source merges its updates.
  std::vector<doc::Pointer> kept_when_left_out(Variant variant) const;

 private:
  struct Field {
    doc::Pointer pointer;
    const schema::Shape* shape = &schema::Shape::anything();
    bool is_key = false;
    /// A parameter is bound to it, to a part of it, or to an object that holds it.
    bool is_read = false;
    /// The values that the variants take in turn, before the plain one.
    std::vector<doc::Document> wanted;
    std::map<std::string, Field> children;
  };
  struct Recipe {
    Variant variant;
    std::string_view op;
    const doc::Pointer* left_out = nullptr;
    /// If set, only these are written.
    const std::set<std::string>* only = nullptr;
  };

  void add_declared_fields();
  Field& field_at(const doc::Pointer& pointer);
  void add_selector(const TransformFacts& transform);
  void add_statement(const StatementFacts& statement);
  void add_alternatives(Field& field, bool is_inside_read);

  std::set<std::string> required_of(doc::Value document) const;
  doc::Document make(const Recipe& recipe) const;
  static void write(const Field& field, const Recipe& recipe, doc::Builder& out);

  const collection::Collection* source_;
  /// Of the read schema, if there is one.
  std::optional<Branches> branches_;
  Field root_;
  /// The pointers that parameters are bound to.
  std::set<std::string> bound_;
  std::size_t variant_count_ = 1;
};

}  // namespace flowsim::lint
