#include "engines/sqlite/parameter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/bytes.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "data/sql/convert.hpp"

namespace flowsim::sqlite {
namespace {

using collection::Projection;
using Binding = schema::Shape::Binding;

constexpr std::string_view kLiteralPrefix = "$p::(";

/// Whether a parameter names a field. A name cannot hold a space or a hyphen, so `_` matches those.
bool stands_for(std::string_view written, std::string_view field, bool is_literal) {
  return std::equal(
      written.begin(), written.end(), field.begin(), field.end(), [&](char in_name, char in_field) {
        const bool is_unspellable = is_space(in_field) || (in_field == '-' && !is_literal);
        return in_name == in_field || (in_name == '_' && is_unspellable);
      });
}

Diagnostic unknown_parameter(const std::string& name, const collection::Collection& source) {
  std::vector<std::string> spellings;
  spellings.reserve(source.projections.size());
  for (const Projection& known : source.projections)
    spellings.push_back(spell_parameter(known.field));
  const auto guess = nearest("$" + name.substr(1), spellings, 1000);
  return error("unknown-parameter", {}, fmt::format("{} is not a field of {}", name, source.name))
      .with_hint(fmt::format("did you mean {}? Otherwise declare it in the source's schema",
                             guess.value_or("$flow_document")));
}

/// Rust's parsers take a leading `+`, and C++'s do not.
template <typename Number>
std::optional<Number> parse_signed(std::string_view text) {
  return parse_number<Number>(text.starts_with('+') && !text.starts_with("+-") ? text.substr(1)
                                                                               : text);
}

/// False if the text is not what its schema says, and so stays text.
bool bind_encoded(Binding binding, std::string_view text, sql::Statement& statement, int index,
                  std::string& scratch) {
  if (binding == Binding::Integer) {
    const auto whole = parse_signed<std::int64_t>(text);
    if (whole) statement.bind_integer(index, *whole);
    return whole.has_value();
  }
  if (binding == Binding::Number) {
    const auto real = parse_signed<double>(text);
    if (real) statement.bind_real(index, *real);
    return real.has_value();
  }
  auto bytes = decode_base64(text);
  if (bytes) statement.bind_blob(index, scratch = std::move(*bytes));
  return bytes.has_value();
}

/// A field that is not in the document.
[[gnu::noinline]] void bind_synthetic(Projection::Source source, const engine::Message& message,
                                      sql::Statement& statement, int index, std::string& scratch) {
  if (source == Projection::Source::Truncated) return statement.bind_integer(index, 0);
  statement.bind_text(index, scratch = format_instant(message.stamp, 9));
}

[[gnu::noinline]] Status bind_any(const Parameter& parameter, doc::Value value,
                                  sql::Statement& statement, int index, std::string& scratch) {
  const Binding binding = parameter.projection.binding;
  if (binding != Binding::Text && value.is_string() &&
      bind_encoded(binding, value.as_string(), statement, index, scratch)) {
    return {};
  }
  return sql::bind_value(statement, index, value, scratch).at([&] {
    return statement.locate_parameter(parameter.name);
  });
}

}  // namespace

std::string spell_parameter(const std::string& field) {
  std::string plain = "$";
  for (const char c : field) {
    if (is_space(c) || c == '-') {
      plain += '_';
    } else if (c == '/' || c == '_' || is_letter(c) || is_digit(c) || (c & 0x80) != 0) {
      plain += c == '/' ? '$' : c;
    } else {
      return fmt::format("{}{})", kLiteralPrefix, replace_all(field, " ", "_"));
    }
  }
  return plain;
}

Result<Parameter> resolve_parameter(std::string name, const collection::Collection& source) {
  if (name.starts_with('?')) {
    return error("unknown-parameter", {}, "a parameter needs a name")
        .with_hint("name a field of the source, such as $id");
  }
  const bool is_literal = name.starts_with(kLiteralPrefix) && name.ends_with(')');
  const std::string field =
      is_literal ? name.substr(kLiteralPrefix.size(), name.size() - kLiteralPrefix.size() - 1)
                 : replace_all(name.substr(1), "$", "/");
  if (const Projection* exact = source.find_projection(field)) {
    return Parameter{std::move(name), *exact};
  }
  for (const Projection& projection : source.projections) {
    if (stands_for(field, projection.field, is_literal))
      return Parameter{std::move(name), projection};
  }
  if (!source.is_open()) return unknown_parameter(name, source);
  return Parameter{std::move(name), collection::undeclared_projection(field), false};
}

Status bind_parameters(std::span<const Parameter> parameters, const engine::Message& message,
                       sql::Statement& statement, std::span<ParameterScratch> scratch) {
  ASSERT(scratch.size() == parameters.size());
  const doc::Value document = message.document.root();
  int index = 0;
  for (const Parameter& parameter : parameters) {
    const Projection& projection = parameter.projection;
    ParameterScratch& own = scratch[index++];
    if (projection.source != Projection::Source::Document) {
      bind_synthetic(projection.source, message, statement, index, own.bytes);
      continue;
    }
    const doc::Value value = projection.extractor.extract(document, own.member_hint);
    // The first two cases are nearly all, and are spared the general one's calls.
    if (value.is(doc::Kind::Integer)) {
      statement.bind_integer(index, value.as_integer());
    } else if (value.is_string() && projection.binding == Binding::Text) {
      statement.bind_text(index, value.as_string());
    } else {
      TRY(bind_any(parameter, value, statement, index, own.bytes));
    }
  }
  return {};
}

void note_absent_fields(std::span<const Parameter> parameters, const engine::Message& message,
                        Diagnostic& failure) {
  if (failure.code != "schema-violation" && failure.code != "sql-error") return;
  std::vector<std::string_view> names;
  std::vector<std::string> pointers;
  for (const Parameter& parameter : parameters) {
    const doc::Extractor& extractor = parameter.projection.extractor;
    if (parameter.projection.source != Projection::Source::Document) continue;
    if (extractor.default_value || extractor.pointer.find(message.document.root())) continue;
    names.push_back(parameter.name);
    pointers.push_back(extractor.pointer.text());
  }
  if (names.empty()) return;
  failure.details.push_back(
      fmt::format("{} {} NULL, since the document read has no {}", abbreviate(join(names, ", ")),
                  names.size() == 1 ? "was" : "were", abbreviate(join(pointers, ", "))));
}

}  // namespace flowsim::sqlite
