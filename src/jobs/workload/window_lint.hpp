#pragma once

#include "engines/stream/tables/table_select.hpp"

namespace flowsim::workload {

/// Warns of the ways to process the wrong rows: comparing with only one bound, including the end,
/// comparing with a bound's text, and filtering by the current time. Without `data_windows`, any
/// use of the window is an error.
void check_use_of_window(const stream::TableSelect& task, bool data_windows,
                         Diagnostics& diagnostics);

}  // namespace flowsim::workload
