#pragma once

#include <memory>
#include <vector>

#include "engines/engine.hpp"
#include "engines/stream/streaming/program.hpp"

namespace flowsim::stream {

/// One program of several SELECTs, each reading the results of the one before. In a query those are
/// derivations of their own. A stream derivation has to be just one.
std::shared_ptr<const engine::Program> chain_selects(
    std::vector<std::shared_ptr<const SelectProgram>> selects);

}  // namespace flowsim::stream
