#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "base/function_ref.hpp"
#include "data/doc/pointer.hpp"

namespace flowsim::schema {

/// Finds and orders numbered documents by their keys. It keeps no documents, only their numbers.
/// As in Flow's combiner, the keys 2 and 2.0 are two, and a float key is after every integer.
class KeyTable {
 public:
  using DocumentOf = FunctionRef<doc::Value(std::uint32_t number)>;
  static constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

  struct Slot {
    std::uint32_t hash = 0;
    /// The number that stands for this key. The caller sets it.
    std::uint32_t number = kNone;
  };
  struct Sorted {
    /// A summary of the key's first component. Where two prefixes differ they order as the keys do,
    /// so most comparisons need not read the documents.
    std::uint64_t prefix;
    doc::Value first_component;
    std::uint32_t number;
  };
  /// About what one document takes here.
  static constexpr std::size_t kBytesEach = 4 * sizeof(Slot) + sizeof(Sorted);

  explicit KeyTable(doc::Key key) : key_{std::move(key)}, hints_(key_.size()) {}

  /// The slot of `document`'s key, valid until the next call. A new key's has the number kNone.
  /// `count` is at least the number of slots in use, and decides when the table grows.
  Slot& find(doc::Value document, std::size_t count, DocumentOf document_of);
  bool empty() const { return slots_.empty(); }
  /// Keeps its buffers.
  void clear() { slots_.clear(); }

  /// The numbers below `count`, by key and then by number. Valid until the next call.
  const std::vector<Sorted>& sort(std::size_t count, DocumentOf document_of);

 private:
  void grow();

  doc::Key key_;
  /// Where each component was last found.
  std::vector<std::size_t> hints_;
  /// Open addressing. The size is a power of two.
  std::vector<Slot> slots_;
  std::vector<Slot> spare_;
  std::vector<Sorted> sorted_;
};

}  // namespace flowsim::schema
