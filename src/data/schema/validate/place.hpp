#pragma once

#include <string>
#include <string_view>

#include "data/doc/pointer.hpp"

/// How messages name a place in a document.
namespace flowsim::schema {

constexpr std::string_view kWholeDocument = "the document";

/// The pointer's text, or `whole` for the root.
std::string name_place(const doc::Pointer& pointer, std::string_view whole = kWholeDocument);

/// Where `part`, a view into `document`, is. Searching for it after a failure spares every
/// success the cost of tracking a path.
doc::Pointer pointer_to(doc::Value part, doc::Value document);

}  // namespace flowsim::schema
