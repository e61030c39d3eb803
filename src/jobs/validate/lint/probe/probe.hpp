#pragma once

#include <memory>
#include <string>
#include <vector>

#include "data/sql/convert.hpp"
#include "jobs/validate/lint/derivation_facts.hpp"
#include "jobs/validate/lint/probe/invented_row.hpp"

/// What a lambda does with an update or a deletion can be written in too many ways to tell from its
/// text. So the rules about change data make up a row of each source (invented_row.hpp), run the
/// lambdas on its changes (this file), and ask the derived schema what would become of the output
/// (branches.hpp).
namespace flowsim::lint {

struct Published {
  const StatementFacts* statement;
  doc::Document document;
};

/// Runs a derivation's lambdas on a scratch copy of its tables.
class Probe {
 public:
  /// Borrows `facts`. Call `reset` before the first read.
  static Result<Probe> open(const DerivationFacts& facts);

  /// One for each source but the derivation's own collection.
  const std::vector<InventedRow>& rows() const { return rows_; }
  /// Enough for any of them.
  std::size_t variant_count() const;

  /// Puts the tables back as the migrations left them.
  Status reset();
  /// Gives a document to each transform of `source` that selects it, the delayed ones last. A
  /// lambda that fails sets `has_failed`, and nothing more runs until `reset`.
  std::vector<Published> read(const collection::Collection& source, const doc::Document& document);
  /// Creates the row of every source but this one, for it to join with.
  void create_others(const collection::Collection& source, Variant variant);

  /// The fault may be that of the invented values, so nothing can be concluded from such a run.
  bool has_failed() const { return has_failed_; }
  bool has_rows(const std::string& table);

 private:
  Probe(const DerivationFacts& facts, std::string image);
  Status run(const StatementFacts& statement, const engine::Message& message,
             std::vector<Published>& published);

  const DerivationFacts* facts_;
  std::vector<InventedRow> rows_;
  /// The database once the migrations have run.
  std::string image_;
  std::unique_ptr<sql::Database> database_;
  sql::RowPacker packer_;
  bool has_failed_ = false;
};

}  // namespace flowsim::lint
