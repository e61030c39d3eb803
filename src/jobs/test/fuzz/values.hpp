#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "base/function_ref.hpp"
#include "base/random.hpp"
#include "data/doc/document.hpp"
#include "data/doc/pointer.hpp"

/// Small tools for making documents up, and for taking them apart again.
namespace flowsim::testing {

doc::Document string_value(std::string_view text);
/// An integer if it is whole, since `2.0` would be another key than `2`.
doc::Document number_value(double number);

inline bool one_in(std::uint64_t times, Random& random) { return random.below(times) == 0; }

/// Of a list that is not empty.
template <typename List>
const auto& any_of_list(const List& list, Random& random) {
  return list[random.below(list.size())];
}

/// A copy of `root` with `value` at a place whose parent exists. An absent value removes the place.
doc::Document with_value(doc::Value root, const doc::Pointer& place, doc::Value value);

/// Every place inside `root`, each before those inside it.
std::vector<doc::Pointer> places_in(doc::Value root);

/// Removes each property or item that `may_go` allows, given what would be left.
doc::Document stripped(doc::Document document, FunctionRef<bool(const doc::Document&)> may_go);

}  // namespace flowsim::testing
