#pragma once

#include <deque>

#include "base/result.hpp"
#include "data/yaml/node.hpp"

namespace flowsim::yaml {

/// Refuses the tabs that yaml-cpp skips and Flow's reader does not: at the start of a line outside
/// quotes and brackets, after the dash of a list, and in the indentation of a `|` or `>` string.
/// `nodes` are all those of one file, each before its children.
Status check_tabs(const SourceFile& file, const std::deque<Node>& nodes);

}  // namespace flowsim::yaml
