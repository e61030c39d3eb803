#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "data/doc/document.hpp"

namespace flowsim::sql {

/// One row that was inserted, updated or deleted.
struct RowChange {
  /// Which statement of its block did it, from 0.
  std::size_t statement = 0;
  std::string table;
  /// Objects. An insert has no `before`, and a delete no `after`.
  doc::Document before;
  doc::Document after;
};

/// What one run of a block of statements changed, in order.
struct RowChanges {
  std::vector<RowChange> rows;
  /// How many more there were, if they were too many to keep.
  std::uint64_t unlisted = 0;
};

}  // namespace flowsim::sql
