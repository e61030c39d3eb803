#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "data/doc/builder.hpp"
#include "data/schema/schema.hpp"

namespace flowsim::schema {

/// The `reduce` and `redact`, either of which may be null, of a subschema that applied to a value,
/// and passed.
struct Annotation {
  /// The value's address, which tells it from every other in its document.
  const char* at;
  const Reduction* reduce;
  const Redaction* redact;
};

/// Why a value failed. It costs a few stores, since failing is routine under `if` and `oneOf`.
struct Fault {
  const Subschema* schema = nullptr;
  std::string_view keyword;
  doc::Value value;
  /// The property concerned, for `propertyNames` and `dependentRequired`.
  std::string_view name;
  /// How many matched, for `contains` and `oneOf`.
  std::size_t count = 0;
};

/// Applies subschemas to values, and stops at the first failure that nothing can excuse. It keeps
/// its buffers, so once warm it does not allocate.
///
/// evaluator.cpp has the keywords that apply further subschemas to the same value, and
/// assertions.cpp those of each type. Annotations and evaluated children are kept on stacks, so
/// that a branch that fails is undone by cutting them back. Children are tracked only under an
/// `unevaluatedProperties` or `unevaluatedItems`, which needs to know what the rest has covered.
class SchemaEvaluator {
 public:
  static constexpr std::size_t kMaxDepth = 512;
  /// A limit that ended an evaluation, which then fails whatever `not` and `anyOf` make of it.
  enum class Limit { None, Depth, Work };

  explicit SchemaEvaluator(Schema schema) : schema_{std::move(schema)} {}

  /// Whether `value` is valid. With `annotate`, also gathers the annotations that applied.
  bool evaluate(const Subschema& subschema, doc::Value value, bool annotate);

  const Schema& schema() const { return schema_; }
  /// These describe the last evaluation.
  const Fault& fault() const { return fault_; }
  Limit limit() const { return limit_; }
  std::vector<Annotation>& annotations() { return annotations_; }

 private:
  /// With `track`, the indexes of the children that were evaluated are left in `evaluated_`.
  [[gnu::always_inline]] bool apply(const Subschema& schema, doc::Value value, bool track = false) {
    return schema.surely_valid.holds(value) || apply_keywords(schema, value, track);
  }
  bool apply_keywords(const Subschema& schema, doc::Value value, bool track);
  /// Like `apply`, but a failure leaves no annotations or evaluated children behind.
  bool attempt(const Subschema& schema, doc::Value value, bool track = false);
  bool descend(const Subschema& schema, doc::Value value, bool track);
  bool apply_with_logic(const Subschema& schema, doc::Value value, bool track);
  bool apply_assertions(const Subschema& schema, doc::Value value, bool track);

  bool apply_logic(const Subschema& schema, doc::Value value, bool track);
  bool apply_any_of(const Subschema& schema, doc::Value value, bool track);
  bool apply_one_of(const Subschema& schema, doc::Value value, bool track);
  bool apply_condition(const Logic& logic, doc::Value value, bool track);
  bool apply_unevaluated(const Subschema& rest, doc::Value value, std::size_t first_evaluated);
  bool follow(const Subschema& from, const Subschema& target, doc::Value value, bool track);
  const Subschema& dynamic_target(const Reference& reference) const;

  bool check_choices(const Subschema& schema, doc::Value value);
  bool check_scalar(const Subschema& schema, doc::Value value);
  bool check_number(const Subschema& schema, doc::Value value);
  bool check_string(const Subschema& schema, doc::Value value);
  bool check_array(const Subschema& schema, doc::Value value, bool track);
  bool check_contains(const Subschema& schema, doc::Value value, bool track);
  bool check_unique(const Subschema& schema, doc::Value value);
  bool check_object(const Subschema& schema, doc::Value value, bool track);
  template <bool kPlain>
  bool check_members(const Subschema& schema, doc::Value value, bool track);
  bool check_by_pattern(const ObjectRules& rules, doc::Member member, bool& is_described);
  bool check_names(const Subschema& schema, doc::Value value);

  /// Records the fault, unless a limit has been hit, and returns false.
  bool fail(const Subschema& schema, std::string_view keyword, doc::Value value,
            std::string_view name = {}, std::size_t count = 0) {
    if (limit_ == Limit::None) fault_ = {&schema, keyword, value, name, count};
    return false;
  }
  bool exceed(Limit limit, const Subschema& schema, doc::Value value);

  Schema schema_;
  bool annotate_ = false;
  std::size_t depth_ = 0;
  std::uint64_t references_left_ = 0;
  Limit limit_ = Limit::None;
  Fault fault_;
  std::vector<Annotation> annotations_;
  std::vector<std::size_t> evaluated_;
  /// The resources that the evaluation is inside, outermost first.
  std::vector<const Resource*> scope_;
  std::vector<doc::Value> sorted_items_;
  doc::Builder name_;
};

}  // namespace flowsim::schema
