#include "engines/stream/lower/source_fields.hpp"

#include <fmt/core.h>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "data/schema/validate/formats.hpp"
#include "data/sql/tokenizer.hpp"
#include "engines/sqlite/parameter.hpp"
#include "engines/stream/lower/layout.hpp"

namespace flowsim::stream::lower {
namespace {

using FieldOrigin = collection::Projection::Source;

bool is_date_time(const schema::Shape& shape) {
  return shape.types - schema::Types::kNull == schema::Types::kString && shape.format != nullptr &&
         shape.format->name == "date-time";
}

/// Empty if Flow binds the property as it stands in the document.
std::string_view how_flow_rebinds(const schema::Shape& shape) {
  if (shape.default_value) return "its `default` where it is missing";
  switch (shape.string_binding()) {
    case schema::Shape::Binding::Integer:
    case schema::Shape::Binding::Number: return "a number, because of its `format`";
    case schema::Shape::Binding::Base64: return "the bytes that its base64 spells";
    case schema::Shape::Binding::Text: break;
  }
  return "";
}

bool is_one_parameter(std::string_view spelt) {
  // SQLite looks for the end of a statement without knowing of `$p::(…)`, so quotes, comment marks
  // and semicolons in there would mislead it.
  if (spelt.find_first_of(";'\"`[*") != std::string_view::npos || contains(spelt, "--"))
    return false;
  const sql::Token token = sql::tokenize(spelt).front();
  return token.kind == sql::TokenKind::Parameter && token.text == spelt &&
         printable(spelt) == spelt;
}

Scalar described_by(const schema::ShapeAt& place, std::string sql) {
  Scalar scalar{std::move(sql), place.shape->types};
  if (place.exists != schema::Exists::Must) scalar.types = scalar.types | schema::Types::kNull;
  if (is_date_time(*place.shape)) scalar.micros = micros_of_text(scalar.sql);
  return scalar;
}

}  // namespace

schema::ShapeAt SourceFields::locate(const doc::Pointer& pointer) const {
  return schema::locate(source_.read_schema->shape(), pointer);
}

bool SourceFields::declares(const std::string& name) const {
  return source_.read_schema->shape().find_property(name) != nullptr;
}

std::string SourceFields::parameter_for(const doc::Pointer& pointer, FieldOrigin origin) const {
  const auto is_wanted = [&](const collection::Projection& projection) {
    return projection.source == origin &&
           (origin != FieldOrigin::Document || projection.extractor.pointer == pointer);
  };
  // A place has several fields if the catalog gives it further names. Its own is the clearest.
  std::string found;
  for (const collection::Projection& projection : source_.projections) {
    if (!is_wanted(projection)) continue;
    const std::string spelt = sqlite::spell_parameter(projection.field);
    // The spelling is lossy: `a-b` and `a_b` both come out as `$a_b`.
    const auto read = sqlite::resolve_parameter(spelt, source_);
    const bool works = is_one_parameter(spelt) && read && is_wanted(read->projection);
    if (works && (found.empty() || "/" + projection.field == pointer.text())) found = spelt;
  }
  return found;
}

Result<Scalar> SourceFields::column(const std::string& name) const {
  if (!declares(name)) {
    std::vector<std::string> declared;
    for (const auto& property : source_.read_schema->shape().properties)
      declared.emplace_back(property.name);
    return error("cannot-compile", {},
                 fmt::format(
                     "the schema of {} does not declare `{}`, so Flow has no parameter for it",
                     source_.name, name))
        .with_hint(did_you_mean(name, declared, "declare it under `properties`"));
  }
  const doc::Pointer pointer = doc::Pointer{}.child(name);
  const schema::ShapeAt place = locate(pointer);
  if (const std::string_view given = how_flow_rebinds(*place.shape); !given.empty()) {
    return error("cannot-compile", {},
                 fmt::format("a query reads `{}` as it is written, but Flow gives a lambda {}",
                             name, given))
        .with_hint("derive a collection that has it as a plain property, and window that");
  }
  std::string read = parameter_for(pointer, FieldOrigin::Document);
  if (read.empty()) {
    const std::string document = parameter_for({}, FieldOrigin::Document);
    if (document.empty())
      return error("cannot-compile", {},
                   fmt::format("no parameter of a lambda can name `{}`", name));
    read = fmt::format("(SELECT value FROM json_each({}) WHERE key = {})", document,
                       text_literal(name));
  }
  return described_by(place, std::move(read));
}

Scalar SourceFields::extracted(std::string sql, const doc::Pointer& pointer) const {
  return described_by(locate(pointer), std::move(sql));
}

Result<std::string> SourceFields::published_at() const {
  std::string read = parameter_for({}, FieldOrigin::PublishedAt);
  if (!read.empty()) return read;
  return error("cannot-compile", {}, "no parameter of a lambda can name the time of publication");
}

bool SourceFields::requires_time_at(const doc::Pointer& pointer) const {
  const Scalar value = extracted("time", pointer);
  return !value.micros.empty() && !value.may_be_null();
}

bool SourceFields::can_shuffle_on(const doc::Pointer& pointer) const {
  const schema::Shape& shape = *locate(pointer).shape;
  return !shape.reduces_other_than_last_write_wins() && !shape.is_redacted();
}

}  // namespace flowsim::stream::lower
