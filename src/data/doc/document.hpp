#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "base/prefetch.hpp"
#include "data/doc/value.hpp"

namespace flowsim::doc {

/// Owns a packed value. It never changes, and copies share one buffer, across threads too.
class Document {
 public:
  /// Holds an absent value.
  Document() = default;
  /// Copies `value`, which may be absent.
  explicit Document(Value value);
  /// Copies `value`, and has `overwrite` change the copy's bytes of `slot`: a string inside it.
  template <typename Overwrite>
  Document(Value value, Value slot, Overwrite overwrite) : Document{value} {
    const std::string_view whole = value.packed();
    const std::string_view text = slot.as_string();
    const auto offset = static_cast<std::size_t>(text.data() - whole.data());
    ASSERT(offset <= whole.size() - text.size());
    overwrite(bytes() + offset);
  }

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
  /// Starts to fetch as much as a small document takes. Its real size is not at hand either.
  void prefetch() const {
    if (owners_) flowsim::prefetch<256>(owners_);
  }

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
