#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "sim/plan/compile.hpp"

/// The stages of `compile`, and the checks that they share. The first five functions run in this
/// order, each adding to one Compiled. A stage reports a fault and goes on, so that one run shows
/// all that is wrong; later stages skip what is marked broken, so that a fault is reported once.
namespace flowsim::plan {

/// Checks the names of everything, and fills Plan::collections.
void compile_collections(Compiled& compiled);
void compile_derivations(Compiled& compiled, const Limits& limits);
void compile_tests(Compiled& compiled);
void compile_assumptions(Compiled& compiled);
/// Captures and materializations never run here, so only their bindings are checked.
void check_tasks(Compiled& compiled);

/// The collection that a transform or a binding names. Reports one that is deleted or not defined.
CollectionId resolve_reference(Compiled& compiled, const spec::Name& name);
/// The candidate nearest to a name that is not defined, within the four edits that Flow allows.
/// Each search tries every candidate, so thousands of unknown names among thousands of known ones
/// would take quadratic time. A catalog therefore has a budget, after which nothing is suggested.
std::optional<std::string> nearest_collection(Compiled& compiled, std::string_view name,
                                              std::span<const std::string> candidates);
/// Flow checks these even for a task that is disabled, though not for a transform or a binding.
void check_time_bounds(Compiled& compiled, const spec::Source& source);
collection::Selector compile_selector(Compiled& compiled, CollectionId id,
                                      const spec::Source& source);
/// Holds a task to Flow's limit on `what`, which is "transforms" or "bindings".
void check_count(Compiled& compiled, const spec::Entity& owner, std::size_t count,
                 bool indirect_specs, std::string_view what);
/// Advises against an extension of flowsim's, such as "a stream derivation", outside a side file.
void advise_if_publishable(Compiled& compiled, const spec::Entity& owner, Location where,
                           std::string_view extension);

}  // namespace flowsim::plan
