#pragma once

#include "rows/sheet.hpp"

namespace flowsim::rows {

/// The column that an entry adds. It may borrow from the entry, the sheet and the sheet's rows.
Result<Column> compute(const Entry& entry, Sheet& sheet);

}  // namespace flowsim::rows
