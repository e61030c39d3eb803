#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "sim/input/route.hpp"
#include "sim/plan/plan.hpp"
#include "sim/scheduler/simulation.hpp"

namespace flowsim::query {

/// Where the input for one stream is published.
struct QueryInput {
  plan::CollectionId collection = 0;
  /// Where the SQL first reads the stream, if only input can feed it. Unset for a stream that is
  /// never read, or that a view, a derivation or a random generator fills.
  Location needs_input;
};

/// All the names under which input can reach some SQL, be it a query's or a workload's.
struct QueryInputs {
  /// By the names that the SQL gives them.
  std::map<std::string, QueryInput> streams;
  /// The collections that the running derivations of a catalog read, by their whole names.
  std::map<std::string, plan::CollectionId> catalog_sources;
  /// Takes the documents of every other name, so that they can be counted in a note.
  plan::CollectionId unread = 0;
  /// Only a catalog's derivations have any use for a UUID.
  bool needs_uuids = false;

  /// Lets input reach what the `running` derivations of the catalog in `plan` read, if it has one.
  void add_catalog_sources(const plan::Plan& plan, const plan::DerivationSet& running);

  /// Sends a name in the input to the stream of that name, else to a catalog's source, else to the
  /// stream named by its last segment: `city/rides` feeds `rides`. It refuses a second name with
  /// the same last segment, since the SQL could mean either. The router borrows this.
  sim::Router router(bool ignore_unknown) const;

  /// Warns of each stream that needs input and got none.
  void report_unfed(const sim::Simulation& simulation, Diagnostics& warnings) const;
};

/// The name that notes give to `QueryInputs::unread`.
inline constexpr const char* kUnreadCollections = "other collections";

/// What follows the last slash, or all of a name that has none.
std::string_view last_segment(std::string_view name);

/// The collection that has `name` as its whole name or its last segment. Fails, without a location,
/// if two have.
Result<std::optional<plan::CollectionId>> find_by_stream_name(
    std::span<const collection::Collection> collections, const std::string& name);

}  // namespace flowsim::query
