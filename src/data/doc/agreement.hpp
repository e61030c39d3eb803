#pragma once

#include <optional>
#include <span>
#include <string>

#include "base/function_ref.hpp"
#include "data/doc/document.hpp"
#include "data/doc/pointer.hpp"

/// Whether two runs gave the same result, allowing for sums that were grouped otherwise.
namespace flowsim::doc {

/// How far two floats may be apart, as a share of the larger or of 1.
constexpr double kAgreementTolerance = 1e-9;

/// Whether two values are the same, but for floats within the tolerance. Either may be absent.
bool agree(Value a, Value b);

/// A document as a user would write it.
Document without_meta(Value document);
/// The same, but with any `_meta` other than the UUID, which may say that it is a deletion.
Document without_uuid(Value document);

/// A key under which two lists of documents hold things that do not agree, `_meta` apart.
struct Difference {
  /// Either may be absent.
  Document first;
  Document second;

  std::string key(const Key& key) const;
};

/// Each list is in key order, with one document for a key. Stops once `visit` returns false.
void for_each_difference(std::span<const Document> first, std::span<const Document> second,
                         const Key& key, FunctionRef<bool(Difference)> visit);
std::optional<Difference> first_difference(std::span<const Document> first,
                                           std::span<const Document> second, const Key& key);

}  // namespace flowsim::doc
