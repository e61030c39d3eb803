#pragma once

#include "cli/commands/command.hpp"

namespace flowsim::cli {

/// The whole program.
Command flowsim_command();

Command validate_command();
Command preview_command();
Command diff_command();
Command test_command();
/// `test` as flowctl's local runner spells it.
Command raw_test_command();
Command fuzz_command();
Command init_command();
Command generate_command();
Command query_command();
Command compile_command();
Command workload_command();
Command bundle_command();
Command completions_command();
Command help_command();

}  // namespace flowsim::cli
