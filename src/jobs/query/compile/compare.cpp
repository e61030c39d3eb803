#include "jobs/query/compile/compare.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "data/doc/agreement.hpp"
#include "data/doc/builder.hpp"
#include "engines/stream/streaming/program.hpp"
#include "jobs/query/compile/causes.hpp"
#include "jobs/query/inputs.hpp"
#include "jobs/test/journal.hpp"

namespace flowsim::query::compile {
namespace {

/// The query, made to give what the collection should hold: each window once, and with the parts of
/// the collection's key that it does not select.
std::shared_ptr<const stream::Select> as_oracle(const Draft& draft) {
  auto oracle = std::make_shared<stream::Select>(*draft.select);
  stream::Core& core = oracle->cores.front();
  core.window->spec.on_update = false;
  core.window->spec.on_close = true;
  for (const stream::ResultColumn& column : draft.lowered.added_columns) {
    core.columns.push_back(column);
    oracle->results.columns.push_back({column.name, column.value.type});
  }
  return oracle;
}

/// The draft's plan, with the query added as one more reader of the source.
struct BothPlanned {
  plan::Plan plan;
  plan::DerivationId query = 0;
  plan::DerivationSet running;
  QueryInputs inputs;
};

Result<BothPlanned> plan_both(const Draft& draft) {
  BothPlanned both{draft.plan, draft.plan.derivations.size()};
  const plan::Derivation& compiled = draft.plan.derivations[draft.derivation];
  const plan::CollectionId source = compiled.transforms.front().source;
  const stream::Source& read = draft.select->core().from.front();
  const Location read_at = draft.script->locate(*read.written);
  const auto upstream = draft.plan.derivation_of(source);
  if (upstream && !draft.plan.derivations[*upstream].program)
    return draft.plan.derivations[*upstream].cannot_run(read_at);

  both.running = draft.plan.upstream_of(compiled.collection);
  both.inputs.streams[read.name] = {source, read_at};
  both.inputs.unread = both.plan.add_unlisted_collection(kUnreadCollections);
  both.inputs.add_catalog_sources(both.plan, both.running);

  const std::string name = "the query";
  auto program = TRY(stream::SelectProgram::compile(draft.script, as_oracle(draft)));
  both.plan.derivations.push_back({.name = name,
                                   .collection = both.plan.add_unlisted_collection(name),
                                   .transforms = {{.name = read.name, .source = source}},
                                   .program = std::move(program)});
  both.running.push_back(true);
  return both;
}

/// In key order, and without their nulls, which the totals form leaves out.
Result<std::vector<doc::Document>> rows_of(const testing::Journal& journal, plan::CollectionId id,
                                           const doc::Key& key) {
  const testing::Contents contents = TRY(journal.contents(id));
  std::vector<doc::Document> rows;
  doc::Builder row;
  for (const testing::Stamped& one : contents.live) {
    row.clear();
    row.begin_object();
    for (const auto [name, value] : one.document.root().members()) {
      if (!value.is_null()) row.key(name).value(value);
    }
    row.end();
    rows.push_back(row.finish());
  }
  std::ranges::stable_sort(rows, [&](const doc::Document& a, const doc::Document& b) {
    return doc::compare_keys(key, a.root(), b.root()) < 0;
  });
  return rows;
}

}  // namespace

Result<std::optional<std::size_t>> compare(const Draft& draft, const Options& options,
                                           const sim::PlayerCallbacks& callbacks,
                                           Diagnostics& diagnostics) {
  const BothPlanned both = TRY(plan_both(draft));
  const plan::Derivation& compiled = both.plan.derivations[draft.derivation];
  const plan::CollectionId of_query = both.plan.derivations[both.query].collection;
  testing::Journal journal{both.plan};
  journal.follow(of_query);
  journal.follow(compiled.collection);
  CauseWatch causes{draft, both.query};

  const auto input = TRY(sim::open_input(both.plan, options.input, options.limits,
                                         both.inputs.router(options.ignore_unknown)));
  sim::Simulation simulation{both.plan,
                             {.running = both.running,
                              .shards = static_cast<std::uint32_t>(options.shards),
                              .only_sharded = draft.derivation,
                              .seed = options.seed,
                              .limits = options.limits,
                              .observers = {&journal, &causes}}};
  const sim::ReplayResult replayed = TRY(
      sim::replay(simulation, *input, {.clock = options.clock, .jobs = options.jobs}, callbacks));
  TRY(simulation.drain(both.running));
  diagnostics.add(replayed.notes);
  both.inputs.report_unfed(simulation, diagnostics);
  if (!simulation.has_published(compiled.transforms.front().source)) return std::nullopt;

  const doc::Key& key = both.plan.collections[compiled.collection].key;
  const auto wanted = TRY(rows_of(journal, of_query, key));
  const auto given = TRY(rows_of(journal, compiled.collection, key));
  const auto difference = doc::first_difference(wanted, given, key);
  if (!difference) return wanted.size();

  Diagnostic found =
      warning("compile-differs", draft.script->locate(*draft.select->core().window->written),
              fmt::format("on this input, the query and {} differ, first under the key {}",
                          options.name, difference->key(key)))
          .with_detail("the query: " + testing::describe_side(difference->first))
          .with_detail("the derivation: " + testing::describe_side(difference->second));
  causes.explain(found);
  diagnostics.add(std::move(found));
  return std::nullopt;
}

}  // namespace flowsim::query::compile
