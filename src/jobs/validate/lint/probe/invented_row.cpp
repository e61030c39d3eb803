#include "jobs/validate/lint/probe/invented_row.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "data/doc/order.hpp"
#include "data/sql/analysis/comparisons.hpp"
#include "data/yaml/node.hpp"

namespace flowsim::lint {
namespace {

using schema::Types;

constexpr std::string_view kOpPointer = "/_meta/op";
/// A schema that refers to itself has no end of fields.
constexpr std::size_t kMostFields = 2000;
constexpr std::size_t kDeepestField = 6;
constexpr std::size_t kMostVariants = 12;

/// Whole numbers stay integers, as they would be in JSON.
void write_number(double number, doc::Builder& out) {
  if (number == std::floor(number) && std::abs(number) < 1e18) {
    out.integer(static_cast<std::int64_t>(number));
  } else {
    out.real(number);
  }
}

std::string plain_text(const schema::Shape& shape, int digit) {
  const std::string_view format = shape.format ? shape.format->name : "";
  if (format == "date") return fmt::format("2025-01-0{}", digit);
  if (format == "date-time") return fmt::format("2025-01-0{}T00:00:00Z", digit);
  if (format == "uuid") return fmt::format("00000000-0000-4000-8000-00000000000{}", digit);
  if (format == "email") return fmt::format("{}@example.com", digit);
  std::string digits(std::clamp<std::size_t>(shape.length.least, 1, 64),
                     static_cast<char>('0' + digit));
  return digits;
}

/// A value that is not null, if the shape allows one. `digit` tells one such value from another.
void write_plain(const schema::Shape& shape, int digit, doc::Builder& out) {
  if (shape.values && !shape.values->empty()) {
    // They are sorted, with any null first.
    out.value(shape.values->back());
  } else if (shape.types.overlaps(Types::kNumber)) {
    double number = digit;
    if (shape.minimum.is_number()) number = std::max(number, shape.minimum.to_double() + digit - 1);
    if (shape.maximum.is_number()) number = std::min(number, shape.maximum.to_double());
    write_number(number, out);
  } else if (shape.types.overlaps(Types::kString)) {
    out.string(plain_text(shape, digit));
  } else if (shape.types.overlaps(Types::kBoolean)) {
    out.boolean(true);
  } else if (shape.types.overlaps(Types::kArray)) {
    // One item, for `json_each`. It is no array, since arrays may nest without end.
    const schema::Shape* item = shape.item(0);
    out.begin_array();
    if (item && item->types != Types::kArray) {
      const bool may_nest = item->types.overlaps(Types::kArray);
      write_plain(may_nest ? schema::Shape::anything() : *item, digit, out);
    } else {
      out.integer(digit);
    }
    out.end();
  } else if (shape.types.overlaps(Types::kObject)) {
    out.begin_object();
    out.end();
  } else {
    out.null();
  }
}

/// A value that passes the test, or for a test of inequality one that fails it, since the plain
/// value passes. Empty if the shape allows none of that kind.
doc::Document value_for(const sql::Comparison& test, const schema::Shape& shape) {
  using Kind = sql::Comparison::Kind;
  const doc::Value literal = test.literal.root();
  doc::Builder out;
  if (literal.is_string()) {
    if (!shape.types.overlaps(Types::kString) || test.kind == Kind::Below) return {};
    out.string(fmt::format("{}{}", literal.as_string(), test.kind == Kind::Above ? "1" : ""));
    return out.finish();
  }
  double number = literal.to_double();
  if (test.kind == Kind::Above) number += 1;
  if (test.kind == Kind::Below) number -= 1;
  if (shape.types.overlaps(Types::kNumber)) {
    write_number(number, out);
  } else if (shape.string_binding() != schema::Shape::Binding::Text) {
    out.string(fmt::format("{}", number));
  } else {
    return {};
  }
  return out.finish();
}

bool allows_value(const schema::Shape& shape, doc::Value value) {
  return !shape.values || std::ranges::any_of(*shape.values, [&](doc::Value allowed) {
    return doc::equal(allowed, value);
  });
}

void want_value(doc::Document value, const schema::Shape& shape,
                std::vector<doc::Document>& wanted) {
  const auto is_same = [&](const doc::Document& other) {
    return doc::equal(other.root(), value.root());
  };
  if (value && !value.root().is_null() && wanted.size() + 1 < kMostVariants &&
      allows_value(shape, value.root()) && std::ranges::none_of(wanted, is_same)) {
    wanted.push_back(std::move(value));
  }
}

void add_with_parents(const doc::Pointer& pointer, std::set<std::string>& pointers) {
  doc::Pointer at;
  for (const doc::Pointer::Step& step : pointer.steps()) {
    at = at.child(step.name);
    pointers.insert(at.text());
  }
}

}  // namespace

InventedRow::InventedRow(const DerivationFacts& facts, const collection::Collection& source)
    : source_{&source} {
  if (source.read_schema) {
    branches_.emplace(*source.read_schema);
    root_.shape = &source.read_schema->shape();
  }
  add_declared_fields();
  for (const doc::Extractor& part : source.key) field_at(part.pointer).is_key = true;
  for (const TransformFacts& transform : facts.transforms) {
    if (transform.source != &source) continue;
    add_selector(transform);
    for (const StatementFacts& statement : transform.statements) add_statement(statement);
  }
  add_alternatives(root_, false);
}

void InventedRow::add_declared_fields() {
  std::size_t count = 0;
  // Shallowest first, so that those are the ones kept.
  for (std::deque<Field*> pending{&root_}; !pending.empty(); pending.pop_front()) {
    Field& parent = *pending.front();
    if (!parent.shape->types.overlaps(Types::kObject)) continue;
    for (const schema::Shape::Property& property : parent.shape->properties) {
      if (property.shape->types.empty()) continue;
      if (++count > kMostFields) return;
      Field& child = field_at(parent.pointer.child(property.name));
      if (child.pointer.steps().size() < kDeepestField) pending.push_back(&child);
    }
  }
}

InventedRow::Field& InventedRow::field_at(const doc::Pointer& pointer) {
  Field* at = &root_;
  for (const doc::Pointer::Step& step : pointer.steps()) {
    // An array is made whole, so it stands for its items.
    if (step.index && !at->shape->types.overlaps(Types::kObject)) break;
    if (at->pointer.steps().size() + 1 >= kMaxNesting) break;
    const auto [entry, is_new] = at->children.try_emplace(step.name);
    if (is_new) {
      entry->second.pointer = at->pointer.child(step.name);
      entry->second.shape = schema::locate(*root_.shape, entry->second.pointer).shape;
    }
    at = &entry->second;
  }
  return *at;
}

void InventedRow::add_selector(const TransformFacts& transform) {
  for (const spec::SelectorTerm& term : transform.compiled->spec->source.partitions) {
    const collection::Projection* declared = source_->find_projection(term.field.value);
    Field& field =
        field_at((declared ? *declared : collection::undeclared_projection(term.field.value))
                     .extractor.pointer);
    bound_.insert(field.pointer.text());
    if (term.include && !term.values.empty()) {
      want_value(yaml::to_document(*term.values.front()), *field.shape, field.wanted);
    }
  }
}

void InventedRow::add_statement(const StatementFacts& statement) {
  const std::vector<sql::Comparison> tests = sql::find_comparisons(statement.tokens);
  for (const sqlite::Parameter& parameter : statement.compiled->parameters) {
    if (parameter.projection.source != collection::Projection::Source::Document) continue;
    Field& field = field_at(parameter.projection.extractor.pointer);
    bound_.insert(field.pointer.text());
    for (const sql::Comparison& test : tests) {
      if (test.parameter != parameter.name) continue;
      want_value(value_for(test, *field.shape), *field.shape, field.wanted);
    }
  }
}

/// Marks what is read, and makes the variants try each value of a field that has few.
void InventedRow::add_alternatives(Field& field, bool is_inside_read) {
  const bool is_bound = bound_.contains(field.pointer.text());
  field.is_read = is_bound || is_inside_read;
  for (auto& [name, child] : field.children) {
    add_alternatives(child, is_bound || is_inside_read);
    field.is_read = field.is_read || child.is_read;
  }
  if (!field.is_read || field.pointer.text() == kOpPointer) return;
  if (field.shape->values) {
    for (const doc::Value value : *field.shape->values) {
      want_value(doc::Document{value}, *field.shape, field.wanted);
    }
  } else if (field.shape->types - Types::kNull == Types::kBoolean) {
    doc::Builder no;
    no.boolean(false);
    want_value(no.finish(), *field.shape, field.wanted);
  }
  variant_count_ = std::max(variant_count_, field.wanted.size() + 1);
}

bool InventedRow::can_be_marked(std::string_view op) const {
  const auto meta = root_.children.find("_meta");
  if (meta == root_.children.end()) return false;
  const auto field = meta->second.children.find("op");
  if (field == meta->second.children.end()) return false;
  doc::Builder mark;
  mark.string(op);
  const schema::Shape& shape = *field->second.shape;
  return shape.types.overlaps(Types::kString) && allows_value(shape, mark.view());
}

void InventedRow::write(const Field& field, const Recipe& recipe, doc::Builder& out) {
  if (field.pointer.text() == kOpPointer) {
    out.string(recipe.op);
  } else if (field.pointer.is_root() || !field.children.empty()) {
    out.begin_object();
    for (const auto& [name, child] : field.children) {
      if (recipe.left_out && child.pointer == *recipe.left_out) continue;
      if (recipe.only && !recipe.only->contains(child.pointer.text())) continue;
      write(child, recipe, out.key(name));
    }
    out.end();
  } else if (const std::size_t turn = recipe.variant.number % (field.wanted.size() + 1);
             turn < field.wanted.size()) {
    out.value(field.wanted[turn].root());
  } else {
    write_plain(*field.shape, field.is_key && recipe.variant.has_distinct_key ? 7 : 1, out);
  }
}

doc::Document InventedRow::make(const Recipe& recipe) const {
  doc::Builder out;
  write(root_, recipe, out);
  return out.finish();
}

doc::Document InventedRow::creation(Variant variant) const { return make({variant, "c"}); }

doc::Document InventedRow::update(Variant variant, const doc::Pointer* left_out) const {
  return make({variant, "u", left_out});
}

std::set<std::string> InventedRow::required_of(doc::Value document) const {
  ASSERT(branches_ && source_->write_schema);
  std::set<std::string> required = branches_->required_of(document);
  if (source_->has_two_schemas()) {
    required.merge(Branches{*source_->write_schema}.required_of(document));
  }
  for (const doc::Extractor& part : source_->key) add_with_parents(part.pointer, required);
  add_with_parents(*doc::Pointer::parse(kOpPointer), required);
  return required;
}

doc::Document InventedRow::deletion(Variant variant) const {
  doc::Document whole = make({variant, "d"});
  if (!branches_) return whole;
  const std::set<std::string> required = required_of(whole.root());
  return make({.variant = variant, .op = "d", .only = &required});
}

std::vector<doc::Pointer> InventedRow::kept_when_left_out(Variant variant) const {
  const auto merges = [](const schema::Reduction* by) {
    return by != nullptr && by->strategy == schema::Strategy::Merge && !by->deletes;
  };
  const doc::Document whole = update(variant);
  if (!branches_ || !merges(branches_->reduction_of(whole.root()))) return {};
  const std::set<std::string> required = required_of(whole.root());
  std::vector<doc::Pointer> kept;
  for (std::deque<const Field*> merged{&root_}; !merged.empty(); merged.pop_front()) {
    for (const auto& [name, child] : merged.front()->children) {
      if (!child.is_read || child.pointer.text() == "/_meta") continue;
      if (!required.contains(child.pointer.text())) kept.push_back(child.pointer);
      if (merges(child.shape->reduce)) merged.push_back(&child);
    }
  }
  return kept;
}

}  // namespace flowsim::lint
