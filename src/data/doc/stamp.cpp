#include "data/doc/stamp.hpp"

#include <fmt/core.h>

#include <array>
#include <cstring>

#include "base/bytes.hpp"
#include "data/doc/json_writer.hpp"

namespace flowsim::doc {
namespace {

/// A UUID counts tenths of a microsecond from 15 October 1582.
constexpr std::int64_t kUuidEpochMicros = 12'219'292'800'000'000;
constexpr std::string_view kUuidPattern = "00000000-0000-1000-8000-071353030311";
static_assert(kUuidPattern.size() == kUuidPlaceholder.size());
/// Where each hexadecimal digit of that count is written, most significant first.
constexpr std::array<std::size_t, 15> kTimeDigits{15, 16, 17, 9, 10, 11, 12, 0,
                                                  1,  2,  3,  4, 5,  6,  7};

/// The `_meta` of a document that had none: just the placeholder.
[[gnu::noinline]] Document bare_meta() {
  Builder meta;
  meta.begin_object();
  meta.key("uuid").string(kUuidPlaceholder);
  meta.end();
  return meta.finish();
}

[[gnu::noinline]] void add_to_meta(Value document, Value meta, Member added, Builder& out) {
  out.begin_object(document);
  out.key("_meta").object_with(meta, added.name, added.value);
  out.end();
}

bool is_placeholder(Value value) {
  return value.is_string() && value.as_string().size() == kUuidPlaceholder.size() &&
         std::memcmp(value.as_string().data(), kUuidPlaceholder.data(), kUuidPlaceholder.size()) ==
             0;
}

[[gnu::cold, gnu::noinline]] Status not_a_document(Value document) {
  if (!document.is_object()) {
    return error("not-a-document", {},
                 fmt::format("a document is an object, and this is {}", to_brief_json(document)));
  }
  return error("not-a-document", {},
               fmt::format("`_meta` must be an object, and is {}",
                           to_brief_json(document.find("_meta"))))
      .with_hint("Flow keeps its own fields there; use another name");
}

}  // namespace

// Flattened, so that what is constant in the new member costs nothing.
[[gnu::flatten]] Status add_uuid_placeholder(Value document, Builder& out) {
  static const Document kBareMeta = bare_meta();
  const Value meta = document.find("_meta");
  if (!document.is_object() || (meta && !meta.is_object() && !meta.is_null()))
    return not_a_document(document);
  out.clear();
  if (meta.is_object()) {
    add_to_meta(document, meta, kBareMeta.root().member(0), out);
  } else {
    out.object_with(document, "_meta", kBareMeta.root());
  }
  return {};
}

Document with_stamp(Value document, Instant stamp) {
  const Value slot = document.find("_meta").find("uuid");
  // Redaction or a reduction may have taken the placeholder away.
  if (!is_placeholder(slot)) return Document{document};

  const auto ticks = static_cast<std::uint64_t>(unix_micros(stamp) + kUuidEpochMicros) * 10;
  return {document, slot, [ticks](char* uuid) {
            kUuidPattern.copy(uuid, kUuidPattern.size());
            std::size_t shift = 4 * kTimeDigits.size();
            for (const std::size_t at : kTimeDigits)
              uuid[at] = "0123456789abcdef"[ticks >> (shift -= 4) & 15];
          }};
}

std::optional<Instant> time_of_uuid(std::string_view uuid) {
  constexpr std::size_t kVersionAt = 14;
  if (uuid.size() != kUuidPattern.size() || uuid[kVersionAt] != '1') return std::nullopt;
  for (std::size_t at = 0; at < uuid.size(); ++at) {
    const bool fits = kUuidPattern[at] == '-' ? uuid[at] == '-' : hex_digit_value(uuid[at]) >= 0;
    if (!fits) return std::nullopt;
  }
  std::int64_t ticks = 0;
  for (const std::size_t at : kTimeDigits) ticks = ticks * 16 + hex_digit_value(uuid[at]);
  return from_unix_micros(ticks / 10 - kUuidEpochMicros);
}

std::optional<Instant> to_instant(Value value) {
  if (value.is_string()) return parse_instant(value.as_string());
  if (value.is(Kind::Integer)) return from_unix_number(value.as_integer());
  if (value.is(Kind::Float)) return from_unix_number(value.as_float());
  return std::nullopt;
}

}  // namespace flowsim::doc
