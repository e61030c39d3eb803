#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

/// The rules of docs/clock.md, done the slow and obvious way. It shares no code with
/// src/sim/scheduler.
namespace flowsim::test::model {

constexpr std::int64_t kMicrosPerSecond = 1'000'000;
/// A document that has come this far is read, and nothing is published for it.
constexpr int kLastHop = 3;

/// Publishes what it reads, one hop further, on the other side, with its own name added to the id.
struct Transform {
  std::string name;
  std::string source;
  int delay = 0;
  int priority = 0;
  std::optional<int> only_side;
};

/// The transforms of each derivation, by its name.
using Catalog = std::map<std::string, std::vector<Transform>>;

struct Document {
  std::string id;
  int side = 0;
  int hop = 0;
  /// The line of input that it descends from.
  std::uint64_t line = 0;
};

/// A line for each read and each commit. Times are in microseconds.
using Log = std::vector<std::string>;

inline std::string read_line(const std::string& transform, std::string_view id, std::int64_t stamp,
                             std::int64_t now) {
  return fmt::format("{} reads {} of {} at {}", transform, id, stamp, now);
}

inline std::string output_words(std::string_view id, std::uint64_t line) {
  return fmt::format(" {} (from line {})", id, line);
}

class Scheduler {
 public:
  explicit Scheduler(Catalog catalog) : catalog_{std::move(catalog)} {}

  void publish(const std::string& collection, const Document& document) {
    std::int64_t& stamp = stamps_.try_emplace(collection, -1).first->second;
    stamp = std::max(stamp + 1, second_ * kMicrosPerSecond);
    ++published_;
    for (const auto& [name, transforms] : catalog_) {
      for (const Transform& transform : transforms) {
        if (transform.source != collection) continue;
        if (transform.only_side && transform.only_side != document.side) continue;
        pending_.push_back(
            {name, &transform, document, stamp, second_ + transform.delay, published_});
      }
    }
  }

  void commit() {
    for (auto round = take_due(); !round.empty(); round = take_due()) {
      for (auto& [name, reads] : round) run_transaction(name, reads);
    }
  }

  void advance(int seconds) {
    commit();
    for (int tick = 0; tick < seconds; ++tick) {
      ++second_;
      commit();
    }
  }

  void drain() {
    commit();
    while (!pending_.empty()) advance(1);
  }

  const Log& log() const { return log_; }
  std::size_t pending() const { return pending_.size(); }
  std::int64_t now() const { return second_ * kMicrosPerSecond; }

 private:
  struct Read {
    std::string derivation;
    const Transform* transform;
    Document document;
    std::int64_t stamp;
    std::int64_t due;
    int publication;
  };

  std::map<std::string, std::vector<Read>> take_due() {
    std::map<std::string, std::vector<Read>> due;
    for (const Read& read : pending_) {
      if (read.due == second_) due[read.derivation].push_back(read);
    }
    std::erase_if(pending_, [&](const Read& read) { return read.due == second_; });
    return due;
  }

  void run_transaction(const std::string& name, std::vector<Read>& reads) {
    const auto rank = [](const Read& read) {
      return std::tuple{-read.transform->priority, read.publication, read.transform};
    };
    std::sort(reads.begin(), reads.end(),
              [&](const Read& a, const Read& b) { return rank(a) < rank(b); });
    std::map<std::string, Document> output;
    for (const Read& read : reads) {
      const auto& [id, side, hop, line] = read.document;
      log_.push_back(read_line(read.transform->name, id, read.stamp, now()));
      const Document next{id + "." + read.transform->name, 1 - side, hop + 1, line};
      if (hop < kLastHop) output[next.id] = next;
    }
    log_.push_back(name + " commits");
    for (const auto& [id, document] : output) {
      log_.back() += output_words(id, document.line);
      publish(name, document);
    }
  }

  Catalog catalog_;
  std::int64_t second_ = 0;
  int published_ = 0;
  std::map<std::string, std::int64_t> stamps_;
  std::vector<Read> pending_;
  Log log_;
};

}  // namespace flowsim::test::model
