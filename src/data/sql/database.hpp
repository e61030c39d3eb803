#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.hpp"
#include "base/random.hpp"
#include "base/result.hpp"
#include "base/time.hpp"
#include "data/sql/sandbox.hpp"
#include "data/sql/script.hpp"
#include "data/sql/statement.hpp"

struct sqlite3;
namespace flowsim {
class OpenFile;
}

/// SQLite, made safe and repeatable for running users' SQL.
///
/// script.hpp cuts a block of SQL into statements that remember where they were written, using
/// tokenizer.hpp. A Database prepares each as a Statement, and convert.hpp carries values between
/// JSON and SQLite. sandbox.hpp keeps the SQL from files and settings, and functions.hpp seeds its
/// randomness. tables.hpp reads a derivation's state for tests and reports.
///
/// The SQLite that flowsim is built with may be older than Flow's. functions.hpp supplies what it
/// can of the difference, and versions.hpp and time_guard.hpp refuse the rest, which could
/// otherwise give a different result without any error.
namespace flowsim::sql {

/// A database in memory, for users' SQL: sandboxed, on the simulated clock, with seeded
/// randomness and a limit on steps. It stays inside one transaction, since a real commit for
/// each logical one would cost as much as the SQL. Use it on the thread that opened it.
class Database {
 public:
  struct Options {
    std::uint64_t max_steps = Limits{}.steps;
    Random random{0};
    /// What `save` gave, or nothing for an empty database.
    std::string_view image;
    /// What `save_to` wrote, in place of `image`.
    const OpenFile* image_file = nullptr;
  };

  /// Lifts the limit on steps while it lives, for SQL of our own.
  class Unlimited {
   public:
    explicit Unlimited(Database& database)
        : database_{database}, limit_{std::exchange(database.max_steps_, ~std::uint64_t{0})} {}
    Unlimited(const Unlimited&) = delete;
    Unlimited& operator=(const Unlimited&) = delete;
    ~Unlimited() { database_.max_steps_ = limit_; }

   private:
    Database& database_;
    std::uint64_t limit_;
  };

  static Result<std::unique_ptr<Database>> open(const Options& options);
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database() = default;

  /// Starts a piece of work, such as one lambda on one document: sets what `'now'` is, and
  /// counts steps afresh.
  void start_work(Instant now);

  /// A failure points at the token that SQLite names. `accesses` gets what the statement does.
  Result<Statement> prepare(const StatementText& text, std::vector<Access>* accesses = nullptr);
  /// Runs a script that has no parameters as one piece of work, discarding its rows.
  Status run_script(const Script& script, Instant now);

  /// For SQL of our own, which the sandbox lets through.
  Result<Statement> prepare_own(std::string_view sql);
  Status execute_own(const std::string& sql);

  /// A logical commit. Fails, without a location, if a deferred foreign key is broken.
  Status commit();
  /// The bytes of an ordinary SQLite file.
  Result<std::string> save();
  /// Writes those bytes to an empty file, with only a few pages of them in memory at a time.
  Status save_to(OpenFile& file);

  /// Rows inserted, updated or deleted since it opened.
  std::int64_t total_changes() const;
  Random& random() { return random_; }
  sqlite3* handle() const { return handle_.get(); }

 private:
  friend class Statement;
  struct Close {
    void operator()(sqlite3* handle) const noexcept;
  };

  explicit Database(const Options& options);
  /// Copies in the image that the options give, if they give one.
  Status load(const Options& options);
  Result<Statement> compile(std::string_view sql, const StatementText& text);
  /// False once the work is over its limit.
  bool spend_steps(std::uint64_t steps);
  Diagnostic explain(int code, Location where);

  Random random_;
  Sandbox sandbox_;
  std::uint64_t max_steps_;
  /// Exact, for statements that have ended, and roughly, for the one that is running.
  std::uint64_t steps_ended_ = 0;
  std::uint64_t steps_running_ = 0;
  std::unique_ptr<sqlite3, Close> handle_;
};

}  // namespace flowsim::sql
