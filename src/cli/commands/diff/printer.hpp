#pragma once

#include "cli/render/console.hpp"
#include "jobs/preview/diff/diff.hpp"

namespace flowsim::cli {

/// For each collection: its counts, the fields that changed, and a few examples.
void print_summary(const diff::Report& report, Console& console);
/// A line of JSON for every key that differs.
Status print_changes(const diff::Report& report, Console& console);

}  // namespace flowsim::cli
