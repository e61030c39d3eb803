#include <fmt/core.h>

#include <algorithm>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "catalog/spec/grammar.hpp"

namespace flowsim::spec {
namespace {

std::optional<Located<Instant>> read_time_bound(const Field& field) {
  const auto text = field.or_null().string();
  if (!text) return std::nullopt;
  if (const auto instant = parse_rfc3339(*text)) return Located<Instant>{*instant, field.where()};
  field.report(bad_instant(field.where(), *text)
                   .with_hint("Flow wants RFC 3339 here, such as 2024-06-01T10:00:00Z"));
  return std::nullopt;
}

void read_selector_terms(const Field& field, bool include, std::vector<SelectorTerm>& terms) {
  for (const auto& [name, values] : field.map()) {
    SelectorTerm& term = terms.emplace_back(SelectorTerm{include, name});
    for (const Field& value : values.list()) term.values.push_back(value.node());
  }
}

void check_flag_token(const Field& flags, const Name& token) {
  const auto fits = [](char c) {
    return is_letter(c) || is_digit(c) || contains("_.-", {&c, 1}) || (c & 0x80) != 0;
  };
  if (!token.where) return;
  if (!token.value.empty() && std::all_of(token.value.begin(), token.value.end(), fits)) return;
  flags.report(error("bad-name", token.where,
                     fmt::format("`{}` cannot be a flag's name or value", abbreviate(token.value)))
                   .with_hint("use letters, digits, `_`, `.` and `-`"));
}

}  // namespace

Name read_name(const Field& field) {
  auto text = field.string();
  return text ? Name{std::move(*text), field.where()} : Name{};
}

void read_publication_fields(const Field& field, Entity& entity) {
  if (const Field deletion = field.optional("delete"); deletion.boolean().value_or(false)) {
    entity.deleted = deletion.where();
  }
  entity.is_reset = field.optional("reset").boolean().value_or(false);

  const Field id = field.optional("expectPubId").or_null();
  if (!id) return;
  const std::string digits = replace_all(id.string().value_or("0"), ":", "");
  if (digits.empty() || digits.size() > 16 ||
      std::any_of(digits.begin(), digits.end(), [](char c) { return hex_digit_value(c) < 0; })) {
    id.mismatch("up to 16 hexadecimal digits");
  } else if (digits.find_first_not_of('0') != std::string::npos) {
    // An ID of zero expects that nothing is published yet, which needs no note.
    entity.expects_publication = id.where();
  }
}

Source read_source(const Field& field) {
  if (!field || !field.node()->is_object()) return {read_name(field)};
  field.object({"name", "partitions", "notBefore", "notAfter"});
  Source source{read_name(field.required("name"))};
  if (const Field selector = field.optional("partitions").or_null();
      selector.object({"include", "exclude"})) {
    read_selector_terms(selector.optional("include"), true, source.partitions);
    read_selector_terms(selector.optional("exclude"), false, source.partitions);
  }
  source.not_before = read_time_bound(field.optional("notBefore"));
  source.not_after = read_time_bound(field.optional("notAfter"));
  return source;
}

// Flow allows other keys in these objects.
void read_connector(const std::string& kind, const Field& field, Files& files) {
  field.map();
  if (kind == "connector") field.required("image").string();
  if (kind == "dekaf") field.required("variant").string();
  if (kind == "local") {
    for (const Field& word : field.required("command").list()) word.string();
    read_string_map(field.optional("env"));
    field.optional("protobuf").boolean();
  }
  files.opaque(field.required("config"));
}

std::string read_redact_salt(const Field& field) {
  const auto salt = decode_base64(field.or_null().string().value_or(""));
  if (!salt) field.mismatch("base64");
  return salt.value_or("");
}

void read_string_map(const Field& field) {
  for (const auto& [name, value] : field.map()) value.string();
}

Shards read_shards(const Field& field) {
  field.object({"disable", "minTxnDuration", "maxTxnDuration", "hotStandbys", "ringBufferSize",
                "readChannelSize", "shuffleDiskLimit", "logLevel", "flags"});
  for (const char* key : {"minTxnDuration", "maxTxnDuration"}) {
    field.optional(key).or_null().duration();
  }
  for (const char* key : {"hotStandbys", "ringBufferSize", "readChannelSize"}) {
    field.optional(key).or_null().integer(0, UINT32_MAX);
  }
  field.optional("shuffleDiskLimit").or_null().integer(0, INT64_MAX);
  field.optional("logLevel").or_null().string();
  const Field flags = field.optional("flags");
  for (const auto& [name, value] : flags.map()) {
    check_flag_token(flags, name);
    check_flag_token(flags, read_name(value));
  }
  const Field runtime_v2 = flags.optional("enable-runtime-v2");
  return {field.optional("disable").boolean().value_or(false),
          static_cast<bool>(flags.optional("indirect-specs")),
          runtime_v2 && runtime_v2.node()->text == "true"};
}

}  // namespace flowsim::spec
