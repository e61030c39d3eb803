#pragma once

#include "base/result.hpp"
#include "cli/render/console.hpp"
#include "jobs/preview/explain/story.hpp"
#include "sim/plan/plan.hpp"

namespace flowsim::cli {

/// Prints a paragraph for each step of the story: what was published, and under that, labelled
/// lines that say why.
Status print_story(const explain::Story& story, const plan::Plan& plan, Console& console);

}  // namespace flowsim::cli
