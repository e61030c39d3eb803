#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "data/doc/value.hpp"

namespace flowsim::doc {

/// Owns a packed value. It never changes, and copies share one buffer, across threads too.
class Document {
 public:
  /// Holds an absent value.
  Document() = default;
  /// Copies `value`, which may be absent.
  explicit Document(Value value);
  /// Copies `value` with `text` in the place of `slot`: a string inside it, of the same length.
  Document(Value value, Value slot, std::string_view text);

  Document(const Document& other) : owners_{other.owners_} {
    if (owners_) owners_->fetch_add(1, std::memory_order_relaxed);
  }
  Document(Document&& other) noexcept : owners_{std::exchange(other.owners_, nullptr)} {}
  Document& operator=(Document other) noexcept {
    std::swap(owners_, other.owners_);
    return *this;
  }
  ~Document() {
    if (owners_) release();
  }

  explicit operator bool() const { return owners_ != nullptr; }
  /// Valid for as long as any copy of this document lives.
  Value root() const { return owners_ ? Value{bytes()} : Value{}; }
  /// The memory that it takes, for `--max-memory`.
  std::size_t footprint() const { return owners_ ? root().packed().size() + kOverhead : 0; }

 private:
  using Count = std::atomic<std::uint32_t>;
  /// Roughly what the count and the allocator's own bookkeeping add to the packed bytes.
  static constexpr std::size_t kOverhead = 24;

  char* bytes() const { return reinterpret_cast<char*>(owners_ + 1); }
  void release() noexcept;

  /// How many documents share the buffer. The packed bytes follow it, in the same allocation.
  Count* owners_ = nullptr;
};

}  // namespace flowsim::doc
