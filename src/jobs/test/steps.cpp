#include "jobs/test/steps.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "data/doc/stamp.hpp"
#include "data/sql/tables.hpp"
#include "data/sql/tokenizer.hpp"

namespace flowsim::testing {
namespace {

constexpr std::size_t kMostDiffLines = 60;

/// Combines as `mode` does, or not at all in a collection that has no key.
class Batch {
 public:
  Batch(const collection::Collection& collection, schema::Combiner::Mode mode) {
    if (!collection.is_defined()) return;
    if (mode == schema::Combiner::Mode::Full) {
      combiner_.emplace(*collection.read_schema, collection.key, mode);
    } else {
      combiner_.emplace(*collection.write_schema, collection.key, mode, "");
    }
  }

  Status add(const doc::Document& document, const schema::Provenance& provenance) {
    if (!combiner_) {
      documents_.push_back({document, provenance});
      return {};
    }
    Status added = combiner_->add(document, provenance);
    if (added) return added;
    return std::move(added.error())
        .with_detail("the document comes from " + provenance.origin.describe());
  }

  Result<std::vector<schema::Combined>> finish() && {
    if (combiner_) TRY(combiner_->drain(documents_));
    return std::move(documents_);
  }

 private:
  std::optional<schema::Combiner> combiner_;
  std::vector<schema::Combined> documents_;
};

bool orders_its_rows(const sql::StatementText& query) {
  const auto tokens = sql::tokenize(query.text());
  return std::any_of(tokens.begin(), tokens.end(),
                     [](const auto& token) { return token.is("ORDER"); });
}

/// Moves each row that is expected to the place where it is expected.
void align_rows(const Differ& differ, std::span<const doc::Document> expected,
                std::vector<doc::Document>& actual) {
  auto next = actual.begin();
  for (const doc::Document& row : expected) {
    const auto match = std::find_if(next, actual.end(), [&](const doc::Document& candidate) {
      return differ.matches(row.root(), candidate.root());
    });
    if (match == actual.end()) return;
    std::rotate(next++, match, match + 1);
  }
}

}  // namespace

StepRunner::StepRunner(const plan::Plan& plan, const plan::Test& test, const RunOptions& options)
    : plan_{plan},
      test_{test},
      differ_{options.choices ? Differ::kChaosTolerance : Differ::kEpsilon},
      simulation_{plan, simulation_options(options)} {
  for (const plan::Step& step : test.steps) {
    if (std::holds_alternative<spec::Verify>(step.spec->action)) written_[step.collection];
  }
}

sim::Options StepRunner::simulation_options(const RunOptions& options) {
  sim::Options simulated{.running = plan::DerivationSet(plan_.derivations.size(), true),
                         .shards = options.shards,
                         .seed = options.seed,
                         .shards_share_random = options.shards_share_random,
                         .limits = options.limits,
                         .order = sim::ReadOrder::Test,
                         .uses_redact_salt = false,
                         .late_rows_fail = !test_.is_timed,
                         .observers = options.observers,
                         .choices = options.choices};
  simulated.observers.push_back(this);
  return simulated;
}

Status StepRunner::run(const plan::Step& step) {
  const auto& action = step.spec->action;
  if (std::holds_alternative<spec::Ingest>(action)) return ingest(step);
  if (const auto* advance = std::get_if<spec::Advance>(&action))
    return simulation_.advance(advance->by);
  if (const auto* at = std::get_if<spec::At>(&action)) return simulation_.move_to(at->instant);
  return std::holds_alternative<spec::SeedState>(action) ? seed_state(step) : verify(step);
}

Status StepRunner::finish() {
  return test_.is_timed ? Status{} : simulation_.drain(simulation_.options().running);
}

Status StepRunner::on(const sim::Committed& commit) {
  return log(plan_.derivations[commit.derivation].collection, commit.documents);
}

Status StepRunner::log(plan::CollectionId id, std::span<const schema::Combined> documents) {
  const auto verified = written_.find(id);
  if (verified == written_.end()) return {};
  for (const schema::Combined& written : documents) {
    TRY(memory_.charge(sizeof written + written.document.footprint()));
    verified->second.push_back(written);
  }
  return {};
}

Status StepRunner::ingest(const plan::Step& step) {
  Batch batch{plan_.collections[step.collection], schema::Combiner::Mode::Partial};
  for (std::size_t i = 0; i < step.documents.size(); ++i) {
    TRY(batch.add(step.documents[i],
                  {Origin::of(step.where(), step.documents.size() > 1 ? i + 1 : 0)}));
  }
  auto documents = TRY(std::move(batch).finish());
  TRY(log(step.collection, documents));
  // Flow's runner checks them as they were written, so a schema need not allow for `_meta`.
  doc::Builder builder;
  for (schema::Combined& written : documents) {
    TRY(doc::add_uuid_placeholder(written.document.root(), builder));
    written.document = builder.finish();
  }
  TRY(simulation_.publish(step.collection, documents));
  return simulation_.settle();
}

Result<std::vector<sql::Database*>> StepRunner::state_of(const plan::Step& step) {
  auto shards = TRY(simulation_.state_of(*plan_.derivation_of(step.collection)));
  if (!shards.empty()) return shards;
  return error("no-state", step.where(),
               fmt::format("{} keeps no tables", plan_.collections[step.collection].name))
      .with_hint("only a SQLite derivation has state that a step can reach");
}

Status StepRunner::seed_state(const plan::Step& step) {
  TRY(state_of(step));
  const doc::Value key = step.documents.empty() ? doc::Value{} : step.documents.front().root();
  return simulation_.seed_state(*plan_.derivation_of(step.collection), step.sql, key);
}

Result<std::vector<doc::Document>> StepRunner::observe(const plan::Step& step) {
  const bool of_state = std::holds_alternative<spec::VerifyState>(step.spec->action);
  return of_state ? state_rows(step) : reduced_documents(step);
}

Result<std::vector<doc::Document>> StepRunner::reduced_documents(const plan::Step& step) {
  if (!test_.is_timed) TRY(simulation_.drain(plan_.upstream_of(step.collection)));
  Batch batch{plan_.collections[step.collection], schema::Combiner::Mode::Full};
  for (const schema::Combined& written : written_[step.collection]) {
    if (!step.selector.selects(written.document.root())) continue;
    TRY(batch.add(written.document, written.provenance));
  }
  std::vector<doc::Document> documents;
  for (auto& reduced : TRY(std::move(batch).finish()))
    documents.push_back(std::move(reduced.document));
  return documents;
}

Result<std::vector<doc::Document>> StepRunner::state_rows(const plan::Step& step) {
  const auto shards = TRY(state_of(step));
  const sim::Options& options = simulation_.options();
  std::unique_ptr<sql::Database> united;
  if (shards.size() > 1) united = TRY(sql::unite(shards, {options.limits.steps}));
  const sql::StatementText& query = step.sql.front();
  auto rows = TRY(sql::query_rows(united ? *united : *shards[0], query, simulation_.clock().now()));
  // Rows that the query does not order have no one right order once shards or chaos are in play.
  if ((united || options.choices) && !orders_its_rows(query))
    align_rows(differ_, step.documents, rows);
  return rows;
}

Status StepRunner::verify(const plan::Step& step) {
  const auto actual = TRY(observe(step));
  const collection::Collection& collection = plan_.collections[step.collection];
  const bool of_state = std::holds_alternative<spec::VerifyState>(step.spec->action);
  auto lines = differ_.compare(step.documents, actual, of_state ? doc::Key{} : collection.key,
                               of_state ? "row" : "document");
  if (lines.empty()) return {};
  if (lines.size() > kMostDiffLines) {
    lines[kMostDiffLines - 1] = fmt::format("and {} more lines", lines.size() - kMostDiffLines + 1);
    lines.resize(kMostDiffLines);
  }
  Diagnostic mismatch =
      error("mismatch", step.where(),
            fmt::format("the {} of {} {} not as expected", of_state ? "state" : "documents",
                        collection.name, of_state ? "is" : "are"));
  mismatch.details = std::move(lines);
  return mismatch;
}

}  // namespace flowsim::testing
