#pragma once

#include <string>

#include "catalog/collection/collection.hpp"
#include "engines/stream/lower/scalar.hpp"

namespace flowsim::stream::lower {

/// What a lambda can read of its source's documents, and what the schema promises of it. Failures
/// have no location.
class SourceFields {
 public:
  /// Borrows `source`, which has a schema.
  explicit SourceFields(const collection::Collection& source) : source_{source} {}

  bool declares(const std::string& name) const;
  /// A top-level property. Fails unless Flow would hand SQL the same value that a query reads.
  Result<Scalar> column(const std::string& name) const;
  /// `sql` extracts what is at `pointer`, as `->>` does.
  Scalar extracted(std::string sql, const doc::Pointer& pointer) const;
  /// The text of the time at which a document was published.
  Result<std::string> published_at() const;

  /// Whether every document has a `date-time` there.
  bool requires_time_at(const doc::Pointer& pointer) const;
  bool can_shuffle_on(const doc::Pointer& pointer) const;

 private:
  schema::ShapeAt locate(const doc::Pointer& pointer) const;
  /// Empty if no parameter can name that place.
  std::string parameter_for(const doc::Pointer& pointer,
                            collection::Projection::Source origin) const;

  const collection::Collection& source_;
};

}  // namespace flowsim::stream::lower
