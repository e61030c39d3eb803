#include "jobs/test/fuzz/fuzz.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <map>
#include <tuple>
#include <utility>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "catalog/spec/load.hpp"
#include "data/yaml/edit/section.hpp"
#include "jobs/preview/scope.hpp"
#include "jobs/test/coverage.hpp"
#include "jobs/test/fuzz/oracles.hpp"
#include "jobs/test/fuzz/reproduction.hpp"
#include "jobs/test/fuzz/simplify.hpp"
#include "sim/plan/allow.hpp"
#include "sim/plan/compile.hpp"
#include "sim/plan/sqlite_caveats.hpp"
#include "sim/plan/too_old.hpp"

namespace flowsim::testing {
namespace {

constexpr std::uint64_t kDefaultRuns = 1000;
constexpr std::uint64_t kDefaultRunsOfModules = 200;
constexpr std::size_t kMostShrinks = 3000;
constexpr std::size_t kMostShrinksOfModules = 400;
/// `test --chaos` tries these too, so a finding's test can show what a history did.
constexpr std::array<std::uint32_t, 3> kHistoryShards{2, 3, 4};

/// The first history that showed a symptom.
struct Sighting {
  std::uint64_t number;
  History history;
  Symptom symptom;
};

/// What one history showed.
struct Examined {
  Result<History> history = History{};
  std::vector<Symptom> symptoms;
  Coverage covered;
};

std::uint32_t shards_of(std::uint64_t number) {
  return kHistoryShards[number % kHistoryShards.size()];
}

class Search {
 public:
  Search(const Stage& stage, const plan::DerivationSet& running, const std::vector<Source>& sources,
         const FuzzOptions& options)
      : stage_{stage},
        plan_{stage.plan},
        running_{running},
        sources_{sources},
        options_{options},
        oracles_{stage, running} {
    for (const Source& source : sources) written_.push_back(source.id);
    for (plan::DerivationId id = 0; id < running.size(); ++id) {
      runs_modules_ = runs_modules_ || (running[id] && plan_.derivations[id].module != nullptr);
    }
  }

  Status run(FuzzResult& result) {
    TRY(try_histories(result));
    std::vector<const Sighting*> wanted;
    for (const auto& [identity, sighting] : sightings_) {
      if (!is_allowed(sighting.symptom.diagnostic)) wanted.push_back(&sighting);
    }
    map_in_order(
        wanted.size(), options_.jobs, [&](std::size_t index) { return shrunk(*wanted[index]); },
        [&](Finding finding) { result.findings.push_back(std::move(finding)); });
    const auto place = [](const Finding& finding) {
      const Location& where = finding.diagnostic.where;
      return std::tuple{where.file->path(), where.offset, finding.diagnostic.code};
    };
    std::stable_sort(result.findings.begin(), result.findings.end(),
                     [&](const Finding& a, const Finding& b) { return place(a) < place(b); });
    note_unreached(result.diagnostics);
    return {};
  }

 private:
  Status try_histories(FuzzResult& result) {
    const std::uint64_t by_default = runs_modules_ ? kDefaultRunsOfModules : kDefaultRuns;
    const std::uint64_t runs = options_.runs > 0 ? options_.runs : by_default;
    constexpr std::uint64_t kBatch = 1000;
    Status failure;
    // Set at the first history, in their order, that is worth no more after it.
    std::atomic<bool> has_ended{false};
    for (std::uint64_t first = 0; first < runs && !has_ended; first += kBatch) {
      const auto examine = [&](std::size_t index) {
        return has_ended ? Examined{} : examine_history(first + index);
      };
      map_in_order(std::min(kBatch, runs - first), options_.jobs, examine, [&](Examined examined) {
        if (has_ended) return;
        if (examined.history) {
          has_ended = !record(result.histories++, examined);
        } else {
          failure = std::move(examined.history).failure();
          has_ended = true;
        }
        if (options_.on_progress) options_.on_progress(result.histories, runs);
      });
    }
    if (failure && result.histories < runs) {
      result.diagnostics.add(
          note("fuzz-cut-short", {},
               fmt::format(
                   "stopped after {} of {} histories, since a failure took so long to happen",
                   result.histories, runs))
              .with_hint("mend that, and fuzz again"));
    }
    return failure;
  }

  Examined examine_history(std::uint64_t number) const {
    Examined examined;
    HistoryMaker maker{sources_, options_.seed, number};
    if (Status made = maker.extend(written_, 0, *examined.history); !made)
      return {std::move(made).failure()};
    examined.symptoms =
        oracles_.examine(*examined.history, shards_of(number), std::nullopt, &examined.covered);
    return examined;
  }

  /// False if the search should end.
  bool record(std::uint64_t number, Examined& examined) {
    covered_.merge(examined.covered);
    bool is_slow = false;
    for (Symptom& symptom : examined.symptoms) {
      is_slow = is_slow || symptom.is_slow;
      std::string identity = symptom.identity();
      // A short history is much quicker to shrink than one of the long ones.
      const auto known = sightings_.find(identity);
      if (known != sightings_.end() && known->second.history.size() <= examined.history->size())
        continue;
      sightings_.insert_or_assign(std::move(identity),
                                  Sighting{number, *examined.history, std::move(symptom)});
    }
    return !is_slow;
  }

