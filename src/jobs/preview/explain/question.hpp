#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "jobs/preview/explain/sought_key.hpp"
#include "jobs/preview/scope.hpp"
#include "sim/plan/plan.hpp"

namespace flowsim::explain {

/// What a user asked to have explained, and so which documents and reads bear on it.
class Question {
 public:
  /// Borrows `plan`.
  Question(const std::string& typed_key, const plan::Plan& plan, const preview::Scope& scope);

  plan::DerivationId first_shown() const { return first_shown_; }
  /// The key as a shown derivation's collection takes it.
  const SoughtKey& key_in(plan::DerivationId shown) const;
  /// Whether a document that the derivation published is one to explain.
  bool is_about(plan::DerivationId derivation, doc::Value published) const {
    const std::optional<SoughtKey>& key = derivations_[derivation].key;
    return key && key->is_key_of(published);
  }
  /// Whether the key is the source key or the shuffle key of a document that a transform reads.
  bool is_met_by(plan::DerivationId derivation, std::size_t transform, doc::Value read) const;
  /// Whether a story shows the reads before one of this derivation's. Those of a derivation that is
  /// only upstream matter if it keeps state, and a window has its rows instead.
  bool shows_earlier_reads(plan::DerivationId derivation) const {
    return derivations_[derivation].shows_earlier_reads;
  }

 private:
  struct ForDerivation {
    /// Set if it is shown.
    std::optional<SoughtKey> key;
    /// For each transform, the keys that could be the one typed.
    std::vector<std::vector<SoughtKey>> read_keys;
    bool shows_earlier_reads = false;
  };

  plan::DerivationId first_shown_;
  std::vector<ForDerivation> derivations_;
};

}  // namespace flowsim::explain
