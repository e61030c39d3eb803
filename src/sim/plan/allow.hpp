#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/spec/catalog.hpp"

namespace flowsim::plan {

/// The codes of the warnings and notes that `validate` gives, sorted.
std::span<const std::string_view> allowable_codes();

/// A `flowsim: allow` comment.
struct AllowComment {
  /// As written, and at least one. The first is whatever word follows `allow`, and may be empty. A
  /// later one may be a reason's first word, such as `one-off`.
  std::vector<spec::Name> codes;
};

/// Those in every file of the catalog.
std::vector<AllowComment> list_allow_comments(const spec::Catalog& catalog);

/// Drops each warning and note whose code is in `codes`, or in a `flowsim: allow` comment on its
/// line or among the comment lines directly above. Errors stay.
void drop_allowed(std::vector<Diagnostic>& diagnostics, const std::vector<std::string>& codes,
                  const spec::Catalog& catalog);

}  // namespace flowsim::plan
