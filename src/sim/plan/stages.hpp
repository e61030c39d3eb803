#pragma once

#include <optional>
#include <string_view>

#include "sim/plan/compile.hpp"

/// The stages of `compile`, which run in this order.
namespace flowsim::plan {

/// Checks the names of everything, and fills Plan::collections.
void compile_collections(Compiled& compiled);
void compile_derivations(Compiled& compiled, const Limits& limits);
void compile_tests(Compiled& compiled);
void check_tasks(Compiled& compiled);

/// A reference from a transform or a binding. Says so if the collection is only named.
CollectionId resolve_reference(Compiled& compiled, const spec::Name& name);
/// Checks the selector and the time bounds of a source.
collection::Selector compile_source(Compiled& compiled, CollectionId id,
                                    const spec::Source& source);
/// `what` is "transforms" or "bindings".
void check_count(Compiled& compiled, const spec::Entity& owner, std::size_t count,
                 bool indirect_specs, std::string_view what);
/// Advises against an extension of flowsim's, such as "a stream derivation", outside a side file.
void advise_if_publishable(Compiled& compiled, const spec::Entity& owner, Location where,
                           std::string_view extension);

}  // namespace flowsim::plan
