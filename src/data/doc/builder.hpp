#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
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
  void null() { start(Kind::Null); }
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
    char* at = extend(1 + sizeof(packing::Word) + text.size());
    *at = static_cast<char>(Kind::String);
    store_text(at + 1, text);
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
    ASSERT(expecting_ == Expecting::KeyOrEnd);
    expecting_ = Expecting::MemberValue;
    note_child();
    put_text(name);
    return *this;
  }
  /// Closes the innermost array or object.
  void end();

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
  void start(Kind kind) {
    note_value();
    put(kind);
  }
  template <typename T>
  void scalar(Kind kind, T payload) {
    note_value();
    char* at = extend(1 + sizeof payload);
    *at = static_cast<char>(kind);
    std::memcpy(at + 1, &payload, sizeof payload);
  }
  void begin(Kind kind) {
    start(kind);
    open_.push_back({size_ - 1, offsets_.size(), expecting_});
    expecting_ = kind == Kind::Array ? Expecting::ItemOrEnd : Expecting::KeyOrEnd;
    // The size and the count are not known yet. `finish_header` fills them in.
    extend(packing::kHeaderSize - 1);
  }
  bool put_table_as_before(const Container& object);
  void sort_members(const Container& object);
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
