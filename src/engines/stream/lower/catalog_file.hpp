#pragma once

#include <string>

#include "engines/stream/lower/outline.hpp"

namespace flowsim::stream::lower {

/// The text of flow.yaml: the collection, its schema and its transforms.
std::string catalog_file(const Outline& outline, const Target& target);

}  // namespace flowsim::stream::lower
