#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/time.hpp"
#include "sim/input/value_reader.hpp"

namespace flowsim::sim {

/// A file of input, as the command line names it.
struct InputFile {
  /// `-` is standard input.
  std::string path;
  /// Set if it holds bare documents of this collection. Otherwise it is a fixture.
  std::optional<std::string> collection;
  /// If it is set, this file is read in the place of `path`.
  std::optional<std::string> copy;

  /// What messages call it.
  std::string_view name() const { return path == "-" ? "<stdin>" : std::string_view{path}; }
};

/// One thing that a file of input says, which most often takes one line. What `collection` and
/// `document` point at lasts until the next is read.
struct FixtureLine {
  enum class Kind { Document, Commit, Advance, At, End, Stop };

  Kind kind = Kind::End;
  /// For a Document: the name that it is listed under, and the document, which is an object.
  std::string_view collection;
  doc::Value document;
  /// For an Advance.
  Duration advance{0};
  /// For an At.
  Instant at;
};

/// Reads one file of input, which is in one of three forms:
///
/// - A fixture: `["collection", {…}]` for a document, and objects such as `{"commit": true}`.
/// - flowctl's older fixture: an array of transactions, each an array of such pairs.
/// - Bare documents of one collection, one after another or inside arrays.
class FixtureReader {
 public:
  /// Borrows `file` and `waiter`.
  static Result<FixtureReader> open(const InputFile& file, Waiter& waiter, const Limits& limits);

  /// The last line that it gives is an End or a Stop. It skips the acknowledgements that Flow
  /// writes between the documents of a journal.
  Result<FixtureLine> next();
  /// Has it give a Stop in place of whatever starts after this line of the file, if there is such a
  /// line.
  void stop_after(std::uint64_t line) { last_line_ = line; }

  bool reads_bare_documents() const { return file_->collection.has_value(); }
  /// Says where the last line was.
  const ValueReader& values() const { return values_; }

 private:
  FixtureReader(const InputFile& file, ValueReader values)
      : file_{&file}, values_{std::move(values)} {}

  Result<FixtureLine> next_unless_stopped();
  Result<FixtureLine> next_of_any_form() {
    return file_->collection ? next_bare() : next_in_fixture();
  }
  Result<FixtureLine> next_bare();
  Result<FixtureLine> next_in_fixture();
  Result<FixtureLine> next_in_transactions();
  Result<FixtureLine> read_pair(doc::Value line) const;
  Result<FixtureLine> read_control(doc::Value line) const;
  Diagnostic malformed(std::string message) const;

  const InputFile* file_;
  ValueReader values_;
  std::optional<std::uint64_t> last_line_;
  bool at_start_ = true;
  bool has_read_a_line_ = false;
};

}  // namespace flowsim::sim
