#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/diagnostic.hpp"
#include "base/time.hpp"
#include "data/yaml/node.hpp"

namespace flowsim::yaml {

/// A value, and where the user wrote it.
template <typename T>
struct Located {
  T value{};
  Location where;
};

using Names = std::initializer_list<std::string_view>;

/// A place in a file where some grammar expects a value. Reading it as the wrong type adds an
/// error and gives nothing, and so, silently, does reading one that is absent: a reader of a
/// grammar therefore needs no error handling, and finds every fault in one pass.
class Field {
 public:
  /// `label` is what messages call it.
  Field(const Node* node, std::string label, Diagnostics& diagnostics)
      : node_{node}, label_{std::move(label)}, diagnostics_{&diagnostics} {}

  explicit operator bool() const { return node_ != nullptr; }
  const Node* node() const { return node_; }
  Location where() const { return node_ ? node_->where() : Location{}; }
  /// Absent if it is null.
  Field or_null() const;

  /// True for a mapping. Any key but those `known` is an error. If one is a misspelling, such as
  /// `shema`, later calls find its value under `schema`, so that it is not reported missing too.
  bool object(Names known) const;
  Field optional(std::string_view key) const;
  Field required(std::string_view key) const;
  /// The only key of a mapping, which is one of `known`, and its value.
  std::pair<std::string, Field> variant(Names known) const;

  std::vector<Field> list() const;
  /// A mapping whose keys are the user's.
  std::vector<std::pair<Located<std::string>, Field>> map() const;

  std::optional<std::string> string() const;
  Located<std::string> located_string() const { return {string().value_or(""), where()}; }
  std::optional<std::string> one_of(Names choices) const;
  std::optional<bool> boolean() const;
  std::optional<std::int64_t> integer(std::int64_t least, std::int64_t most) const;
  std::optional<Duration> duration() const;
  /// In any spelling that `doc::to_instant` reads.
  std::optional<Instant> instant() const;

  /// Adds the error that this should have been `wanted`, such as "a list".
  void mismatch(std::string_view wanted) const;
  void report(Diagnostic diagnostic) const { diagnostics_->add(std::move(diagnostic)); }
  /// The errors so far, from every field. Compare it before and after reading a part.
  std::size_t error_count() const { return diagnostics_->error_count(); }

 private:
  /// Whether it is present and `fits`.
  bool expect(bool (Node::*fits)() const, std::string_view wanted) const;

  const Node* node_;
  std::string label_;
  Diagnostics* diagnostics_;
  /// What `object` found: the keys that were meant, and their values.
  mutable std::vector<std::pair<std::string, const Node*>> misspelt_;
};

}  // namespace flowsim::yaml
