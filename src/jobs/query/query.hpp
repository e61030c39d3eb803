#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/limits.hpp"
#include "base/result.hpp"
#include "data/doc/value.hpp"
#include "sim/input/replay.hpp"

/// `flowsim query` runs a script of stream SQL over recorded input. `run` is the way in, and takes
/// three steps:
///
///   plan.hpp       turns the script into derivations that the scheduler can run
///   preflight.hpp  finds the faults that can be found before any input is read
///   execute.hpp    replays the input, and hands the resulting rows to a `Sink`
///
/// inputs.hpp matches the names in the input to the streams of the script. The meaning of the SQL
/// itself is in engines/stream.
namespace flowsim::query {

struct Options {
  /// The script's text, unless `file` names a file that holds it.
  std::string sql;
  std::string file;
  /// A catalog whose collections the script may read too. Empty for none.
  std::string source;
  /// The file of row windows to apply to each SELECT. Empty for none.
  std::string windows;
  /// Only check the script: read no input, and give no rows.
  bool predict = false;

  sim::InputOptions input;
  /// Say nothing of input that the script does not read.
  bool ignore_unknown = false;
  sim::ClockOptions clock;
  /// Leave windows open at the end of input, so that they give no rows.
  bool no_drain = false;
  /// A script with no SELECT gives the rows of its views. With this they come as they are made,
  /// through `Sink::add_view_row`. Without it, each view's target is one result at the end.
  bool interleaves_views = true;
  std::uint64_t seed = 0;
  std::uint64_t jobs = 1;
  Limits limits;
};

/// Takes what a query gives, as it gives it. A failure that it returns ends the query.
class Sink {
 public:
  virtual ~Sink() = default;

  /// What was found in the catalog or the script. It all comes before any row.
  virtual void report(const Diagnostics& diagnostics) = 0;

  /// Results come one at a time, in the order of the script's SELECTs.
  virtual void begin_result(const std::vector<std::string>& columns) = 0;
  /// An object, valid only during the call. A column that it lacks is null.
  virtual Status add_row(doc::Value row) = 0;
  virtual Status end_result() = 0;

  /// A row that reached the stream `target`, outside any result. Without `columns`, they are
  /// whatever properties the row has.
  virtual Status add_view_row(const std::string& target,
                              const std::optional<std::vector<std::string>>& columns,
                              doc::Value row) = 0;
};

struct Report {
  /// False if the catalog, the script or its row windows have errors. Then nothing ran.
  bool is_valid = false;
  /// Whether every row can be given as its window closes, with none waiting for the end of input.
  bool is_streamable = false;
  /// Under `predict`, the faults of the script and its row windows, which the sink does not get.
  /// Otherwise, what there is to say of the run, such as that rows were late.
  Diagnostics diagnostics;
};

/// Reads the script, the catalog and the row windows from `files`, and the input from disk. Fails
/// if the run stops part way, and the sink may by then have had some rows.
Result<Report> run(const FileSource& files, const Options& options, Sink& sink,
                   const sim::PlayerCallbacks& callbacks = {});

}  // namespace flowsim::query
