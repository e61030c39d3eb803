#include "data/doc/builder.hpp"

#include <algorithm>
#include <new>
#include <numeric>
#include <span>

namespace flowsim::doc {

using packing::Word;

namespace {

constexpr std::size_t kKnownOrders = 32;

}  // namespace

[[gnu::noinline]] void Builder::grow(std::size_t count) {
  // Offsets are 32 bits wide, so a larger value is out of memory as far as we are concerned.
  if (size_ + count > std::numeric_limits<Word>::max()) throw std::bad_alloc{};
  // Capacity doubles, but resizing writes zeros, which makes memory resident. So a large value gets
  // only a little of it at a time.
  constexpr std::size_t kMostSpare = std::size_t{64} << 10;
  const std::size_t needed = size_ + count;
  const std::size_t size = std::max(needed + std::min(needed, kMostSpare), std::size_t{256});
  if (size > bytes_.capacity()) bytes_.reserve(std::max(size, 2 * bytes_.capacity()));
  bytes_.resize(size);
}

void Builder::begin_object(Value object) {
  ASSERT(object.is_object());
  begin(Kind::Object);
  // The members land as far from the start as they were, so their offsets carry over unchanged.
  const std::string_view packed = object.packed();
  const std::size_t table = packed.size() - object.size() * sizeof(Word);
  put_bytes(packed.substr(packing::kHeaderSize, table - packing::kHeaderSize));
  for (std::size_t at = table; at < packed.size(); at += sizeof(Word)) {
    offsets_.push_back(packing::load<Word>(packed.data() + at));
  }
}

void Builder::object_with(Value object, std::string_view name, Value member) {
  const bool goes_first = object.starts_after(name);
  const std::size_t before = goes_first ? 0 : object.lower_bound(name);
  const bool replaces =
      !goes_first && before < object.size() && same_name(object.member(before).name, name);
  const std::size_t count = replaces ? object.size() : object.size() + 1;
  const std::string_view packed = object.packed();
  const std::string_view added = member.packed();
  const std::size_t table = packed.size() - object.size() * sizeof(Word);

  // The new member goes after the old ones, where the offset table was, and its offset is spliced
  // into the table in order. A replaced member's bytes stay, with no offset leading to them.
  note_value();
  const std::size_t start = size_;
  char* at = extend(table + sizeof(Word) + name.size() + added.size() + count * sizeof(Word));
  at = store_bytes(at, packed.substr(0, table));
  at = store_bytes(store_text(at, name), added);
  at = store_bytes(at, packed.substr(table, before * sizeof(Word)));
  at = store(at, static_cast<Word>(table));
  store_bytes(at, packed.substr(table + (replaces ? before + 1 : before) * sizeof(Word)));
  finish_header(start, count);
}

void Builder::array_of(std::span<const Value> items) {
  note_value();
  std::size_t table = packing::kHeaderSize;
  for (const Value item : items) table += item.packed().size();
  const std::size_t start = size_;
  char* const array = extend(table + items.size() * sizeof(Word));
  store(array, Kind::Array);
  char* at = array + packing::kHeaderSize;
  char* entry = array + table;
  for (const Value item : items) {
    entry = store(entry, static_cast<Word>(at - array));
    at = store_bytes(at, item.packed());
  }
  finish_header(start, items.size());
}

void Builder::finish_header(std::size_t start, std::size_t count) {
  const auto size = static_cast<Word>(size_ - start);
  store(store(&bytes_[start + packing::kSizeAt], size), static_cast<Word>(count));
}

// False, with nothing added, unless a known order sorts the members and shows that none repeats.
[[gnu::always_inline]] inline bool Builder::put_table_as_before() {
  const Container& object = open_.back();
  const std::size_t count = offsets_.size() - object.first_offset;
  if (count < 2 || known_orders_.empty()) return false;
  const std::span<const Word> order = known_orders_[count % kKnownOrders];
  if (order.size() != count) return false;

  char* entry = extend(count * sizeof(Word));
  const char* start = bytes_.data() + object.start;
  const Word* arrived = offsets_.data() + object.first_offset;
  std::string_view previous = packing::load_text(start + arrived[order.front()]);
  entry = store(entry, arrived[order.front()]);
  for (const Word index : order.subspan(1)) {
    const std::string_view name = packing::load_text(start + arrived[index]);
    if (compare_names(std::exchange(previous, name), name) >= 0) {
      size_ -= count * sizeof(Word);
      return false;
    }
    entry = store(entry, arrived[index]);
  }
  return true;
}

[[gnu::noinline]] void Builder::sort_members() {
  const Container& object = open_.back();
  const char* start = bytes_.data() + object.start;
  const auto compare = [start](Word a, Word b) {
    return compare_names(packing::load_text(start + a), packing::load_text(start + b));
  };
  const auto first = offsets_.begin() + static_cast<std::ptrdiff_t>(object.first_offset);
  const auto out_of_order = [&](Word a, Word b) { return compare(a, b) >= 0; };
  if (std::adjacent_find(first, offsets_.end(), out_of_order) == offsets_.end()) return;

  arrived_.assign(first, offsets_.end());
  known_orders_.resize(kKnownOrders);
  std::vector<Word>& order = known_orders_[arrived_.size() % kKnownOrders];
  order.resize(arrived_.size());
  std::iota(order.begin(), order.end(), 0);
  // Of equal names the latest sorts first, and is the one that std::unique keeps.
  std::sort(order.begin(), order.end(), [&](Word a, Word b) {
    const int by_name = compare(arrived_[a], arrived_[b]);
    return by_name != 0 ? by_name < 0 : a > b;
  });
  std::transform(order.begin(), order.end(), first, [&](Word index) { return arrived_[index]; });
  const auto same = [&](Word a, Word b) { return compare(a, b) == 0; };
  offsets_.erase(std::unique(first, offsets_.end(), same), offsets_.end());
}

void Builder::put_offsets() {
  const std::span<const Word> offsets = std::span{offsets_}.subspan(open_.back().first_offset);
  char* entry = extend(offsets.size_bytes());
  for (const Word offset : offsets) entry = store(entry, offset);
}

[[gnu::always_inline]] inline void Builder::close_innermost() {
  const Container& container = open_.back();
  expecting_ = container.after_end;
  finish_header(container.start, offsets_.size() - container.first_offset);
  offsets_.erase(offsets_.begin() + static_cast<std::ptrdiff_t>(container.first_offset),
                 offsets_.end());
  open_.pop_back();
}

void Builder::end_object() {
  if (!put_table_as_before()) {
    sort_members();
    put_offsets();
  }
  close_innermost();
}

void Builder::end_array() {
  ASSERT(expecting_ == Expecting::ItemOrEnd);
  put_offsets();
  close_innermost();
}

}  // namespace flowsim::doc
