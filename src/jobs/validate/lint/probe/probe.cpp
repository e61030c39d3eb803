#include "jobs/validate/lint/probe/probe.hpp"

#include <algorithm>
#include <cstdint>
#include <set>
#include <utility>

namespace flowsim::lint {
namespace {

/// A rule makes many runs, so a lambda that never ends must be given up on soon.
constexpr std::uint64_t kMostProbeSteps = 200'000;

}  // namespace

Probe::Probe(const DerivationFacts& facts, std::string image)
    : facts_{&facts}, image_{std::move(image)} {
  std::set<const collection::Collection*> seen{facts.collection};
  for (const TransformFacts& transform : facts.transforms) {
    if (seen.insert(transform.source).second) rows_.emplace_back(facts, *transform.source);
  }
}

Result<Probe> Probe::open(const DerivationFacts& facts) {
  return Probe{facts, TRY(facts.database->save())};
}

std::size_t Probe::variant_count() const {
  std::size_t count = 1;
  for (const InventedRow& row : rows_) count = std::max(count, row.variant_count());
  return count;
}

Status Probe::reset() {
  has_failed_ = false;
  if (database_ && facts_->written.empty()) return {};
  database_ = TRY(sql::Database::open(
      {.max_steps = std::min(facts_->limits.steps, kMostProbeSteps), .image = image_}));
  return {};
}

Status Probe::run(const StatementFacts& statement, const engine::Message& message,
                  std::vector<Published>& published) {
  const sqlite::Statement& compiled = *statement.compiled;
  std::vector<sqlite::ParameterScratch> scratch(compiled.parameters.size());
  sql::Statement prepared = TRY(database_->prepare(compiled.text));
  TRY(sqlite::bind_parameters(compiled.parameters, message, prepared, scratch));
  while (TRY(prepared.step())) {
    const doc::Value document =
        TRY(compiled.column_is_document ? packer_.pack_column(prepared, 0)
                                        : packer_.pack_row(prepared, compiled.properties));
    published.push_back({&statement, doc::Document{document}});
  }
  return {};
}

std::vector<Published> Probe::read(const collection::Collection& source,
                                   const doc::Document& document) {
  ASSERT(database_ != nullptr);
  const engine::Message message{.document = document};
  std::vector<Published> published;
  for (const bool is_late : {false, true}) {
    for (const TransformFacts& transform : facts_->transforms) {
      if (transform.source != &source || transform.is_delayed() != is_late ||
          !transform.compiled->selector.selects(document.root())) {
        continue;
      }
      database_->start_work(message.published);
      for (const StatementFacts& statement : transform.statements) {
        has_failed_ = has_failed_ || !run(statement, message, published);
      }
    }
  }
  return published;
}

void Probe::create_others(const collection::Collection& source, Variant variant) {
  for (const InventedRow& row : rows_) {
    if (&row.source() != &source) read(row.source(), row.creation(variant));
  }
}

bool Probe::has_rows(const std::string& table) {
  const sql::Database::Unlimited unlimited{*database_};
  auto query = database_->prepare_own("SELECT 1 FROM " + sql::quote_name(table));
  if (!query) return false;
  const auto has_row = query->step();
  return has_row && *has_row;
}

}  // namespace flowsim::lint
