#pragma once

#include "engines/stream/tables/table_select.hpp"

namespace flowsim::workload {

/// Warns of the ways to process the wrong rows: comparing with only one bound, including the end,
/// comparing with a bound's text, and filtering by the current time. Without `data_windows`, any
/// use of the window is an error.
void check_use_of_window(const stream::TableSelect& task, bool data_windows,
                         Diagnostics& diagnostics);

/// Warns where a number that is made of a bound, as by `unixepoch`, is compared with a column that
/// has turned out to hold text. `task` is bound over its input.
void check_bounds_against_input(const stream::Script& script, const stream::Select& task,
                                Diagnostics& diagnostics);

}  // namespace flowsim::workload