  bool is_allowed(Diagnostic finding) const {
    // Only what is not an error can be silenced, and a finding is one that can.
    finding.severity = Severity::Warning;
    std::vector<Diagnostic> kept{std::move(finding)};
    plan::drop_allowed(kept, options_.allowed, *plan_.catalog);
    return kept.empty();
  }

  Finding shrunk(const Sighting& sighting) const {
    Symptom symptom = sighting.symptom;
    const std::string identity = symptom.identity();
    const auto shows_it = [&](const History& candidate) {
      for (Symptom& one : oracles_.examine(candidate, shards_of(sighting.number), symptom.kind)) {
        if (one.identity() != identity) continue;
        symptom = std::move(one);
        return true;
      }
      return false;
    };
    HistoryMaker rules{sources_, options_.seed, sighting.number};
    const std::size_t budget = runs_modules_ ? kMostShrinksOfModules : kMostShrinks;
    const History least = simplify(sighting.history, rules, symptom.is_slow ? 0 : budget, shows_it);
    return {symptom.diagnostic, name_of_reproduction(plan_, symptom),
            spell_reproduction(stage_, symptom, least)};
  }

  void note_unreached(Diagnostics& notes) const {
    const std::vector<Location> missed = covered_.missed(plan_, running_);
    if (missed.empty()) return;
    Diagnostic unreached =
        note("never-reached", {},
             fmt::format("no history gave an effect to {}", count_of(missed.size(), "statement")))
            .with_hint(
                "give samples that reach them, with --fixture or --input, or in the schema's "
                "`examples`");
    for (const Location& where : missed) unreached.details.push_back(where.file_and_line());
    notes.add(std::move(unreached));
  }

  const Stage& stage_;
  const plan::Plan& plan_;
  const plan::DerivationSet& running_;
  const std::vector<Source>& sources_;
  const FuzzOptions& options_;
  Oracles oracles_;
  std::vector<plan::CollectionId> written_;
  bool runs_modules_ = false;
  std::map<std::string, Sighting> sightings_;
  Coverage covered_;
};

/// A derivation that cannot run is not fuzzed, and its collection is a source like any other.
Result<plan::DerivationSet> choose_running(const plan::Plan& plan, const std::string& name,
                                           Diagnostics& notes) {
  if (name.empty()) TRY(plan::check_none_too_old(plan));
  const preview::Scope scope =
      TRY(name.empty() ? preview::Scope::of_all(plan) : preview::Scope::of_one(plan, name));
  for (const plan::DerivationId id : scope.unrunnable) {
    const plan::Derivation& derivation = plan.derivations[id];
    Diagnostic why = derivation.cannot_run(derivation.spec->kind.where);
    // One that only this machine cannot run must not pass for one that was fuzzed.
    if (derivation.program) return why;
    notes.add(
        note("derivation-not-run", why.where, fmt::format("{} was not fuzzed", derivation.name))
            .with_detail(why.message));
  }
  return scope.running;
}

Status save_tests(const FileSource& files, const plan::Plan& plan, FuzzResult& result) {
  std::string entries;
  std::size_t count = 0;
  for (const Finding& finding : result.findings) {
    const auto is_it = [&](const spec::Test& test) { return test.name.value == finding.name; };
    if (std::any_of(plan.catalog->tests.begin(), plan.catalog->tests.end(), is_it)) continue;
    entries += finding.test;
    ++count;
  }
  if (count == 0) return {};
  const std::string& path = result.side_file;
  std::string bytes = edit::spell_section("tests", entries);
  if (files.exists(path)) {
    const yaml::Node& root = *TRY(plan.catalog->library->tree(path, {}, yaml::MergeKeys::Apply));
    bytes = TRY(edit::spliced_bytes(files, *root.file,
                                    {TRY(edit::extend_section(root, "tests", entries))}));
  }
  TRY(replace_file(path, bytes));
  result.saved = count;
  return {};
}

Status search(const FileSource& files, const plan::Plan& plan, const FuzzOptions& options,
              FuzzResult& result) {
  const plan::DerivationSet running = TRY(choose_running(plan, options.name, result.diagnostics));
  result.diagnostics.add(plan::sqlite_caveats(plan, running, options.limits));
  const std::vector<plan::CollectionId> roots = roots_of(plan, running);
  if (roots.empty()) {
    return error("nothing-to-fuzz", {}, "no derivation reads a collection that is not derived")
        .with_hint("enable a transform that reads a source");
  }
  const Samples samples = TRY(read_samples(plan, options.samples, options.limits));
  const std::vector<Source> sources = TRY(describe_sources(plan, roots, running, samples));
  const Stage stage = TRY(Stage::of(plan, running, options.seed, options.limits));
  TRY(Search{stage, running, sources, options}.run(result));
  return options.save ? save_tests(files, plan, result) : Status{};
}

}  // namespace

std::span<const std::string_view> finding_codes() {
  static constexpr auto kCodes =
      std::to_array<std::string_view>({"delete-lost", "depends-on-restart", "depends-on-shards",
                                       "state-never-expires", "task-fails"});
  return kCodes;
}

FuzzResult fuzz(const FileSource& files, const FuzzOptions& options) {
  const plan::Compiled compiled = plan::compile(files, options.catalog, options.limits);
  FuzzResult result{.diagnostics = compiled.diagnostics,
                    .side_file = spec::side_file_path(options.catalog)};
  if (!compiled.diagnostics.has_errors())
    collect(search(files, compiled.plan, options, result), result.diagnostics);
  return result;
}

}  // namespace flowsim::testing
