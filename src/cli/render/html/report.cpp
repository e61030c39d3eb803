#include "cli/render/html/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <span>
#include <utility>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "cli/render/console.hpp"
#include "cli/render/diagnostic.hpp"
#include "cli/render/html/page.hpp"
#include "cli/render/html/run_data.hpp"
#include "cli/render/reports/formats.hpp"
#include "cli/render/reports/test_result.hpp"
#include "jobs/test/transcript.hpp"

namespace flowsim::cli {
namespace {

using testing::TestResult;

/// What a page tells, before any of it is left out.
struct Subject {
  std::string_view command;
  std::string title;
  std::string summary;
  bool has_failed = false;
  /// Errors first.
  std::vector<Diagnostic> diagnostics;
  const report::Recording* run = nullptr;
  /// Failures first.
  std::vector<const TestResult*> tests;
};

/// How much a page has of each thing. What matters least to its reader is given up first.
struct Detail {
  static constexpr std::size_t kShortestText = 256;
  static constexpr std::size_t kFewestEvents = 50;

  /// The bytes of a document, a statement or a name. A message may have a few times as many.
  std::size_t text = 8192;
  /// The events of each run. With none, the run is not drawn, and a test that passed has no steps.
  std::size_t events_if_passed = report::kMostEvents;
  std::size_t events = report::kMostEvents;
  /// The diagnostics, the tests, and the steps of each.
  std::size_t items = std::numeric_limits<std::size_t>::max();

  /// `longest_run` and `longest_list` say where it is worth starting from.
  void reduce(std::size_t longest_run, std::size_t longest_list, bool has_passes) {
    const auto fewer = [&](std::size_t count) {
      return count <= kFewestEvents ? 0 : std::max(std::min(count, longest_run) / 2, kFewestEvents);
    };
    if (text > kShortestText) {
      text /= 2;
    } else if (has_passes && events_if_passed > 0) {
      events_if_passed = fewer(events_if_passed);
    } else if (events > 0) {
      events = fewer(events);
    } else {
      // A page with no item is far under the limit.
      ASSERT(items > 0);
      items = std::min(items, longest_list) * 3 / 4;
    }
  }
};

/// Writes a subject as the `ReportData` of page/data.d.ts.
class ReportWriter {
 public:
  ReportWriter(const Detail& detail, std::size_t most_bytes) : detail_{detail}, out_{most_bytes} {}

  /// Empty if it would be too large.
  std::optional<std::string> page_of(const Subject& subject) && {
    out_.begin_object();
    text("command", subject.command);
    text("title", subject.title);
    text("summary", subject.summary);
    out_.flag("hasFailed", subject.has_failed);
    if (subject.run != nullptr) write_run(*subject.run, detail_.events);
    out_.key("diagnostics").begin_array();
    for (const Diagnostic& one : first_of(subject.diagnostics, "message")) write_diagnostic(one);
    out_.end();
    out_.key("tests").begin_array();
    for (const TestResult* test : first_of(subject.tests, "test")) {
      write_test(*test);
      if (out_.is_too_large()) return std::nullopt;
    }
    out_.end();

    if (runs_left_out_ > 0)
      omissions_.push_back("the picture of " + count_of(runs_left_out_, "run"));
    if (steps_left_out_ > 0) omissions_.push_back(count_of(steps_left_out_, "step"));
    text("omitted", join(omissions_, ", and "));
    out_.end();
    if (out_.is_too_large()) return std::nullopt;
    return std::move(out_).finish();
  }

 private:
  template <typename Item>
  std::span<const Item> first_of(const std::vector<Item>& items, std::string_view noun) {
    const std::size_t kept = std::min(items.size(), detail_.items);
    if (kept < items.size())
      omissions_.push_back("the last " + count_of(items.size() - kept, noun));
    return std::span{items}.first(kept);
  }

  void text(std::string_view name, std::string_view value, std::size_t lengths = 1) {
    out_.key(name).string(abbreviate(value, lengths * detail_.text));
  }
  void message(std::string_view name, std::string_view value) { text(name, trim(value), 8); }

  void write_run(const report::Recording& recording, std::size_t events) {
    if (events == 0) {
      ++runs_left_out_;
      return;
    }
    write_run_data(recording, events, detail_.text, out_.key("run"));
  }

