#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <variant>

#include "base/result.hpp"
#include "sim/plan/plan.hpp"

namespace flowsim::sim {

/// Where the documents that the input lists under one name go.
struct Route {
  /// Nothing if they are to be dropped without a note.
  std::optional<plan::CollectionId> collection;
  /// Whether anything that runs reads the collection. If not, they are counted and dropped.
  bool is_read = true;
  /// Whether each gets a `/_meta/uuid`, as the documents of a Flow collection have.
  bool needs_uuid = true;
};

/// Why a name in the input cannot be accepted.
struct Refusal {
  /// Has no location, since the router does not know where the name was written.
  Diagnostic reason;
  /// The name is close to a known one, which `reason` proposes.
  bool is_likely_misspelling = false;
};

using Routing = std::variant<Route, Refusal>;

/// Says what a name in the input means, which each job decides for itself. It may be asked about a
/// name more than once, and from the thread that reads ahead, but never from two threads at once.
using Router = std::function<Routing(std::string_view name)>;

/// Asks `router`, and makes a refusal a failure.
inline Result<Route> find_route(const Router& router, std::string_view name) {
  Routing routing = router(name);
  if (auto* refusal = std::get_if<Refusal>(&routing)) return std::move(refusal->reason);
  return std::get<Route>(routing);
}

}  // namespace flowsim::sim
