#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>

#include "sim/scheduler/simulation.hpp"

/// One transform's pending reads, as JSON lines in the order of publication.
namespace flowsim::sim {

/// Owns the file names that restored origins borrow.
using OriginNames = std::set<std::string, std::less<>>;

std::string write_pending(const ReadQueue& queue);
/// Fills an empty queue, after `Simulation::restore`. `path` is used only in messages.
Status read_pending(std::string_view text, std::string_view path, Simulation& simulation,
                    const ReadQueue& queue, OriginNames& names);

}  // namespace flowsim::sim
