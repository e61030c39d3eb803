#pragma once

#include <map>
#include <memory>
#include <vector>

#include "jobs/test/fuzz/hints.hpp"
#include "sim/input/fixture_reader.hpp"
#include "sim/plan/plan.hpp"

namespace flowsim::testing {

/// A collection that histories write to, with all that is known of what it may hold.
struct Source {
  plan::CollectionId id = 0;
  /// Every document is valid under all of these: its own, and any that its samples suggest.
  std::vector<schema::Schema> schemas;
  /// Every document but a deletion is valid under these too, such as what the catalog assumes.
  std::vector<schema::Schema> unless_deleting;
  /// Empty if its samples show none.
  doc::Key key;
  /// What an update leaves as it was: any place that some transform shuffles on.
  std::vector<doc::Pointer> shuffled;
  bool has_unique_keys = false;
  /// Its documents say in `/_meta/op` whether they create, update or delete.
  bool is_change_log = false;
  /// How long after a document is written some read of it, or of what it led to, may fall due.
  std::vector<Duration> delays;
  Hints hints;
  /// Owns the text of the schema that was inferred from samples.
  std::shared_ptr<const void> inferred;
};

using Samples = std::map<plan::CollectionId, std::vector<doc::Document>>;

/// The documents in these files. They are checked against their schemas, as any input is.
Result<Samples> read_samples(const plan::Plan& plan, const std::vector<sim::InputFile>& files,
                             const Limits& limits);

/// The collections that these derivations read, and that none of them derives.
std::vector<plan::CollectionId> roots_of(const plan::Plan& plan,
                                         const plan::DerivationSet& running);

/// Describes the collections `ids`, for the derivations in `running`. What the plan's tests ingest
/// joins the samples. Fails if one is undefined and has none, or if its schemas cannot be met.
Result<std::vector<Source>> describe_sources(const plan::Plan& plan,
                                             const std::vector<plan::CollectionId>& ids,
                                             const plan::DerivationSet& running,
                                             const Samples& samples);

}  // namespace flowsim::testing
