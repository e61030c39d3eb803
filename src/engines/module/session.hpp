#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "engines/engine.hpp"
#include "engines/module/connector_state.hpp"
#include "engines/module/worker_pool.hpp"

namespace flowsim::module {

/// One simulation's use of a harness, which holds the instances of some or all of a module's
/// shards. They send their parts through it as they commit, and take the replies in that same
/// order.
class Session final : public std::enable_shared_from_this<Session> {
 public:
  /// Borrows `definition` and `pool`.
  Session(const Definition& definition, WorkerPool& pool, engine::Reuse reuse)
      : definition_{definition}, pool_{pool}, reuse_{reuse} {}
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  Result<std::unique_ptr<engine::Engine>> open(const engine::OpenRequest& request);

  // The rest is for its shards.

  const Definition& definition() const { return definition_; }
  /// Queues a part, after `opening` if that is not empty. `reads` holds `count` lines. Gives
  /// whether the part is run with care, so that whatever goes wrong is known to have gone wrong in
  /// it.
  bool send_part(std::string_view opening, std::uint32_t shard, Instant now, std::size_t count,
                 std::string_view reads);
  /// The worker, from which the replies to the oldest unanswered part can now be received.
  Worker& await_part();
  void part_answered() { ++parts_answered_; }
  /// Gives up the harness, with parts unanswered. If it has said that it failed, it is waiting for
  /// its next user. Otherwise nobody knows what it is doing, and it is killed.
  void abandon(bool has_said_it_failed);

 private:
  void ask_for_replies();

  const Definition& definition_;
  WorkerPool& pool_;
  engine::Reuse reuse_;
  std::optional<Harness> harness_;
  /// For each shard, whether the harness has an instance of it.
  std::vector<bool> has_instance_;
  /// Under V2 all the shards have this one state.
  std::shared_ptr<ConnectorState> merged_state_;

  std::uint64_t parts_sent_ = 0;
  /// Those that a `Y` has followed.
  std::uint64_t parts_asked_for_ = 0;
  std::uint64_t parts_answered_ = 0;
  std::uint64_t reads_sent_ = 0;
  std::size_t reads_not_asked_for_ = 0;
};

}  // namespace flowsim::module
