#include "data/doc/builder.hpp"

#include <algorithm>
#include <array>
#include <new>
#include <numeric>

namespace flowsim::doc {

using packing::Word;

void Builder::grow(std::size_t count) {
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
  const std::size_t before = object.lower_bound(name);
  const bool replaces = before < object.size() && same_name(object.member(before).name, name);
  const std::string_view packed = object.packed();
  const std::size_t table = packed.size() - object.size() * sizeof(Word);

  // The new member goes after the old ones, where the offset table was, and its offset is spliced
  // into the table in order. A replaced member's bytes stay, with no offset leading to them.
  note_value();
  const std::size_t start = size_;
  put_bytes(packed.substr(0, table));
  put_text(name);
  put_bytes(member.packed());
  put_bytes(packed.substr(table, before * sizeof(Word)));
  put(static_cast<Word>(table));
  put_bytes(packed.substr(table + (replaces ? before + 1 : before) * sizeof(Word)));
  finish_header(start, replaces ? object.size() : object.size() + 1);
}

void Builder::finish_header(std::size_t start, std::size_t count) {
  const std::array header{static_cast<Word>(size_ - start), static_cast<Word>(count)};
  std::memcpy(&bytes_[start + packing::kSizeAt], header.data(), sizeof header);
}

void Builder::sort_members(const Container& object) {
  const char* start = bytes_.data() + object.start;
  const auto order = [start](Word a, Word b) {
    return compare_names(packing::load_text(start + a), packing::load_text(start + b));
  };
  const auto first = offsets_.begin() + static_cast<std::ptrdiff_t>(object.first_offset);
  const auto is_sorted = [&] {
    const auto out_of_order = [&](Word a, Word b) { return order(a, b) >= 0; };
    return std::adjacent_find(first, offsets_.end(), out_of_order) == offsets_.end();
  };
  if (is_sorted()) return;

  // The documents of a stream list their members alike, so the last order found usually fits.
  arrived_.assign(first, offsets_.end());
  const auto arrange = [&] {
    std::transform(last_order_.begin(), last_order_.end(), first,
                   [&](Word i) { return arrived_[i]; });
  };
  if (last_order_.size() == arrived_.size()) {
    arrange();
    if (is_sorted()) return;
  }
  last_order_.resize(arrived_.size());
  std::iota(last_order_.begin(), last_order_.end(), 0);
  // Of equal names the latest sorts first, and is the one that std::unique keeps.
  std::sort(last_order_.begin(), last_order_.end(), [&](Word a, Word b) {
    const int by_name = order(arrived_[a], arrived_[b]);
    return by_name != 0 ? by_name < 0 : a > b;
  });
  arrange();
  const auto same = [&](Word a, Word b) { return order(a, b) == 0; };
  offsets_.erase(std::unique(first, offsets_.end(), same), offsets_.end());
}

void Builder::end() {
  ASSERT(expecting_ == Expecting::ItemOrEnd || expecting_ == Expecting::KeyOrEnd);
  const Container container = open_.back();
  open_.pop_back();
  if (expecting_ == Expecting::KeyOrEnd) sort_members(container);
  expecting_ = container.after_end;

  const auto count = static_cast<Word>(offsets_.size() - container.first_offset);
  put_bytes({reinterpret_cast<const char*>(offsets_.data() + container.first_offset),
             count * sizeof(Word)});
  offsets_.resize(container.first_offset);
  finish_header(container.start, count);
}

}  // namespace flowsim::doc
