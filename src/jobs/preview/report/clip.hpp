#pragma once

#include <cstddef>

#include "data/doc/document.hpp"

namespace flowsim::report {

/// As much of a document as packs into about `room` bytes. Every part gives up its share, so one
/// long string hides none of its neighbours, and an ellipsis marks each cut. An absent one stays
/// so.
doc::Document clipped(const doc::Document& document, std::size_t room);

}  // namespace flowsim::report
