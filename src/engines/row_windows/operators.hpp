#pragma once

#include "engines/row_windows/sheet.hpp"

namespace flowsim::row_windows {

/// The column that an entry adds. It may borrow from the entry, the sheet and the sheet's rows.
Result<Column> compute(const Entry& entry, Sheet& sheet);

}  // namespace flowsim::row_windows
