#include "jobs/preview/self_read_watch.hpp"

namespace flowsim::preview {

Status SelfReadWatch::on(const sim::Committed& commit) {
  if (commit.outside_reads < 2 || self_read_) return {};
  const plan::Derivation& derivation = plan_.derivations[commit.derivation];
  for (const plan::Transform& transform : derivation.transforms) {
    if (transform.source == derivation.collection) self_read_ = &transform;
  }
  return {};
}

void SelfReadWatch::report(Diagnostics& notes) const {
  if (!self_read_) return;
  notes.add(note("batched-self-read", self_read_->spec->where,
                 "several inputs shared a transaction, and this self-read ran only after it")
                .with_hint("pass --commit-every 1 to let each input see the effects of the last"));
}

}  // namespace flowsim::preview
