#pragma once

#include <optional>
#include <string>

#include "engines/stream/lower/placement.hpp"
#include "engines/stream/lower/source_fields.hpp"
#include "engines/stream/streaming/select.hpp"

namespace flowsim::stream::lower {

struct RowTime {
  /// SQL that reads the document's parameters.
  std::string micros;
  /// Where it is in a document. Nothing for the time of publication.
  std::optional<doc::Pointer> place;
};

/// Translates the expressions that a window works out for each row. They read the parameters of the
/// source's document and, once `find_time` has said how to compute it, the column `row_time`.
class RowTranslator {
 public:
  /// Borrows them all.
  RowTranslator(const Script& script, const StreamingSelect& query,
                const collection::Collection& source, const Placement& placement)
      : script_{script}, query_{query}, fields_{source}, placement_{placement} {}

  /// Refuses a time that a valid document could lack.
  Result<RowTime> find_time();
  Result<Scalar> translate(const Expression& expression) const;

  const SourceFields& fields() const { return fields_; }

 private:
  Result<RowTime> time_in(const Expression& written) const;
  /// `_tp_time`. A failure may have no location.
  Result<RowTime> default_time() const;
  Result<Scalar> leaf(const Expression& expression) const;

  const Script& script_;
  const StreamingSelect& query_;
  SourceFields fields_;
  const Placement& placement_;
  /// What `row_time` stands for.
  std::string time_;
};

}  // namespace flowsim::stream::lower
