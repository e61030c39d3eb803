#pragma once

#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "data/sql/analysis/bytecode.hpp"
#include "data/sql/tokenizer.hpp"
#include "engines/sqlite/program.hpp"
#include "sim/plan/plan.hpp"

namespace flowsim::lint {

/// Names of the user's tables, spelt as their migrations spell them.
using Tables = std::set<std::string>;

/// What SQL does to tables, through views and triggers too.
struct Effects {
  Tables reads;
  Tables inserts;
  Tables deletes;
  /// By inserting, updating or deleting.
  Tables writes;
};

struct StatementFacts : Effects {
  const sqlite::Statement* compiled = nullptr;
  std::vector<sql::Token> tokens;
  sql::Bytecode bytecode;

  Location where() const { return compiled->text.locate(); }
  bool emits() const { return !compiled->properties.empty(); }
  /// By its name as written. Null if it has none such.
  const sqlite::Parameter* find_parameter(std::string_view name) const;
};

struct TransformFacts : Effects {
  const plan::Transform* compiled = nullptr;
  const collection::Collection* source = nullptr;
  std::vector<StatementFacts> statements;

  bool is_delayed() const { return compiled->read_delay > Duration{0}; }
};

/// A SQLite derivation, as the rules see it. It borrows from the plan.
struct DerivationFacts {
  const collection::Collection* collection = nullptr;
  const sqlite::Program* program = nullptr;
  Limits limits;
  /// Its tables once the migrations have run. A rule must leave them as it found them.
  std::unique_ptr<sql::Database> database;
  std::vector<TransformFacts> transforms;
  /// The tables that some lambda writes.
  Tables written;
};

/// Gathers the facts of the transforms whose lambdas compiled. Fails only if SQLite does.
Result<DerivationFacts> analyse(const plan::Plan& plan, const plan::Derivation& derivation,
                                const sqlite::Program& program, const Limits& limits);

/// The first table that is in both, or null.
const std::string* first_shared(const Tables& some, const Tables& others);

}  // namespace flowsim::lint
