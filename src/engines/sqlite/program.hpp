#pragma once

#include <memory>
#include <string>
#include <vector>

#include "catalog/collection/collection.hpp"
#include "engines/compile_request.hpp"
#include "engines/engine.hpp"
#include "engines/sqlite/migrations.hpp"
#include "engines/sqlite/parameter.hpp"

/// Derivations `using: sqlite`. Each shard is a database in memory, made by the migrations. A
/// transform's lambda is a block of statements that run once for each document read, with the
/// document's fields bound to their `$parameters`, and every row that they return is published.
///
/// Compiling prepares each statement on a scratch database, to find the faults and to learn its
/// parameters and columns. A shard prepares them again, since a statement belongs to a connection.
namespace flowsim::sqlite {

/// What preparing one statement of a lambda told us.
struct Statement {
  sql::StatementText text;
  /// In SQLite's order.
  std::vector<Parameter> parameters;
  /// The property that each column becomes.
  std::vector<std::string> properties;
  /// It has one column, whose name starts with `json`: that value is the whole document.
  bool column_is_document = false;
  std::vector<sql::Access> accesses;
};

struct Lambda {
  std::vector<Statement> statements;
  std::vector<engine::UndeclaredField> undeclared;
};

class Program final : public engine::Program {
 public:
  /// Runs the migrations and prepares every lambda, reporting all the faults that it can. Null if
  /// there were any.
  static std::unique_ptr<Program> compile(const engine::CompileRequest& request);

  Result<std::unique_ptr<engine::Engine>> open(const engine::OpenRequest& request) const override;
  engine::Traits traits() const override;
  /// Its statements, less those whose WHERE is constant and false.
  std::vector<engine::CoverageUnit> coverage_units() const override;
  std::span<const engine::UndeclaredField> undeclared_fields(std::size_t transform) const override {
    return lambdas_[transform].undeclared;
  }

  const std::vector<Migration>& migrations() const { return migrations_; }
  /// One for each enabled transform.
  const std::vector<Lambda>& lambdas() const { return lambdas_; }
  /// A database with every migration run.
  Result<std::unique_ptr<sql::Database>> open_state(const engine::OpenRequest& request) const;

 private:
  Location where_;
  std::vector<Migration> migrations_;
  std::vector<Lambda> lambdas_;
};

}  // namespace flowsim::sqlite
