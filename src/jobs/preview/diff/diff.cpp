#include "jobs/preview/diff/diff.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/parallel.hpp"
#include "catalog/spec/load.hpp"
#include "jobs/preview/diff/pairing.hpp"
#include "jobs/preview/diff/replay_version.hpp"
#include "sim/input/spool.hpp"
#include "sim/plan/baseline/published.hpp"
#include "sim/plan/compile.hpp"
#include "sim/plan/sqlite_caveats.hpp"

namespace flowsim::diff {
namespace {

constexpr const char* kWithBaseline = "with the baseline";

bool says_the_same(const Diagnostic& a, const Diagnostic& b) {
  return a.code == b.code && a.message == b.message;
}

/// Says which version each failure came from. One that both have, as a fault of the input is, is
/// told once.
void report_failures(Replayed& before, Replayed& after, Diagnostics& found) {
  if (!before.status && !after.status &&
      says_the_same(before.status.error(), after.status.error())) {
    found.add(std::move(after.status.error())
                  .with_detail(after.ended_before_upgrade
                                   ? kWithBaseline
                                   : "with both the baseline and the catalog"));
    return;
  }
  if (!before.status) found.add(std::move(before.status.error()).with_detail(kWithBaseline));
  if (after.status) return;
  found.add(std::move(after.status.error())
                .with_detail(after.ended_before_upgrade
                                 ? "with the catalog's schema, on what came before the upgrade"
                                 : "with the catalog"));
}

/// Most notes would come twice, so those of the baseline are given only where they add something.
void report_notes(const Replayed& before, const Replayed& after, Diagnostics& found) {
  found.add(after.notes);
  for (const Diagnostic& note : before.notes.all()) {
    const auto is_repeated = [&](const Diagnostic& other) { return says_the_same(note, other); };
    if (std::ranges::any_of(after.notes.all(), is_repeated)) continue;
    found.add(Diagnostic{note}.with_detail(kWithBaseline));
  }
}

/// Gives what came of the baseline, and then of the catalog.
std::array<Replayed, 2> replay_both(const Pairing& pairing, Options options,
                                    const Callbacks& callbacks) {
  const std::uint64_t jobs = options.preview.replay.jobs;
  options.preview.replay.jobs = std::max<std::uint64_t>(jobs / 2, 1);
  std::array<Replayed, 2> both;
  const auto replay = [&](std::size_t index) {
    if (index == 0) {
      both[0] = replay_version(pairing.before, pairing, options, {});
    } else if (options.upgrade_at) {
      both[1] = replay_upgrade(pairing, options, callbacks);
    } else {
      both[1] = replay_version(pairing.after, pairing, options, callbacks);
    }
  };
  run_in_order(both.size(), jobs, replay, [](std::size_t) {});
  return both;
}

Status compare_with(const FileSource& files, const plan::Plan& plan, Options options,
                    const Callbacks& callbacks, Report& report) {
  const std::string& path = plan.catalog->root_path;
  const Limits& limits = options.preview.limits;
  const auto published = TRY(baseline::load_published(files, options.baseline, path, limits));
  if (!published.plan) {
    report.diagnostics.add(
        baseline::not_yet_published(options.baseline, path, "every key is added"));
  }
  Pairing pairing = TRY(pair_versions(published.plan.value_or(plan::Plan{}), plan, options));
  report.diagnostics.add(std::move(pairing.diagnostics));
  if (pairing.compared.empty()) return {};
  report.diagnostics.add(plan::sqlite_caveats(plan, pairing.after.scope.running, limits));

  sim::InputOptions& input = options.preview.input;
  const sim::Spool spool = TRY(sim::Spool::of(input.files, input.timeout));
  input.files = spool.files();
  report.diagnostics.add(spool.notes());

  auto [before, after] = replay_both(pairing, options, callbacks);
  if (!before.status || !after.status) {
    report_failures(before, after, report.diagnostics);
    return {};
  }
  report_notes(before, after, report.diagnostics);
  for (Comparison& one : pairing.compared) {
    one.compare(before.reduced[one.name], after.reduced[one.name]);
  }
  report.collections = std::move(pairing.compared);
  report.uncompared = std::move(pairing.uncompared);
  return {};
}

}  // namespace

bool Report::shows_no_change() const {
  const auto is_same = [](const Comparison& one) { return one.differences.empty(); };
  return !diagnostics.has_errors() && std::ranges::all_of(collections, is_same) &&
         std::ranges::all_of(uncompared, &Uncompared::is_beyond_reach);
}

Report run(const FileSource& files, const Options& options, const Callbacks& callbacks) {
  plan::Compiled compiled =
      plan::compile(files, spec::catalog_path(options.preview.source), options.preview.limits);
  Report report{std::move(compiled.diagnostics)};
  if (report.diagnostics.has_errors()) return report;
  collect(compare_with(files, compiled.plan, options, callbacks, report), report.diagnostics);
  return report;
}

}  // namespace flowsim::diff
