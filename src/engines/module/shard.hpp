#pragma once

#include <memory>
#include <string>

#include "engines/engine.hpp"
#include "engines/module/connector_state.hpp"

namespace flowsim::module {

class Session;

/// What a shard opens with.
struct ShardStart {
  std::shared_ptr<ConnectorState> state;
  Random random;
  /// The request that makes its instance. It is sent with the shard's first part, so a shard that
  /// no document reaches costs nothing.
  std::string opening;
};

/// The state and the random sequence that were saved, or else those of a new shard.
Result<ShardStart> start_of_shard(const engine::OpenRequest& request);

std::unique_ptr<engine::Engine> open_shard(std::shared_ptr<Session> session,
                                           const engine::OpenRequest& request, ShardStart start);

}  // namespace flowsim::module
