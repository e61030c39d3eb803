#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "base/assert.hpp"

/// This folder is flowsim's one form of JSON. A value is packed into a single run of bytes, which
/// validation, SQL binding, ordering and output all read in place. There are three types: a
/// `Builder` writes those bytes, a `Document` owns a finished copy of them, and a `Value` is a
/// pointer into either, cheap enough to pass by value. Around them are JSON text in and out, JSON
/// pointers, Flow's order of values, and the UUID that carries a document's time.
///
/// Reading a value as the wrong kind would stay inside the buffer, where no sanitizer sees it. So
/// every accessor asserts its kind, and code that reads users' data must test the kind first.
namespace flowsim::doc {

/// Integer is any whole number that fits int64; Unsigned is only for those above that.
enum class Kind : std::uint8_t { Null, Boolean, Integer, Unsigned, Float, String, Array, Object };

/// A JSON value is packed into bytes that hold no pointers, so copying any part is one memcpy:
///
///     null      kind
///     boolean   kind, u8
///     number    kind, 8 bytes
///     string    kind, u32 length, bytes
///     array     kind, u32 total size, u32 count, items, u32 offset of each item
///     object    kind, u32 total size, u32 count, members, u32 offset of each member by name
///     member    u32 length, name, value
///
/// Members lie in arrival order and only their offsets are sorted, so nothing moves in building.
namespace packing {

using Word = std::uint32_t;
constexpr std::size_t kSizeAt = 1;
constexpr std::size_t kCountAt = kSizeAt + sizeof(Word);
constexpr std::size_t kHeaderSize = kCountAt + sizeof(Word);

template <typename T>
T load(const char* at) {
  T value;
  std::memcpy(&value, at, sizeof value);
  return value;
}

inline std::string_view load_text(const char* at) { return {at + sizeof(Word), load<Word>(at)}; }

struct Wide {
  std::uint64_t low;
  std::uint64_t high;

  bool operator==(const Wide&) const = default;
};

template <typename Unit>
[[gnu::always_inline]] inline bool same_ends(const char* a, const char* b, std::size_t size) {
  const std::size_t last = size - sizeof(Unit);
  return load<Unit>(a) == load<Unit>(b) && load<Unit>(a + last) == load<Unit>(b + last);
}

template <typename Unit>
[[gnu::always_inline]] inline void copy_ends(char* to, std::string_view from) {
  const std::size_t last = from.size() - sizeof(Unit);
  std::memcpy(to, from.data(), sizeof(Unit));
  std::memcpy(to + last, from.data() + last, sizeof(Unit));
}

/// Names and most strings are short, and for those a call into the C library costs more than the
/// work. These two functions take the widest unit that fits, and handle the first and the last such
/// unit, which may overlap: 11 bytes are bytes 0 to 7 and bytes 3 to 10.
[[gnu::always_inline]] inline bool same_bytes(const char* a, const char* b, std::size_t size) {
  if (size < 8) {
    if (size >= 4) return same_ends<std::uint32_t>(a, b, size);
    return size >= 2 ? same_ends<std::uint16_t>(a, b, size) : size == 0 || *a == *b;
  }
  if (size <= 16) return same_ends<std::uint64_t>(a, b, size);
  return size <= 32 ? same_ends<Wide>(a, b, size) : std::memcmp(a, b, size) == 0;
}

[[gnu::always_inline]] inline void copy_bytes(char* to, std::string_view from) {
  if (from.size() < 8) {
    if (from.size() >= 4) return copy_ends<std::uint32_t>(to, from);
    if (from.size() >= 2) return copy_ends<std::uint16_t>(to, from);
    if (!from.empty()) *to = from.front();
    return;
  }
  if (from.size() <= 16) return copy_ends<std::uint64_t>(to, from);
  if (from.size() <= 32) return copy_ends<Wide>(to, from);
  std::memcpy(to, from.data(), from.size());
}

}  // namespace packing

struct Member;
template <typename Element>
class Children;

/// A view of a packed value, valid while its Document or Builder is. It may also be *absent*,
/// as when `find` finds nothing. Absent is not null, and has no kind: test it as a boolean first.
class Value {
 public:
  Value() = default;
  explicit Value(const char* packed) : at_{packed} {}
  static Value null() { return Value{"\0"}; }

  explicit operator bool() const { return at_ != nullptr; }
  Kind kind() const {
    ASSERT(at_ != nullptr);
    return static_cast<Kind>(*at_);
  }

  /// These are all false for an absent value.
  bool is(Kind wanted) const { return at_ != nullptr && kind() == wanted; }
  bool is_null() const { return is(Kind::Null); }
  bool is_number() const { return is(Kind::Integer) || is(Kind::Float) || is(Kind::Unsigned); }
  bool is_string() const { return is(Kind::String); }
  bool is_array() const { return is(Kind::Array); }
  bool is_object() const { return is(Kind::Object); }

  bool as_boolean() const {
    ASSERT(is(Kind::Boolean));
    return at_[1] != 0;
  }
  std::int64_t as_integer() const {
    ASSERT(is(Kind::Integer));
    return packing::load<std::int64_t>(at_ + 1);
  }
  /// Either kind of whole number. A negative one wraps around, as in a cast.
  std::uint64_t as_unsigned() const {
    ASSERT(is(Kind::Integer) || is(Kind::Unsigned));
    return packing::load<std::uint64_t>(at_ + 1);
  }
  double as_float() const {
    ASSERT(is(Kind::Float));
    return packing::load<double>(at_ + 1);
  }
  std::string_view as_string() const {
    ASSERT(is_string());
    return packing::load_text(at_ + 1);
  }
  /// Any number, rounded if it must be.
  double to_double() const {
    if (kind() == Kind::Integer) return static_cast<double>(as_integer());
    return kind() == Kind::Float ? as_float() : static_cast<double>(as_unsigned());
  }

