#include "jobs/test/shard_diagnosis.hpp"

#include <fmt/core.h>

#include <tuple>

#include "data/doc/agreement.hpp"
#include "data/doc/json_writer.hpp"
#include "data/doc/order.hpp"

namespace flowsim::testing {

Status ShardDiagnosis::on(const sim::Read& read) {
  if (!scope_[read.reading.derivation]) return {};
  const doc::Document fields = doc::without_meta(read.reading.message.document.root());
  readings_.push_back({read.reading.derivation, read.reading.transform, read.reading.shard,
                       read.reading.message.origin.describe(), fields,
                       doc::to_brief_json(fields.root()), read.rows_changed(),
                       read.documents_emitted});
  return {};
}

Status ShardDiagnosis::on(const sim::Committed& commit) {
  for (const schema::Combined& output : commit.documents) {
    published_[{commit.derivation, output.provenance.origin.describe()}] +=
        doc::hash(output.document.root());
  }
  return {};
}

const std::string& ShardDiagnosis::transform_of(const Reading& reading) const {
  return plan_.derivations[reading.derivation].transforms[reading.transform].name;
}

const ShardDiagnosis::Reading* ShardDiagnosis::writer_elsewhere(const Reading& reading) const {
  const Reading* likeliest = nullptr;
  std::size_t most_shared = 0;
  for (const Reading* earlier = readings_.data(); earlier != &reading; ++earlier) {
    if (earlier->derivation != reading.derivation || earlier->shard == reading.shard ||
        earlier->rows_changed == 0)
      continue;
    // The more fields two documents share, the likelier that they are about the same rows.
    std::size_t shared = 0;
    for (const auto [name, value] : reading.fields.root().members()) {
      if (doc::equal(value, earlier->fields.root().find(name))) ++shared;
    }
    if (shared < most_shared) continue;
    likeliest = earlier;
    most_shared = shared;
  }
  return likeliest;
}

std::string ShardDiagnosis::explain(const ShardDiagnosis& on_one_shard) const {
  // The same read in the two runs has the same transform, origin and document.
  const auto identity = [](const Reading& r) {
    return std::tuple{r.derivation, r.transform, r.origin, r.document};
  };
  std::map<decltype(identity(Reading{})), const Reading*> unsharded;
  for (const Reading& plain : on_one_shard.readings_) unsharded.emplace(identity(plain), &plain);
  const auto published = [](const ShardDiagnosis& run, const Reading& r) {
    const auto found = run.published_.find({r.derivation, r.origin});
    return found == run.published_.end() ? 0 : found->second;
  };

  for (const Reading& reading : readings_) {
    const auto twin = unsharded.find(identity(reading));
    if (twin == unsharded.end()) continue;
    const bool missed_rows = reading.rows_changed < twin->second->rows_changed;
    const bool differs = missed_rows ||
                         reading.documents_emitted != twin->second->documents_emitted ||
                         (reading.documents_emitted > 0 &&
                          published(*this, reading) != published(on_one_shard, reading));
    const Reading* writer = differs ? writer_elsewhere(reading) : nullptr;
    if (!writer) continue;
    if (missed_rows && writer->document == reading.document) {
      return fmt::format(
          "the document {} from {} was added on shard {} by {}, and {} looked for it on shard {}",
          reading.document, reading.origin, writer->shard, transform_of(*writer),
          transform_of(reading), reading.shard);
    }
    return fmt::format(
        "{} read {} from {} on shard {}, which lacks the rows that {} wrote for {} on shard {}",
        transform_of(reading), reading.document, reading.origin, reading.shard,
        transform_of(*writer), writer->document, writer->shard);
  }
  return "each shard has its own state, and combines and publishes its own output";
}

}  // namespace flowsim::testing
