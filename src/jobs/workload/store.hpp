#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/result.hpp"
#include "data/doc/document.hpp"
#include "jobs/workload/schedule.hpp"

namespace flowsim::workload {

/// What happens to the rows that a table already has.
enum class PublishMode {
  /// Those of the same workload and window are deleted first.
  ReplaceWindow,
  Append,
  /// Those with the key of a new row are deleted first.
  Merge,
};

/// One task's result, on its way to a table of the store.
struct Publication {
  std::string table;
  PublishMode mode = PublishMode::ReplaceWindow;
  /// The columns that a merge matches rows by.
  std::vector<std::string> key;
  std::vector<std::string> columns;
  /// Objects. A column that a row lacks is NULL.
  std::vector<doc::Document> rows;
  Location where;
};

/// What a store remembers of one run.
struct RunRecord {
  /// Given by the store, from 1.
  std::int64_t id = 0;
  std::string workload;
  /// The hash in Workload::definition when it ran.
  std::string definition;
  std::int64_t revision = 1;
  std::optional<Window> window;
  /// A canonical JSON object.
  std::string parameters;
  /// Empty if there is none.
  std::string submission_id;
  /// A JSON array of the tasks that a rerun was limited to, or empty for all.
  std::string tasks;
  std::optional<std::int64_t> rerun_of;
  bool succeeded = false;
  std::string error;
  /// The streams that it read and nothing fed.
  std::set<std::string> unfed;
};

/// Refuses a name that could reach the run record or SQLite's own tables, in any case.
Status check_table_name(const std::string& name, const Location& where);

class StoreFile;

/// A SQLite file of published tables, and the record of the runs that wrote them.
class RunStore {
 public:
  enum class Access { Read, Write };

  /// Write creates a missing file; Read never creates one, nor changes what one holds. A file that
  /// is not a store, or is of a newer version, is refused untouched.
  static Result<RunStore> open(const std::string& path, Access access);

  /// Takes the write lock, waiting for another process's, and holds it until `succeed`, `fail` or
  /// `abandon`, so that checking and running cannot race. Destruction rolls back.
  Status begin();
  Status abandon();

  /// The first run with that submission id, whatever became of it.
  Result<std::optional<RunRecord>> find_submission(const std::string& workload,
                                                   const std::string& submission_id);
  /// Whether a whole run of the same workload, definition, parameters and window has succeeded,
  /// and no later run of that window has since published with another definition or parameters.
  /// A run that lacked a stream which `like` has does not count.
  Result<bool> has_succeeded(const RunRecord& like);

  /// Writes a run's rows, which `succeed` then keeps and `fail` discards.
  Status publish(const RunRecord& run, const std::vector<Publication>& publications);
  /// Each records the run and commits, giving the run's id. `fail` may follow a failed `succeed`.
  Result<std::int64_t> succeed(const RunRecord& run);
  Result<std::int64_t> fail(const RunRecord& run);

  Result<std::optional<RunRecord>> find_run(std::int64_t id);
  /// Oldest first.
  Result<std::vector<RunRecord>> runs();

  RunStore(RunStore&&) noexcept;
  RunStore& operator=(RunStore&&) noexcept;
  ~RunStore();

 private:
  explicit RunStore(std::unique_ptr<StoreFile> file);

  std::unique_ptr<StoreFile> file_;
};

}  // namespace flowsim::workload
