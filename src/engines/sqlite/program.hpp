#pragma once

#include <memory>
#include <string>
#include <vector>

#include "catalog/collection/collection.hpp"
#include "engines/engine.hpp"
#include "engines/sqlite/migrations.hpp"
#include "engines/sqlite/parameter.hpp"

/// Derivations `using: sqlite`.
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

/// An enabled transform, and the collection that it reads.
struct TransformSource {
  const spec::Transform* transform;
  const collection::Collection* source;
};

class Program final : public engine::Program {
 public:
  /// Runs the migrations and prepares every lambda, reporting all the faults that it can. Null if
  /// there were any.
  static std::unique_ptr<Program> compile(const spec::Derive& derive,
                                          const std::vector<TransformSource>& transforms,
                                          const Limits& limits, Diagnostics& diagnostics);

  Result<std::unique_ptr<engine::Engine>> open(const engine::OpenRequest& request) const override;
  bool has_timers() const override { return false; }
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
