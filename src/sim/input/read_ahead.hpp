#pragma once

#include "sim/input/merged_input.hpp"

namespace flowsim::sim {

/// As `input.play(sink)`, but parses and checks input on a second thread, ahead of the sink. The
/// sink is called on this thread, and sees the same events and the same failure.
Status play_ahead(MergedInput& input, InputSink& sink);

}  // namespace flowsim::sim