  void write_diagnostic(const Diagnostic& diagnostic) {
    out_.begin_object();
    text("severity", name_of(diagnostic.severity));
    message("text", render(diagnostic));
    out_.end();
  }

  void write_test(const TestResult& test) {
    const bool has_failed = test.verdict == testing::Verdict::Failed;
    const std::size_t events = has_failed ? detail_.events : detail_.events_if_passed;
    out_.begin_object();
    text("name", test.name);
    text("verdict", status_of(test.verdict));
    text("where", test.where.file_and_line());
    std::vector<std::string> lines = test.logs;
    lines.insert(lines.begin(), full_message(test));
    message("message", join(lines, "\n"));
    out_.key("steps").begin_array();
    if (test.transcript) write_steps(*test.transcript, has_failed || events > 0);
    out_.end();
    if (test.transcript && test.transcript->run) write_run(*test.transcript->run, events);
    out_.end();
  }

  void write_steps(const testing::Transcript& transcript, bool are_wanted) {
    const std::size_t kept = are_wanted ? std::min(transcript.steps.size(), detail_.items) : 0;
    steps_left_out_ += transcript.steps.size() - kept;
    for (const testing::Transcript::Step& step : std::span{transcript.steps}.first(kept)) {
      out_.begin_object();
      text("text", step.text);
      text("where", step.where);
      if (step.length) out_.key("length").integer(step.length->count());
      out_.flag("hasFailed", step.has_failed);
      out_.flag("didNotRun", !step.has_failed && !step.has_run);
      out_.end();
    }
  }

  const Detail& detail_;
  Page out_;
  std::size_t runs_left_out_ = 0;
  std::size_t steps_left_out_ = 0;
  std::vector<std::string> omissions_;
};

std::string render_to_fit(Subject subject, std::size_t most_bytes) {
  std::erase_if(subject.diagnostics, Console::is_reminder);
  std::ranges::stable_sort(subject.diagnostics, {}, &Diagnostic::severity);

  std::size_t longest_run = subject.run != nullptr ? subject.run->events.times.size() : 0;
  std::size_t longest_list = std::max(subject.tests.size(), subject.diagnostics.size());
  for (const TestResult* test : subject.tests) {
    if (!test->transcript) continue;
    const auto& [steps, run] = *test->transcript;
    longest_list = std::max(longest_list, steps.size());
    if (run) longest_run = std::max(longest_run, run->events.times.size());
  }
  for (Detail detail;; detail.reduce(longest_run, longest_list, !subject.tests.empty())) {
    if (auto page = ReportWriter{detail, most_bytes}.page_of(subject)) return std::move(*page);
  }
}

std::string title_of(const report::Recording& recording) {
  std::vector<std::string> shown;
  for (const report::Collection& collection : recording.counts.collections) {
    if (collection.is_shown) shown.push_back(collection.name);
  }
  return shown.size() > 3 ? count_of(shown.size(), "derivation") : join(shown, ", ");
}

}  // namespace

std::string render_html(const std::optional<report::Recording>& recording,
                        const std::vector<Diagnostic>& diagnostics) {
  const bool has_failed =
      std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity) > 0;
  return render_to_fit({.command = "preview",
                        .title = recording ? title_of(*recording) : "Nothing ran",
                        .summary = has_failed ? "failed" : "finished",
                        .has_failed = has_failed,
                        .diagnostics = diagnostics,
                        .run = recording ? &*recording : nullptr},
                       kMostPageBytes);
}

std::string render_html(const testing::SuiteResult& suite, std::size_t most_bytes) {
  Subject subject{.command = "test",
                  .title = "Tests",
                  .summary = suite.tests.empty() ? "none ran" : tally_of(suite),
                  .has_failed = !suite.passed(),
                  .diagnostics = suite.diagnostics};
  if (suite.too_little_tested) subject.diagnostics.push_back(*suite.too_little_tested);
  for (const auto verdict :
       {testing::Verdict::Failed, testing::Verdict::Skipped, testing::Verdict::Passed}) {
    for (const TestResult& test : suite.tests) {
      if (test.verdict == verdict) subject.tests.push_back(&test);
    }
  }
  return render_to_fit(std::move(subject), most_bytes);
}

}  // namespace flowsim::cli
