#pragma once

#include <optional>
#include <string_view>

#include "base/result.hpp"
#include "base/time.hpp"
#include "data/doc/builder.hpp"

/// Flow keeps a document's time of publication in a version-1 UUID at `/_meta/uuid`.
namespace flowsim::doc {

/// Holds the UUID's place until the document is published. It is as long as a UUID.
constexpr std::string_view kUuidPlaceholder = "DocUUIDPlaceholder-329Bb50aa48EAa9ef";

/// Clears `out` and packs `document` into it, with the placeholder at `/_meta/uuid`. Fails,
/// without a location, unless the document and any `_meta` in it are objects.
Status add_uuid_placeholder(Value document, Builder& out);

/// A copy of `document` with a UUID for `stamp` in the place of its placeholder, if it has one.
Document with_stamp(Value document, Instant stamp);

/// The time inside a version-1 UUID.
std::optional<Instant> time_of_uuid(std::string_view uuid);

/// A time as documents spell one: text that `parse_instant` reads, or a Unix number.
std::optional<Instant> to_instant(Value value);

}  // namespace flowsim::doc
