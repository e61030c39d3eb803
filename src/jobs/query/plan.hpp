#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engines/stream/streaming/insert.hpp"
#include "engines/stream/tables/tables.hpp"
#include "jobs/query/inputs.hpp"
#include "sim/plan/plan.hpp"

namespace flowsim::query {

/// A collection of the plan, seen as rows.
struct Stream {
  plan::CollectionId collection = 0;
  stream::Relation relation;
};

/// A SELECT that waits for the end of input, and the stream that fills each of its tables.
struct TableQuery {
  stream::TableSelect select;
  std::map<std::string, Stream> tables;
};

/// Where the rows of one SELECT come from. Exactly one of the two is set.
struct Output {
  /// They are published here while the input plays.
  std::optional<Stream> streamed;
  std::optional<TableQuery> at_end;
};

/// A view whose SELECT waits for the end of input.
struct ViewAtEnd {
  TableQuery query;
  /// Its rows are then published here, and flow on to the view's target.
  plan::CollectionId into = 0;
};

/// A windowed SELECT that is joined to tables, and so waits for the end of input too.
struct JoinedWindow {
  std::shared_ptr<const stream::Script> script;
  std::shared_ptr<const stream::Select> select;
  /// For notes.
  std::string name;
  /// Its stream, and then each table.
  std::vector<Stream> sources;
  /// Its rows are published here.
  plan::CollectionId into = 0;
};

/// An INSERT, and where its rows are published on their way to its stream.
struct PlannedInsert {
  stream::Insert rows;
  plan::CollectionId into = 0;
};

/// A script of stream SQL, ready to run.
struct QueryPlan {
  /// The catalog's plan, if there is one, with the script's collections and derivations after it.
  plan::Plan plan;
  plan::DerivationSet running;
  /// The windows over `table(stream)`. They close when the input ends, even if nothing is drained.
  plan::DerivationSet over_tables;
  QueryInputs inputs;
  /// The SELECTs that stand alone as statements, in the script's order.
  std::vector<Output> selects;
  /// In the script's order.
  std::vector<PlannedInsert> inserts;
  /// What publishes rows once the input has ended, each after those that feed it.
  std::vector<std::variant<ViewAtEnd, JoinedWindow>> steps_at_end;
  /// The streams that views append to, by name.
  std::map<std::string, Stream> view_targets;
  /// Where the script creates a random stream that something reads, if it does.
  Location random_stream;
  /// The notes on its settings, and the warnings of the SELECTs that stream.
  Diagnostics advice;
};

/// `catalog` may be empty. The script can name its collections in full or by their last segments.
Result<QueryPlan> plan_script(std::shared_ptr<const stream::Script> script, plan::Plan catalog);

}  // namespace flowsim::query
