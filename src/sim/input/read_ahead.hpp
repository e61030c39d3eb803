#pragma once

#include "sim/input/feed.hpp"

namespace flowsim::sim {

/// As `feed.play(sink)`, but parses and checks input on a second thread, ahead of the sink. The
/// sink is called on this thread, and sees the same events and the same failure.
Status play_ahead(Feed& feed, EventSink& sink);

}  // namespace flowsim::sim
