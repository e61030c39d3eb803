#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>
#include <utility>
#include <vector>

#include "data/doc/document.hpp"
#include "data/doc/value.hpp"

namespace flowsim::doc {

/// Packs one value from calls in document order. Inside an object, `key` comes before each value,
/// in any order, and the last of equal keys wins. Keep a builder and `clear` it: it then
/// allocates nothing. Arguments must not point into the builder itself.
class Builder {
 public:
  void null() { start(Kind::Null); }
  void boolean(bool value) { scalar(Kind::Boolean, value); }
  void integer(std::int64_t value) { scalar(Kind::Integer, value); }
  void unsigned_integer(std::uint64_t value) {
    const bool small = value <= std::uint64_t{std::numeric_limits<std::int64_t>::max()};
    scalar(small ? Kind::Integer : Kind::Unsigned, value);
  }
  /// `value` is finite.
  void real(double value) { scalar(Kind::Float, value); }
  void string(std::string_view text) {
    note_item();
    char* at = extend(1 + sizeof(packing::Word) + text.size());
    *at = static_cast<char>(Kind::String);
    store_text(at + 1, text);
  }
  /// Copies a value that is not absent.
  void value(Value other) {
    note_item();
    put_bytes(other.packed());
  }

  void begin_array() { begin(Kind::Array); }
  void begin_object() { begin(Kind::Object); }
  /// Opens a copy of `object`, to which more members may be added.
  void begin_object(Value object);
  /// Copies `object` with one more member, or with that member's value replaced.
  void object_with(Value object, std::string_view name, Value member);
  Builder& key(std::string_view name) {
    note_child();
    put_text(name);
    return *this;
  }
  /// Closes the innermost array or object.
  void end();

  /// The finished value, valid until the next change.
  Value view() const { return Value{bytes_.data()}; }
  /// The finished value as a document. Clears the builder.
  Document finish() {
    Document document{view()};
    clear();
    return document;
  }
  void clear() {
    size_ = 0;
    open_.clear();
    offsets_.clear();
  }

 private:
  struct Container {
    std::size_t start;
    std::size_t first_offset;
    Kind kind;
  };

  char* extend(std::size_t count) {
    if (size_ + count > bytes_.size()) grow(count);
    return bytes_.data() + std::exchange(size_, size_ + count);
  }
  [[gnu::cold]] void grow(std::size_t count);

  template <typename T>
  void put(T fixed) {
    std::memcpy(extend(sizeof fixed), &fixed, sizeof fixed);
  }
  void put_bytes(std::string_view bytes) { packing::copy_bytes(extend(bytes.size()), bytes); }
  void put_text(std::string_view text) {
    store_text(extend(sizeof(packing::Word) + text.size()), text);
  }
  static void store_text(char* at, std::string_view text) {
    const auto length = static_cast<packing::Word>(text.size());
    std::memcpy(at, &length, sizeof length);
    packing::copy_bytes(at + sizeof length, text);
  }

  void note_child() { offsets_.push_back(static_cast<packing::Word>(size_ - open_.back().start)); }
  void note_item() {
    if (!open_.empty() && open_.back().kind == Kind::Array) note_child();
  }
  void start(Kind kind) {
    note_item();
    put(kind);
  }
  template <typename T>
  void scalar(Kind kind, T payload) {
    note_item();
    char* at = extend(1 + sizeof payload);
    *at = static_cast<char>(kind);
    std::memcpy(at + 1, &payload, sizeof payload);
  }
  void begin(Kind kind) {
    start(kind);
    open_.push_back({size_ - 1, offsets_.size(), kind});
    extend(packing::kHeaderSize - 1);
  }
  void sort_members(const Container& object);
  void finish_header(std::size_t start, std::size_t count);

  std::vector<char> bytes_;
  std::size_t size_ = 0;
  std::vector<Container> open_;
  /// The children of every open container, innermost last.
  std::vector<packing::Word> offsets_;
  /// For `sort_members`: one object's offsets as they arrived, and the order that sorted the last.
  std::vector<packing::Word> arrived_;
  std::vector<packing::Word> last_order_;
};

}  // namespace flowsim::doc
