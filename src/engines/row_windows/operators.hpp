#pragma once

#include "engines/row_windows/sheet.hpp"

namespace flowsim::row_windows {

/// Computes the column that an entry adds. The entry must have been read without fault. The column
/// may borrow from the entry, the sheet and the sheet's rows.
Result<Column> compute(const WindowEntry& entry, Sheet& sheet);

}  // namespace flowsim::row_windows
