#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engines/stream/streaming/row_reader.hpp"

namespace flowsim::stream {

/// Runs a SELECT that only filters and maps rows.
///
/// Over a table, a column hides an alias if any document has it, and may be named in another case.
/// To mean the same here, the SELECT is bound again when a document brings a property that bears on
/// one of its names. That is nearly always the first. If a later one would change what an earlier
/// row has already given, the run fails.
class RowMapper {
 public:
  /// Borrows all three.
  static Result<RowMapper> prepare(const Script& script, const StreamingSelect& select,
                                   sql::Database& database);

  /// The row that `document` gives, valid until the next call. Absent if it is filtered out.
  Result<doc::Value> map(doc::Value document, Instant published, Diagnostics& warnings);

  /// What it has learnt of its source's columns, so that a restart changes no name's meaning.
  doc::Document save() const;
  /// Into one that has read nothing. A failure has no location.
  Status restore(doc::Value saved);

 private:
  RowMapper(const Script& script, const StreamingSelect& select, sql::Database& database,
            RowReader reader);

  Status learn_columns(doc::Value document, Diagnostics& warnings);

  const Script* script_;
  const StreamingSelect* select_;
  sql::Database* database_;
  /// What `select_` is, once it has been bound again.
  std::unique_ptr<const StreamingSelect> rebound_;
  RowReader reader_;
  /// The source, with the properties that have mattered so far as its known columns.
  Relation source_;
  /// The names of the SELECT that no document has had as they are written.
  std::vector<std::string> unsettled_;
  bool has_read_ = false;
  doc::Builder row_;
};

}  // namespace flowsim::stream
