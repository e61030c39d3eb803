#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "jobs/test/fuzz/playing.hpp"

namespace flowsim::testing {

/// Something that one history showed to be wrong.
struct Symptom {
  enum class Kind { TaskFails, DependsOnShards, DependsOnRestart, StateNeverExpires, DeleteLost };

  Kind kind;
  plan::DerivationId derivation;
  /// With the finding's code, in the words that it is reported in.
  Diagnostic diagnostic;
  /// The collection in which it shows.
  plan::CollectionId collection = 0;
  Duration drain{0};
  const ExpiringTable* table = nullptr;
  /// The document that should have been deleted.
  doc::Document undeleted;
  bool is_slow = false;

  /// It is at a statement, and not just at its derivation.
  bool has_own_line() const { return kind == Kind::TaskFails || kind == Kind::StateNeverExpires; }
  /// The same for every symptom of one cause.
  std::string identity() const;
};

/// Tells what is wrong with a history's outcome, with no expectation to go by: by its failing, by
/// what it leaves behind, or by its changing when it is run in a way that should change nothing.
class Oracles {
 public:
  /// Borrows `stage`.
  Oracles(const Stage& stage, plan::DerivationSet running);

  /// `shards` is how many the sharded run has. With `only`, runs that cannot show it are left out.
  /// `observer` hears the plain run.
  std::vector<Symptom> examine(const History& history, std::uint32_t shards,
                               std::optional<Symptom::Kind> only = std::nullopt,
                               sim::Observer* observer = nullptr) const;

 private:
  Played play_plainly(const History& history, Way& way, std::vector<Symptom>& symptoms) const;
  void check_shards(const History& history, const Way& plain_way, const Played& plain,
                    std::uint32_t shards, std::vector<Symptom>& symptoms) const;
  void check_restarts(const History& history, const Way& plain_way, const Played& plain,
                      std::vector<Symptom>& symptoms) const;
  void blame(Symptom::Kind kind, const History& history, Way way, const Played& plain,
             const Played& varied, std::vector<Symptom>& symptoms) const;
  std::optional<Symptom> compare(Symptom::Kind kind, const Way& way, const Played& plain,
                                 const Played& varied) const;
  void check_deletions(const Way& way, const Played& played, std::vector<Symptom>& symptoms) const;

  const Stage& stage_;
  const plan::Plan& plan_;
  plan::DerivationSet running_;
  std::vector<plan::DerivationId> upstream_first_;
  /// Those that shards or a restart could change at all. Skipping the rest saves most of the time.
  plan::DerivationSet keeps_state_;
  plan::DerivationSet may_forget_;
  /// Those whose collection has a reduction that deletes.
  plan::DerivationSet deletes_;
};

}  // namespace flowsim::testing
