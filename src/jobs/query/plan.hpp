#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engines/stream/tables/tables.hpp"
#include "sim/plan/plan.hpp"

namespace flowsim::plan {

/// Somewhere in a query's plan that rows flow through.
struct Stream {
  CollectionId collection = 0;
  /// Nothing if they are whatever properties the rows have.
  std::optional<std::vector<std::string>> columns;
};

/// A name under which input can enter a query.
struct Entrance {
  CollectionId collection = 0;
  /// Where the script reads it, if nothing in the script feeds it.
  Location needs_input;
};

/// A SELECT that waits for the end of input, and the streams behind its tables.
struct TableQuery {
  stream::TableSelect select;
  std::map<std::string, Stream> tables;
};

/// A SELECT of the script, or a view.
struct Output {
  /// One of these two is set.
  std::optional<Stream> streamed;
  std::optional<TableQuery> at_end;
  /// For a view that waits for the end: where its rows then go.
  std::optional<CollectionId> into;
};

/// A script of stream SQL as derivations for the one scheduler. Its own collections and
/// derivations follow the catalog's, if there is one, out of the order of names.
struct QueryPlan {
  Plan plan;
  DerivationSet running;
  std::map<std::string, Entrance> entrances;
  /// In the script's order.
  std::vector<Output> selects;
  /// Each after those that feed it.
  std::vector<Output> views_at_end;
  /// The streams that views append to, by name.
  std::map<std::string, Stream> view_targets;
  /// A random stream that something reads.
  Location random_stream;
  /// Stands for every collection that the script does not read.
  CollectionId unread = 0;
};

/// `catalog` may be empty. Its collections are streams under their names' last segments too.
Result<QueryPlan> compile_query(std::shared_ptr<const stream::Script> script, Plan catalog);

/// What follows the last slash.
std::string_view last_segment(std::string_view name);

}  // namespace flowsim::plan
