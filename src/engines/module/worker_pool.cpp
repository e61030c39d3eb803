#include "engines/module/worker_pool.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "engines/module/protocol.hpp"
#include "engines/module/runtime.hpp"

namespace flowsim::module {
namespace {

/// Deno never unloads an instance, and each one makes the next slower to load.
constexpr std::size_t kMostInstancesOfOneHarness = 250;
constexpr std::size_t kLongestGreeting = 1000;
/// --max-seconds is for the module. A short one must not pass a slow start off as a missing
/// runtime.
constexpr std::chrono::seconds kTimeToStart{60};

/// Waits for the harness's `H`. Gives what is wrong, or nothing.
std::string await_greeting(Worker& worker) {
  using enum Worker::Received::Kind;
  Deadline deadline{kTimeToStart};
  std::string last_printed;
  while (true) {
    const auto [kind, text] = worker.receive(deadline, kLongestGreeting);
    if (kind == Reply && text.starts_with('H')) return std::string{text.substr(1)};
    if (kind == Printed && !trim(text).empty()) last_printed = ": " + abbreviate(trim(text), 200);
    if (kind == Ended) return fmt::format("it {}{}", worker.describe_end(), last_printed);
    if (kind != Printed) return "it did not answer as expected";
  }
}

}  // namespace

Result<Harness> WorkerPool::start() const {
  const Language language = definition_.language;
  const auto lacking = [&](std::string_view why) {
    return error("unsupported-derivation", {},
                 fmt::format("{} needs {}: {}", definition_.name(),
                             language == Language::Python ? "Python with pydantic 2" : "Deno", why))
        .with_hint(installation_hint(language));
  };
  auto worker = Worker::start(harness_launch(definition_, limits_), "unsupported-derivation");
  if (!worker) return lacking(worker.error().message);
  if (const std::string wrong = await_greeting(**worker); !wrong.empty()) {
    return lacking(fmt::format("{} will not do, as {}", runtime_program(language), wrong));
  }
  (*worker)->requests() += describe_module(definition_, limits_);
  return Harness{std::move(*worker)};
}

Status WorkerPool::check_runtime() {
  std::call_once(checked_, [&] {
    auto started = start();
    if (started) {
      give_back(std::move(*started));
    } else {
      lack_ = std::move(started.error());
    }
  });
  return lack_ ? Status{*lack_} : Status{};
}

Result<Harness> WorkerPool::borrow() {
  TRY(check_runtime());
  {
    const std::lock_guard lock{mutex_};
    if (!idle_.empty()) {
      Harness harness = std::move(idle_.back());
      idle_.pop_back();
      return harness;
    }
  }
  return start();
}

void WorkerPool::give_back(Harness harness) {
  if (harness.instances_made >= kMostInstancesOfOneHarness) return;
  const std::lock_guard lock{mutex_};
  idle_.push_back(std::move(harness));
}

}  // namespace flowsim::module
