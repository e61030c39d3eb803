#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.hpp"

namespace flowsim {

constexpr std::size_t kMaxNesting = 128;
constexpr std::size_t kMaxSpecBytes = std::size_t{16} << 20;
constexpr std::size_t kMaxYamlNodes = 2'000'000;

/// The limits that have a flag.
struct Limits {
  std::uint64_t document_bytes = std::uint64_t{64} << 20;
  std::uint64_t steps = 100'000'000;
  std::uint64_t depth = 10'000;
  std::uint64_t memory_bytes = std::uint64_t{4} << 30;
  /// By the wall clock, for a module to load or to finish one transaction.
  std::uint64_t module_seconds = 30;
  bool modules_reach_network = false;
};

/// Reads sizes such as `512MiB`, `2GB` and `4096`.
std::optional<std::uint64_t> parse_size(std::string_view text);
std::string format_size(std::uint64_t bytes);

/// Counts memory against `--max-memory`. Each thread has a meter, so what one simulation may use
/// does not depend on what runs beside it. A shard has a meter of its own, and binds it while it
/// runs: allocations deep inside SQLite then reach the right count, with nothing passed down.
class MemoryMeter {
 public:
  /// Makes a meter the thread's while it lives. The meter that it replaces sets the limit, and
  /// goes on counting the whole.
  class Binding {
   public:
    explicit Binding(MemoryMeter& meter)
        : meter_{meter}, outer_{of_this_thread()}, used_before_{meter.used_} {
      ASSERT(&meter != &outer_);
      meter.limit_ = outer_.limit_;
      meter.used_elsewhere_ = outer_.used_elsewhere_ + outer_.used_ - meter.used_;
      bound() = &meter;
    }
    Binding(const Binding&) = delete;
    Binding& operator=(const Binding&) = delete;
    ~Binding() {
      outer_.used_ += meter_.used_ - used_before_;
      bound() = &outer_;
    }

   private:
    MemoryMeter& meter_;
    MemoryMeter& outer_;
    std::int64_t used_before_;
  };

  class StandIn;

  static MemoryMeter& of_this_thread() {
    static thread_local MemoryMeter whole_thread;
    return bound() ? *bound() : whole_thread;
  }

  void set_limit(std::uint64_t bytes) { limit_ = static_cast<std::int64_t>(bytes); }
  void add(std::int64_t bytes) { used_ += bytes; }
  std::int64_t used() const { return used_; }
  std::int64_t used_in_all() const { return used_elsewhere_ + used_; }
  bool has_room_for(std::int64_t bytes) const { return used_in_all() + bytes <= limit_; }
  /// The error to report once there is no room.
  Diagnostic exhausted(Location where) const;

 private:
  static MemoryMeter*& bound() {
    static thread_local MemoryMeter* meter = nullptr;
    return meter;
  }

  std::int64_t used_ = 0;
  /// While it is bound: what the rest of the thread holds.
  std::int64_t used_elsewhere_ = 0;
  std::int64_t limit_ = static_cast<std::int64_t>(Limits{}.memory_bytes);
};

/// While it lives, takes the place of the thread's meter, which sees nothing of what happens. Work
/// for a simulation on another thread so counts against a copy of that simulation's total.
class MemoryMeter::StandIn {
 public:
  StandIn(std::uint64_t limit, std::int64_t used) : replaced_{std::exchange(bound(), &meter_)} {
    meter_.set_limit(limit);
    meter_.add(used);
  }
  StandIn(const StandIn&) = delete;
  StandIn& operator=(const StandIn&) = delete;
  ~StandIn() { bound() = replaced_; }

 private:
  MemoryMeter meter_;
  MemoryMeter* replaced_;
};

/// The memory that one owner has put on its thread's meter. Given back on destruction.
class MemoryAccount {
 public:
  MemoryAccount() = default;
  MemoryAccount(MemoryAccount&& other) noexcept : held_{std::exchange(other.held_, 0)} {}
  MemoryAccount& operator=(MemoryAccount&& other) noexcept {
    std::swap(held_, other.held_);
    return *this;
  }
  ~MemoryAccount() { release_all(); }

  /// Fails, without a location, when the meter is over its limit afterwards.
  Status charge(std::size_t bytes) {
    adjust(static_cast<std::int64_t>(bytes));
    const MemoryMeter& meter = MemoryMeter::of_this_thread();
    return meter.has_room_for(0) ? Status{} : meter.exhausted({});
  }
  void release(std::size_t bytes) { adjust(-static_cast<std::int64_t>(bytes)); }
  void release_all() { adjust(-held_); }

 private:
  void adjust(std::int64_t bytes) {
    held_ += bytes;
    MemoryMeter::of_this_thread().add(bytes);
  }

  std::int64_t held_ = 0;
};

}  // namespace flowsim