  /// How many items an array has, or how many members an object has.
  std::size_t size() const {
    ASSERT(is_array() || is_object());
    return child_count();
  }
  Value item(std::size_t index) const {
    ASSERT(is_array() && index < child_count());
    return Value{child(index)};
  }
  /// Members are sorted bytewise by name, and no name repeats.
  Member member(std::size_t index) const;
  Children<Value> items() const;
  Children<Member> members() const;
  /// Absent if there is no such property, or if this is not an object.
  Value find(std::string_view name) const;
  /// As `find`, trying the member at `hint` first and updating it. The documents of one stream
  /// mostly have the same properties.
  Value find(std::string_view name, std::size_t& hint) const;

  /// Whether an object's members, if it has any, all come after `name`.
  bool starts_after(std::string_view name) const;
  /// The index of an object's first member whose name is not less than `name`.
  std::size_t lower_bound(std::string_view name) const;

  /// The bytes of this value and of all that it holds. It must not be absent.
  std::string_view packed() const;

 private:
  std::size_t child_count() const { return packing::load<packing::Word>(at_ + packing::kCountAt); }
  /// The table of children's offsets is the last thing in an array or an object.
  const char* table_entry(std::size_t index) const {
    const char* end = at_ + packing::load<packing::Word>(at_ + packing::kSizeAt);
    return end - (child_count() - index) * sizeof(packing::Word);
  }
  const char* child(std::size_t index) const {
    return at_ + packing::load<packing::Word>(table_entry(index));
  }
  /// `member` without its assertions, for searches that have already made sure.
  Member unchecked_member(std::size_t index) const;
  /// `find` in an object, without the hint's help.
  Value search(std::string_view name, std::size_t& hint) const;

  const char* at_ = nullptr;
};

struct Member {
  std::string_view name;
  Value value;
};

/// A range over the items of an array or the members of an object. It is its own iterator.
template <typename Element>
class Children {
 public:
  /// `table` has the offset from `parent` of each of `count` children.
  Children(const char* parent, const char* table, std::size_t count)
      : parent_{parent}, entry_{table}, end_{table + count * sizeof(packing::Word)} {}

  Children begin() const { return *this; }
  Children end() const { return {parent_, end_, 0}; }
  Element operator*() const { return Element{parent_ + packing::load<packing::Word>(entry_)}; }
  void operator++() { entry_ += sizeof(packing::Word); }
  bool operator!=(const Children& other) const { return entry_ != other.entry_; }

 private:
  const char* parent_;
  const char* entry_;
  const char* end_;
};

[[gnu::always_inline]] inline Member packed_member(const char* packed) {
  const std::string_view name = packing::load_text(packed);
  return {name, Value{name.data() + name.size()}};
}

template <>
inline Member Children<Member>::operator*() const {
  return packed_member(parent_ + packing::load<packing::Word>(entry_));
}

inline Children<Value> Value::items() const {
  ASSERT(is_array());
  return {at_, table_entry(0), child_count()};
}

inline Children<Member> Value::members() const {
  ASSERT(is_object());
  return {at_, table_entry(0), child_count()};
}

[[gnu::always_inline]] inline Member Value::unchecked_member(std::size_t index) const {
  return packed_member(child(index));
}

[[gnu::always_inline]] inline Member Value::member(std::size_t index) const {
  ASSERT(is_object() && index < child_count());
  return unchecked_member(index);
}

[[gnu::always_inline]] inline bool same_name(std::string_view a, std::string_view b) {
  return a.size() == b.size() && packing::same_bytes(a.data(), b.data(), a.size());
}

/// Bytewise order. Most names differ in their first two bytes, so those are tried before a full
/// comparison.
[[gnu::always_inline]] inline int compare_names(std::string_view a, std::string_view b) {
  for (std::size_t at = 0; at < 2 && at < a.size() && at < b.size(); ++at) {
    if (a[at] != b[at])
      return static_cast<unsigned char>(a[at]) - static_cast<unsigned char>(b[at]);
  }
  return same_name(a, b) ? 0 : a.compare(b);
}

[[gnu::always_inline]] inline bool Value::starts_after(std::string_view name) const {
  ASSERT(is_object());
  return child_count() == 0 || compare_names(name, unchecked_member(0).name) < 0;
}

[[gnu::always_inline]] inline Value Value::find(std::string_view name) const {
  // Every document is asked for its `_meta`, which sorts before any name in lower case.
  if (!is_object() || child_count() == 0) return {};
  const Member first = unchecked_member(0);
  if (const int order = compare_names(name, first.name); order <= 0)
    return order == 0 ? first.value : Value{};
  std::size_t unused = 0;
  return search(name, unused);
}

[[gnu::always_inline]] inline Value Value::find(std::string_view name, std::size_t& hint) const {
  if (!is_object()) return {};
  if (hint < child_count()) {
    const Member hinted = unchecked_member(hint);
    if (same_name(hinted.name, name)) return hinted.value;
  }
  return search(name, hint);
}

inline std::string_view Value::packed() const {
  switch (kind()) {
    case Kind::Null: return {at_, 1};
    case Kind::Boolean: return {at_, 2};
    case Kind::Integer:
    case Kind::Unsigned:
    case Kind::Float: return {at_, 9};
    case Kind::String: return {at_, packing::kCountAt + as_string().size()};
    case Kind::Array:
    case Kind::Object: break;
  }
  return {at_, packing::load<packing::Word>(at_ + packing::kSizeAt)};
}

/// JSON's own word for a kind, with its article: "a number", "an object", "null".
std::string_view describe(Kind kind);

}  // namespace flowsim::doc
