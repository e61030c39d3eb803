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
};

/// Reads sizes such as `512MiB`, `2GB` and `4096`.
std::optional<std::uint64_t> parse_size(std::string_view text);
std::string format_size(std::uint64_t bytes);

/// Counts one thread's memory against `--max-memory`. A simulation lives on one thread, so what
/// it may use does not depend on what runs beside it.
class MemoryMeter {
 public:
  static MemoryMeter& of_this_thread() {
    static thread_local MemoryMeter meter;
    return meter;
  }

  void set_limit(std::uint64_t bytes) { limit_ = static_cast<std::int64_t>(bytes); }
  void add(std::int64_t bytes) { used_ += bytes; }
  bool has_room_for(std::int64_t bytes) const { return used_ + bytes <= limit_; }
  /// The error to report once there is no room.
  Diagnostic exhausted(Location where) const;

 private:
  std::int64_t used_ = 0;
  std::int64_t limit_ = static_cast<std::int64_t>(Limits{}.memory_bytes);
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
