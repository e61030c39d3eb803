#include "data/schema/reduce/redact.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/bytes.hpp"
#include "data/doc/json_writer.hpp"

namespace flowsim::schema {
namespace {

/// A whole float hashes as the integer that it equals, so 1 and 1.0 have one digest.
std::uint64_t bits_to_hash(doc::Value number) {
  if (!number.is(doc::Kind::Float)) return number.as_unsigned();
  const double value = number.as_float();
  if (std::trunc(value) != value || std::abs(value) > 0x1p53) {
    return std::bit_cast<std::uint64_t>(value);
  }
  return static_cast<std::uint64_t>(static_cast<std::int64_t>(value));
}

std::string digest_of(doc::Value value, std::string_view salt) {
  std::string bytes{salt};
  if (value.is_string()) {
    // A digest is left alone, so redacting twice changes nothing.
    if (Format::named("sha256")->accepts(value.as_string())) return std::string{value.as_string()};
    bytes += value.as_string();
  } else if (value.is_number()) {
    const std::uint64_t bits = bits_to_hash(value);
    for (int shift = 0; shift < 64; shift += 8) bytes += static_cast<char>(bits >> shift);
  } else if (value.is(doc::Kind::Boolean)) {
    bytes += value.as_boolean() ? '\1' : '\0';
  } else if (!value.is_null()) {
    doc::write_json(value, bytes);
  }
  return "sha256:" + sha256(bytes);
}

/// Copies a document, opening only the containers that have something redacted inside.
struct Redactor {
  const Annotations& annotated;
  std::string_view salt;
  doc::Builder& out;

  /// Null for a value that is not redacted itself.
  Result<const Redaction*> redaction_at(doc::Value value) const {
    const Redaction* found = nullptr;
    for (const Annotation& annotation : annotated.at(value)) {
      if (!annotation.redact) continue;
      if (found && *found != *annotation.redact) {
        return error("redaction-failed", {},
                     fmt::format("{} matches two different `redact` annotations",
                                 name_place(pointer_to(value, annotated.document()))))
            .with_detail("schema: " + found->where.file_and_line())
            .with_detail("schema: " + annotation.redact->where.file_and_line())
            .with_hint("let only one of them apply");
      }
      found = annotation.redact;
    }
    return found;
  }

  /// `name` is for a member of an object.
  Status write_child(std::optional<std::string_view> name, doc::Value value) const {
    const Redaction* redaction = TRY(redaction_at(value));
    if (redaction && redaction->method == Redaction::Method::Block) return {};
    if (name) out.key(*name);
    if (!redaction) return write_inside(value);
    out.string(digest_of(value, salt));
    return {};
  }

  Status write_inside(doc::Value value) const {
    const auto redacts = [](const Annotation& annotation) { return annotation.redact != nullptr; };
    if (std::ranges::none_of(annotated.within(value), redacts)) {
      out.value(value);
      return {};
    }
    if (value.is_array()) {
      out.begin_array();
      for (const doc::Value item : value.items()) TRY(write_child(std::nullopt, item));
    } else {
      out.begin_object();
      for (const auto [name, member] : value.members()) TRY(write_child(name, member));
    }
    out.end();
    return {};
  }
};

}  // namespace

Status redact(const Annotations& annotated, std::string_view salt, doc::Builder& out) {
  out.clear();
  const Redactor redactor{annotated, salt, out};
  if (const Redaction* whole = TRY(redactor.redaction_at(annotated.document()))) {
    return error("redaction-failed", {}, "a whole document cannot be redacted")
        .with_detail("schema: " + whole->where.file_and_line())
        .with_hint("put `redact` on its properties");
  }
  return redactor.write_inside(annotated.document());
}

}  // namespace flowsim::schema
