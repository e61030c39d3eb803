#include "engines/module/program.hpp"

#include <array>

#include "engines/module/places.hpp"
#include "engines/module/session.hpp"

namespace flowsim::module {
namespace {

constexpr std::uint32_t kMostProcesses = 8;

/// Deals a derivation's shards among sessions, each of which has a process.
class SessionGroup final : public engine::ShardGroup {
 public:
  SessionGroup(const Definition& definition, WorkerPool& pool, engine::Reuse reuse)
      : definition_{definition}, pool_{pool}, reuse_{reuse} {}

  Result<std::unique_ptr<engine::Engine>> open(const engine::OpenRequest& request) override {
    // Under V2 the shards trade patches at every flush, which one harness does for them all.
    const bool spreads = request.spreads_shards && !definition_.is_v2;
    std::shared_ptr<Session>& session = sessions_.at(spreads ? request.shard % kMostProcesses : 0);
    if (!session) session = std::make_shared<Session>(definition_, pool_, reuse_);
    return session->open(request);
  }

 private:
  const Definition& definition_;
  WorkerPool& pool_;
  engine::Reuse reuse_;
  std::array<std::shared_ptr<Session>, kMostProcesses> sessions_;
};

}  // namespace

Result<std::unique_ptr<engine::Engine>> Program::open(const engine::OpenRequest& request) const {
  return make_group(engine::Reuse::Never)->open(request);
}

std::shared_ptr<engine::ShardGroup> Program::make_group(engine::Reuse reuse) const {
  return std::make_shared<SessionGroup>(definition_, pool_, reuse);
}

engine::Traits Program::traits() const {
  // Any field of the instance is state, whether or not the module saves it.
  return {.keeps_state = true,
          .answers_late = true,
          .commits_every_shard = definition_.is_v2,
          .is_reset_between_tests = true,
          .saved_as = "json"};
}

std::vector<engine::CoverageUnit> Program::coverage_units() const {
  std::vector<engine::CoverageUnit> units;
  units.reserve(definition_.transforms.size());
  for (const Transform& transform : definition_.transforms) {
    units.push_back({units.size(), std::nullopt, place_of_method(definition_, transform.method)});
  }
  return units;
}

}  // namespace flowsim::module
