#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "base/assert.hpp"
#include "data/doc/document.hpp"
#include "data/doc/value.hpp"

namespace flowsim::doc {

/// Packs exactly one value from calls in document order, such as
///
///     out.begin_object();
///     out.key("id").integer(7);
///     out.end();
///
/// Inside an object, `key` comes before each value. Keys may come in any order, and the last of
/// equal keys wins. Calls in an order that spells no JSON value fail an assertion, as does a second
/// value without a `clear` between. A builder may be cleared when half done, and one that is kept
/// and cleared soon stops allocating. Arguments must not point into the builder itself.
class Builder {
 public:
  void null() {
    note_value();
    store(extend(1), Kind::Null);
  }
  void boolean(bool value) { scalar(Kind::Boolean, value); }
  void integer(std::int64_t value) { scalar(Kind::Integer, value); }
  void unsigned_integer(std::uint64_t value) {
    const bool small = value <= std::uint64_t{std::numeric_limits<std::int64_t>::max()};
    scalar(small ? Kind::Integer : Kind::Unsigned, value);
  }
  /// `value` must be finite, since JSON has no infinity and no NaN.
  void real(double value) { scalar(Kind::Float, value); }
  void string(std::string_view text) {
    note_value();
    store_string(extend(string_size(text)), text);
  }
  /// Copies a value that is not absent.
  void value(Value other) {
    note_value();
    put_bytes(other.packed());
  }

  void begin_array() { begin(Kind::Array); }
  void begin_object() { begin(Kind::Object); }
  /// Opens a copy of `object`, to which more members may be added.
  void begin_object(Value object);
  /// Copies `object` with one more member, or with that member's value replaced.
  void object_with(Value object, std::string_view name, Value member);
  Builder& key(std::string_view name) {
    start_member(name, 0);
    expecting_ = Expecting::MemberValue;
    return *this;
  }
  /// These three are `key` and then a value, in one quicker step.
  void member(std::string_view name, std::int64_t value) {
    store_scalar(start_member(name, 1 + sizeof value), Kind::Integer, value);
  }
  void member(std::string_view name, std::string_view text) {
    store_string(start_member(name, string_size(text)), text);
  }
  void member(std::string_view name, Value value) {
    packing::copy_bytes(start_member(name, value.packed().size()), value.packed());
  }
  /// Closes the innermost array or object.
  void end() { expecting_ == Expecting::KeyOrEnd ? end_object() : end_array(); }
  /// A whole array, of copies of `items`.
  void array_of(std::span<const Value> items);

  /// The finished value, valid until the next change.
  Value view() const {
    ASSERT(expecting_ == Expecting::Nothing);
    return Value{bytes_.data()};
  }
  /// The finished value as a document. Clears the builder.
  Document finish() {
    Document document{view()};
    clear();
    return document;
  }
  void clear() {
    size_ = 0;
    expecting_ = Expecting::Root;
    open_.clear();
    offsets_.clear();
  }

 private:
  /// Which call may come next.
  enum class Expecting : std::uint8_t { Root, ItemOrEnd, KeyOrEnd, MemberValue, Nothing };

  /// An array or object that has been begun and not yet ended.
  struct Container {
    /// Where it starts in `bytes_`.
    std::size_t start;
    /// Where its children start in `offsets_`.
    std::size_t first_offset;
    Expecting after_end;
  };

  /// Adds `count` bytes to the value, and returns them to be filled in.
  char* extend(std::size_t count) {
    if (size_ + count > bytes_.size()) grow(count);
    return bytes_.data() + std::exchange(size_, size_ + count);
  }
  [[gnu::cold]] void grow(std::size_t count);

  void put_bytes(std::string_view bytes) { store_bytes(extend(bytes.size()), bytes); }

  /// Each `store` writes at `at`, and gives the end of what it wrote.
  template <typename T>
  static char* store(char* at, T fixed) {
    std::memcpy(at, &fixed, sizeof fixed);
    return at + sizeof fixed;
  }
  static char* store_bytes(char* at, std::string_view bytes) {
    packing::copy_bytes(at, bytes);
    return at + bytes.size();
  }
  static char* store_text(char* at, std::string_view text) {
    return store_bytes(store(at, static_cast<packing::Word>(text.size())), text);
  }
  static char* store_string(char* at, std::string_view text) {
    return store_text(store(at, Kind::String), text);
  }
  template <typename T>
  static char* store_scalar(char* at, Kind kind, T payload) {
    return store(store(at, kind), payload);
  }
  static std::size_t string_size(std::string_view text) {
    return 1 + sizeof(packing::Word) + text.size();
  }

  /// Records that the innermost container's next child starts here.
  void note_child() { offsets_.push_back(static_cast<packing::Word>(size_ - open_.back().start)); }
  /// Called before every value. A member needs no offset here, since its key recorded one.
  void note_value() {
    if (expecting_ == Expecting::MemberValue) {
      expecting_ = Expecting::KeyOrEnd;
    } else if (expecting_ == Expecting::ItemOrEnd) {
      note_child();
    } else {
      ASSERT(expecting_ == Expecting::Root);
      expecting_ = Expecting::Nothing;
    }
  }
  /// Adds a member's name, and returns room for its value.
  [[gnu::always_inline]] char* start_member(std::string_view name, std::size_t value_size) {
    ASSERT(expecting_ == Expecting::KeyOrEnd);
    note_child();
    return store_text(extend(sizeof(packing::Word) + name.size() + value_size), name);
  }
  template <typename T>
  void scalar(Kind kind, T payload) {
    note_value();
    store_scalar(extend(1 + sizeof payload), kind, payload);
  }
  void begin(Kind kind) {
    note_value();
    open_.push_back({size_, offsets_.size(), expecting_});
    expecting_ = kind == Kind::Array ? Expecting::ItemOrEnd : Expecting::KeyOrEnd;
    // The size and the count are not known yet. `finish_header` fills them in.
    store(extend(packing::kHeaderSize), kind);
  }
  void end_object();
  void end_array();
  void put_offsets();
  void close_innermost();
  bool put_table_as_before();
  void sort_members();
  void finish_header(std::size_t start, std::size_t count);

  /// The value is the first `size_` bytes. The rest is room to grow.
  std::vector<char> bytes_;
  std::size_t size_ = 0;
  Expecting expecting_ = Expecting::Root;
  std::vector<Container> open_;
  /// The children of every open container, innermost last.
  std::vector<packing::Word> offsets_;
  /// The documents of a stream list their members alike, so an order that sorted one object usually
  /// sorts the next of its size. Objects that nest mostly differ in size, and so have one each.
  std::vector<std::vector<packing::Word>> known_orders_;
  /// For `sort_members`: one object's offsets as they arrived.
  std::vector<packing::Word> arrived_;
};

}  // namespace flowsim::doc
