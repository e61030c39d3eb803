#pragma once

#include <functional>
#include <set>
#include <string>

#include "base/open_file.hpp"
#include "sim/scheduler/simulation.hpp"

/// One transform's pending reads, as JSON lines in the order of publication.
namespace flowsim::sim {

/// Owns the file names that restored origins borrow.
using OriginNames = std::set<std::string, std::less<>>;

Status write_pending(const ReadQueue& queue, OpenFile& file);
/// Fills an empty queue, after `Simulation::restore`.
Status read_pending(const OpenFile& file, Simulation& simulation, const ReadQueue& queue,
                    OriginNames& names);

}  // namespace flowsim::sim
