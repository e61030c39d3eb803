#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/new_files.hpp"
#include "catalog/collection/collection.hpp"
#include "engines/stream/streaming/select.hpp"

/// Lowering turns a windowed SELECT into a SQLite derivation that Flow can run, written for people
/// to review and keep. docs/compile.md says what it makes, and when that equals the query.
///
///   refusals.hpp      what no derivation of either form can do
///   outline.hpp       the SELECT as fragments of plain SQL, which expressions.hpp writes
///   closing.hpp       the tables and lambdas of one form, and totals.hpp of the other
///   catalog_file.hpp  the flow.yaml that names them
///
/// Both forms take a row's windows from placement.hpp, and its aggregates from measure.hpp.
namespace flowsim::stream::lower {

enum class Form {
  /// Keeps open windows in tables, and publishes each once.
  Closing,
  /// Keeps nothing, and publishes each row's share for the reader to reduce.
  Totals,
};

constexpr std::string_view kCatalogFile = "flow.yaml";

/// What to make.
struct Target {
  /// The collection's, which is a valid name.
  std::string name;
  /// The URL by which it imports the catalog of its source.
  std::string import;
  Form form = Form::Closing;
  /// How long a quiet group waits, beyond the size of a window and the delay.
  Duration grace{0};
  /// Lint that the query's own expressions draw, to be silenced where they stand.
  std::vector<std::string> allowed;
};

/// What decides when the closing form's timer closes a window.
struct Timer {
  /// The `readDelay`.
  Duration wait;
  /// How far beyond a row's time it raises the watermark.
  Duration reach;
  /// Where a row's time is. Nothing for the time of its publication.
  std::optional<doc::Pointer> time;
};

struct Lowered {
  /// Their paths are bare names, and the first is `kCatalogFile`.
  std::vector<NewFile> files;
  /// The parts of the collection's key that the query does not select, as it would select them.
  std::vector<ResultColumn> added_columns;
  /// Set for the closing form.
  std::optional<Timer> timer;
};

/// `query` has passed `check_clauses`, and reads `source`. Fails with `cannot-compile` at the
/// first thing that has no translation.
Result<Lowered> to_derivation(const Script& script, const StreamingSelect& query,
                              const collection::Collection& source, const Target& target,
                              Diagnostics& remarks);

}  // namespace flowsim::stream::lower
