#include "engines/sqlite/shard.hpp"

#include <fmt/core.h>

#include <optional>

#include "data/sql/convert.hpp"
#include "data/sql/flow_build.hpp"
#include "data/sql/row_watch.hpp"

namespace flowsim::sqlite {
namespace {

/// A statement of a lambda, on this shard's connection.
struct Prepared {
  const Statement* compiled;
  sql::Statement statement;
  /// One for each parameter.
  std::vector<ParameterScratch> scratch;
};

class Shard final : public engine::Engine {
 public:
  explicit Shard(std::unique_ptr<sql::Database> database) : database_{std::move(database)} {}

  Status prepare(const Lambda& lambda) {
    auto& prepared = lambdas_.emplace_back();
    for (const Statement& compiled : lambda.statements) {
      for (const Parameter& parameter : compiled.parameters) {
        if (parameter.projection.binding == schema::Shape::Binding::Base64) {
          sql::match_blobs_as_text(database_->handle());
        }
      }
      prepared.push_back({&compiled, TRY(database_->prepare(compiled.text)),
                          std::vector<ParameterScratch>(compiled.parameters.size())});
    }
    return {};
  }

  Status read(const engine::Read& read, engine::Host& host) override {
    if ((read.is_watched || read.tells_of_growth) && !row_watch_) TRY(install_row_watch());
    if (read.tells_of_growth) row_watch_->measure();
    database_->start_work(host.now());
    const bool measured = host.watches_statements();
    std::vector<Prepared>& lambda = lambdas_[read.transform];
    for (std::size_t index = 0; index < lambda.size(); ++index) {
      const std::int64_t changes_before = measured ? database_->total_changes() : 0;
      if (read.is_watched) row_watch_->capture(index);
      auto rows = run(index, read, host);
      if (!rows) {
        blame_statement(read.transform, index, read.message, rows.error());
        return std::move(rows).failure();
      }
      if (!measured) continue;
      const auto changed = static_cast<std::uint64_t>(database_->total_changes() - changes_before);
      const bool scanned = lambda[index].statement.take_full_scan();
      TRY(host.statement_ran(read.id, {index, *rows, changed, scanned}));
    }
    if (read.tells_of_growth) TRY(host.tables_grew(read.id, row_watch_->take_growth()));
    if (!read.is_watched) return {};
    const sql::RowChanges changes = TRY(row_watch_->take());
    if (changes.rows.empty() && changes.unlisted == 0) return {};
    return host.rows_captured(read.id, changes);
  }

  void blame_statement(std::size_t transform, std::size_t statement, const engine::Message& read,
                       Diagnostic& failure) const override {
    const Prepared& prepared = lambdas_[transform][statement];
    if (!failure.where) failure.where = prepared.statement.where();
    failure.details.push_back(fmt::format("in statement {} of the lambda", statement + 1));
    note_absent_fields(prepared.compiled->parameters, read, failure);
  }

  Status commit(engine::Host&) override { return database_->commit(); }

  Result<std::string> save() override {
    TRY(write_checkpoint());
    return database_->save();
  }
  Status save_to(OpenFile& file) override {
    TRY(write_checkpoint());
    return database_->save_to(file);
  }

  Result<sql::Database*> state() override { return database_.get(); }
  Random* random() override { return &database_->random(); }

 private:
  /// The checkpoint, where Flow keeps its place in the sources, holds our place in random().
  Status write_checkpoint() {
    return database_->execute_own(
        fmt::format("REPLACE INTO gazette_checkpoint VALUES (0, {})",
                    static_cast<std::int64_t>(database_->random().state())));
  }

  Status install_row_watch() {
    row_watch_.emplace(*database_);
    for (std::vector<Prepared>& lambda : lambdas_) {
      for (Prepared& older : lambda)
        older.statement = TRY(database_->prepare(older.compiled->text));
    }
    return {};
  }

  /// Runs one statement of the read's lambda, and gives the number of its rows.
  Result<std::uint64_t> run(std::size_t index, const engine::Read& read, engine::Host& host) {
    Prepared& prepared = lambdas_[read.transform][index];
    const Statement& compiled = *prepared.compiled;
    sql::Statement& statement = prepared.statement;
    TRY(bind_parameters(compiled.parameters, read.message, statement, prepared.scratch));
    std::uint64_t rows = 0;
    for (; TRY(statement.step()); ++rows) {
      const doc::Value document =
          TRY(compiled.column_is_document ? packer_.pack_column(statement, 0)
                                          : packer_.pack_row(statement, compiled.properties));
      TRY(host.emit_by({.statement = index}, read.id, document));
    }
    return rows;
  }

  std::unique_ptr<sql::Database> database_;  // Declared first, so closed last.
  std::vector<std::vector<Prepared>> lambdas_;
  sql::RowPacker packer_;
  /// Made for the first read that is watched or measured.
  std::optional<sql::RowWatch> row_watch_;
};

}  // namespace

Result<std::unique_ptr<engine::Engine>> open_shard(std::unique_ptr<sql::Database> database,
                                                   const std::vector<Lambda>& lambdas) {
  auto shard = std::make_unique<Shard>(std::move(database));
  for (const Lambda& lambda : lambdas) TRY(shard->prepare(lambda));
  return shard;
}

Status restore_random(sql::Database& database) {
  const sql::Database::Unlimited unlimited{database};
  auto checkpoint = TRY(database.prepare_own("SELECT checkpoint FROM gazette_checkpoint"));
  while (TRY(checkpoint.step())) {
    database.random() = Random{static_cast<std::uint64_t>(checkpoint.integer_at(0))};
  }
  return {};
}

}  // namespace flowsim::sqlite
