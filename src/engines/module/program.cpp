#include "engines/module/program.hpp"

#include "engines/module/places.hpp"
#include "engines/module/session.hpp"

namespace flowsim::module {

Result<std::unique_ptr<engine::Engine>> Program::open(const engine::OpenRequest& request) const {
  return make_group(engine::Reuse::Never)->open(request);
}

std::shared_ptr<engine::ShardGroup> Program::make_group(engine::Reuse reuse) const {
  return std::make_shared<Session>(definition_, pool_, reuse);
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
