#include "data/schema/reduce/key_table.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include "data/doc/order.hpp"

namespace flowsim::schema {
namespace {

constexpr std::size_t kPackedPrefix = 13;

std::uint32_t hash_key(const doc::Key& key, doc::Value document, std::span<std::size_t> hints) {
  std::uint64_t mixed = 0;
  for (std::size_t i = 0; i < hints.size(); ++i) {
    const std::size_t hash = doc::hash(key[i].extract(document, hints[i]));
    mixed = (std::rotl(mixed, 23) ^ hash) * 0x9E3779B97F4A7C15;
  }
  return static_cast<std::uint32_t>(mixed >> 32);
}

/// The bytes that a component takes in a packed key, or some number past `kPackedPrefix`.
std::size_t packed_size(doc::Value part) {
  if (part.is(doc::Kind::Float)) return 9;
  if (part.is_number()) {
    const bool is_negative = part.is(doc::Kind::Integer) && part.as_integer() < 0;
    const std::uint64_t size = is_negative ? 0 - part.as_unsigned() : part.as_unsigned();
    return 1 + (static_cast<std::size_t>(std::bit_width(size)) + 7) / 8;
  }
  if (!part.is_string()) return 1;
  // A zero byte in the text is escaped, and another ends it.
  const std::string_view start = part.as_string().substr(0, kPackedPrefix);
  return 2 + start.size() + static_cast<std::size_t>(std::ranges::count(start, '\0'));
}

/// Whether the component at `index` starts within the bytes that Flow compares packed.
bool is_in_packed_prefix(const doc::Key& key, std::size_t index, doc::Value document) {
  std::size_t offset = 0;
  for (std::size_t i = 0; i < index; ++i) offset += packed_size(key[i].extract(document));
  return offset < kPackedPrefix;
}

/// Flow's combiner compares the start of two keys in their packed form, in which every integer is
/// before every float, and the rest by value.
int compare_as_packed(const doc::Key& key, doc::Value a, doc::Value b) {
  for (std::size_t i = 0; i < key.size(); ++i) {
    const doc::Value left = key[i].extract(a);
    const doc::Value right = key[i].extract(b);
    const bool is_float = left.is(doc::Kind::Float);
    if (is_float != right.is(doc::Kind::Float) && left.is_number() && right.is_number() &&
        is_in_packed_prefix(key, i, a)) {
      return is_float ? 1 : -1;
    }
    if (const int order = doc::compare_totally(left, right); order != 0) return order;
  }
  return 0;
}

/// `doc::order_prefix`, but for `compare_as_packed`: floats take the rank above the other numbers.
std::uint64_t packed_order_prefix(doc::Value value) {
  return doc::order_prefix(value) + (value.is(doc::Kind::Float) ? std::uint64_t{1} << 62 : 0);
}

}  // namespace

KeyTable::Slot& KeyTable::find(doc::Value document, std::size_t count, DocumentOf document_of) {
  // Under half full, so that the probe below is short and always meets an empty slot.
  while (2 * count >= slots_.size()) grow();
  const std::uint32_t hash = hash_key(key_, document, hints_);
  for (std::size_t at = hash;; ++at) {
    Slot& slot = slots_[at & (slots_.size() - 1)];
    if (slot.number == kNone) {
      slot.hash = hash;
      return slot;
    }
    if (slot.hash == hash && compare_as_packed(key_, document, document_of(slot.number)) == 0) {
      return slot;
    }
  }
}

void KeyTable::grow() {
  spare_.assign(std::max<std::size_t>(16, 2 * slots_.size()), Slot{});
  const std::size_t mask = spare_.size() - 1;
  for (const Slot& slot : slots_) {
    if (slot.number == kNone) continue;
    std::size_t at = slot.hash & mask;
    while (spare_[at].number != kNone) at = (at + 1) & mask;
    spare_[at] = slot;
  }
  slots_.swap(spare_);
}

const std::vector<KeyTable::Sorted>& KeyTable::sort(std::size_t count, DocumentOf document_of) {
  sorted_.clear();
  for (std::uint32_t number = 0; number < count; ++number) {
    const doc::Value first = key_.empty()
                                 ? doc::Value::null()
                                 : key_.front().extract(document_of(number), hints_.front());
    sorted_.push_back({packed_order_prefix(first), first, number});
  }
  const auto precedes = [&](const Sorted& a, const Sorted& b) {
    if (a.prefix != b.prefix) return a.prefix < b.prefix;
    int order = doc::compare_totally(a.first_component, b.first_component);
    if (order == 0) order = compare_as_packed(key_, document_of(a.number), document_of(b.number));
    return order != 0 ? order < 0 : a.number < b.number;
  };
  // Keys such as serial numbers and times mostly come in order.
  if (!std::ranges::is_sorted(sorted_, precedes)) std::ranges::sort(sorted_, precedes);
  return sorted_;
}

}  // namespace flowsim::schema
