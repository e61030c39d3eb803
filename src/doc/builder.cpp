#include "doc/builder.hpp"

#include <algorithm>
#include <new>

namespace flowsim::doc {

using packing::Word;

void Builder::grow(std::size_t count) {
  // Offsets are 32 bits wide, so a larger value is out of memory as far as we are concerned.
  if (size_ + count > std::numeric_limits<Word>::max()) throw std::bad_alloc{};
  bytes_.resize(std::max({size_ + count, 2 * bytes_.size(), std::size_t{256}}));
}

void Builder::begin_object(Value object) {
  begin(Kind::Object);
  const std::string_view packed = object.packed();
  const std::size_t table = packed.size() - object.size() * sizeof(Word);
  put_bytes(packed.substr(packing::kHeaderSize, table - packing::kHeaderSize));
  for (std::size_t at = table; at < packed.size(); at += sizeof(Word)) {
    offsets_.push_back(packing::load<Word>(packed.data() + at));
  }
}

void Builder::sort_members(const Container& object) {
  const char* start = bytes_.data() + object.start;
  const auto order = [start](Word a, Word b) {
    return compare_names(packing::load_text(start + a), packing::load_text(start + b));
  };
  const auto first = offsets_.begin() + static_cast<std::ptrdiff_t>(object.first_offset);
  const auto out_of_order = [&](Word a, Word b) { return order(a, b) >= 0; };
  if (std::adjacent_find(first, offsets_.end(), out_of_order) == offsets_.end()) return;

  // Of equal names the latest sorts first, and is the one that std::unique keeps.
  std::sort(first, offsets_.end(), [&](Word a, Word b) {
    const int by_name = order(a, b);
    return by_name != 0 ? by_name < 0 : a > b;
  });
  const auto same = [&](Word a, Word b) { return order(a, b) == 0; };
  offsets_.erase(std::unique(first, offsets_.end(), same), offsets_.end());
}

void Builder::end() {
  const Container container = open_.back();
  open_.pop_back();
  if (container.kind == Kind::Object) sort_members(container);

  const auto count = static_cast<Word>(offsets_.size() - container.first_offset);
  put_bytes({reinterpret_cast<const char*>(offsets_.data() + container.first_offset),
             count * sizeof(Word)});
  offsets_.resize(container.first_offset);
  const auto total = static_cast<Word>(size_ - container.start);
  std::memcpy(&bytes_[container.start + packing::kSizeAt], &total, sizeof total);
  std::memcpy(&bytes_[container.start + packing::kCountAt], &count, sizeof count);
}

}  // namespace flowsim::doc
