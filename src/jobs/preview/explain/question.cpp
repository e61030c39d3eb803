#include "jobs/preview/explain/question.hpp"

#include <algorithm>
#include <utility>

#include "base/assert.hpp"
#include "jobs/preview/explain/record.hpp"

namespace flowsim::explain {
namespace {

std::vector<SoughtKey> read_keys_of(const plan::Transform& transform, const std::string& typed_key,
                                    const collection::Collection& source) {
  std::vector<SoughtKey> keys;
  for (const doc::Key* key : {&source.key, own_shuffle_key(transform)}) {
    if (key == nullptr || key->empty()) continue;
    if (SoughtKey sought{typed_key, *key, source}; sought.fits()) keys.push_back(std::move(sought));
  }
  return keys;
}

}  // namespace

Question::Question(const std::string& typed_key, const plan::Plan& plan,
                   const preview::Scope& scope)
    : first_shown_{scope.shown.front()}, derivations_(plan.derivations.size()) {
  for (const plan::DerivationId id : scope.shown) {
    const collection::Collection& collection = plan.collections[plan.derivations[id].collection];
    derivations_[id].key.emplace(typed_key, collection.key, collection);
  }
  for (plan::DerivationId id = 0; id < plan.derivations.size(); ++id) {
    const plan::Derivation& derivation = plan.derivations[id];
    if (!scope.running[id] || !derivation.program) continue;
    ForDerivation& asked = derivations_[id];
    const engine::Traits traits = derivation.program->traits();
    asked.shows_earlier_reads = (asked.key || traits.keeps_state) && !traits.has_timers;
    for (const plan::Transform& transform : derivation.transforms) {
      asked.read_keys.push_back(
          read_keys_of(transform, typed_key, plan.collections[transform.source]));
    }
  }
}

const SoughtKey& Question::key_in(plan::DerivationId shown) const {
  const std::optional<SoughtKey>& key = derivations_[shown].key;
  ASSERT(key.has_value());
  return *key;
}

bool Question::is_met_by(plan::DerivationId derivation, std::size_t transform,
                         doc::Value read) const {
  return std::ranges::any_of(derivations_[derivation].read_keys[transform],
                             [&](const SoughtKey& key) { return key.is_key_of(read); });
}

}  // namespace flowsim::explain
