#include "engines/row_windows/ranking.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <span>

#include "base/assert.hpp"
#include "data/doc/order.hpp"

namespace flowsim::row_windows {
namespace {

// Comparing documents' values is slow. So where a column holds one kind of value, each is turned
// into an unsigned integer that orders as the value does, and those keys are sorted instead.

struct SortItem {
  std::uint64_t key;
  RowIndex row;
  /// Set by sorting: its value is greater than that of the item before.
  bool is_new;
};

using SortItems = std::span<SortItem>;

constexpr std::uint64_t kSignBit = std::uint64_t{1} << 63;
/// How much of a string fits in a key, beside a byte for its length.
constexpr std::size_t kPieceBytes = 7;

/// Sorts by one 11-bit digit at a time, lowest first, skipping bits that are the same in every key.
void radix_sort(SortItems items) {
  constexpr int kDigitBits = 11;
  constexpr std::size_t kDigits = std::size_t{1} << kDigitBits;
  std::uint64_t varying = 0;
  for (const SortItem& item : items) varying |= item.key ^ items.front().key;
  std::vector<SortItem> spare(items.size());
  SortItems from = items;
  SortItems to = spare;
  while (varying != 0) {
    const int shift = std::countr_zero(varying);
    varying &= ~(std::uint64_t{kDigits - 1} << shift);
    std::array<RowIndex, kDigits> next{};
    for (const SortItem& item : from) ++next[(item.key >> shift) % kDigits];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), RowIndex{0});
    for (const SortItem& item : from) to[next[(item.key >> shift) % kDigits]++] = item;
    std::swap(from, to);
  }
  if (from.data() != items.data()) std::copy(from.begin(), from.end(), items.begin());
}

/// Sorts, and sets `is_new`.
void sort_by_key(SortItems items) {
  constexpr std::size_t kFewItems = 512;
  const auto less = [](const SortItem& a, const SortItem& b) { return a.key < b.key; };
  if (items.size() < kFewItems) {
    std::sort(items.begin(), items.end(), less);
  } else if (!std::is_sorted(items.begin(), items.end(), less)) {
    radix_sort(items);
  }
  for (std::size_t i = 0; i < items.size(); ++i)
    items[i].is_new = i == 0 || items[i].key != items[i - 1].key;
}

/// A double's bits order as its size does. So negatives are inverted, and the rest are put above
/// them. -0.0 ties with 0.0.
std::uint64_t key_of_real(double number) {
  const auto bits = std::bit_cast<std::uint64_t>(number == 0 ? 0.0 : number);
  return (bits & kSignBit) != 0 ? ~bits : bits | kSignBit;
}

/// The first seven bytes of `text`, padded with zeros, and then a byte for its length, in which 8
/// means that there is more.
std::uint64_t key_of_text(std::string_view text) {
  std::uint64_t key = 0;
  for (std::size_t i = 0; i < kPieceBytes; ++i)
    key = key << 8 | (i < text.size() ? static_cast<unsigned char>(text[i]) : 0U);
  return key << 8 | std::min(text.size(), kPieceBytes + 1);
}

/// Sorts by a piece of each string, then each run of ties by its next piece.
void sort_strings(SortItems all, const Column& column) {
  std::vector<std::pair<SortItems, std::size_t>> pending{{all, 0}};
  while (!pending.empty()) {
    const auto [items, offset] = pending.back();
    pending.pop_back();
    for (SortItem& item : items)
      item.key = key_of_text(column[item.row].as_string().substr(offset));
    sort_by_key(items);
    for (std::size_t first = 0; first < items.size();) {
      std::size_t last = first + 1;
      while (last < items.size() && !items[last].is_new) ++last;
      const bool has_more_text = (items[first].key & 0xFF) > kPieceBytes;
      if (last - first > 1 && has_more_text)
        pending.emplace_back(items.subspan(first, last - first), offset + kPieceBytes);
      first = last;
    }
  }
}

/// The slow way, which suits any values.
void sort_mixed(SortItems items, const Column& column) {
  const auto less = [&](const SortItem& a, const SortItem& b) {
    return doc::compare(column[a.row], column[b.row]) < 0;
  };
  std::sort(items.begin(), items.end(), less);
  for (std::size_t i = 0; i < items.size(); ++i)
    items[i].is_new = i == 0 || less(items[i - 1], items[i]);
}

bool is_exact_as_real(doc::Value value) {
  constexpr std::int64_t kMost = std::int64_t{1} << 53;
  if (!value.is(doc::Kind::Integer)) return value.is(doc::Kind::Float);
  return value.as_integer() >= -kMost && value.as_integer() <= kMost;
}

void sort_values(SortItems items, const Column& column) {
  const auto all = [&](auto fits) {
    return std::all_of(items.begin(), items.end(),
                       [&](const SortItem& item) { return fits(column[item.row]); });
  };
  const auto sort_by = [&](auto key_of) {
    for (SortItem& item : items) item.key = key_of(column[item.row]);
    sort_by_key(items);
  };
  if (all([](doc::Value value) { return value.is(doc::Kind::Integer); })) {
    // Flipping the sign bit puts the negatives first.
    sort_by(
        [](doc::Value value) { return static_cast<std::uint64_t>(value.as_integer()) ^ kSignBit; });
  } else if (all(is_exact_as_real)) {
    sort_by([](doc::Value value) { return key_of_real(value.to_double()); });
  } else if (all([](doc::Value value) { return value.is(doc::Kind::Boolean); })) {
    sort_by([](doc::Value value) { return value.as_boolean() ? 1U : 0U; });
  } else if (all([](doc::Value value) { return value.is_string(); })) {
    sort_strings(items, column);
  } else {
    sort_mixed(items, column);
  }
}

}  // namespace

Ranking Ranking::of(const Column& column) {
  std::vector<SortItem> items;
  items.reserve(column.size());
  for (RowIndex row = 0; row < column.size(); ++row) {
    if (!column[row].is_null()) items.push_back({0, row, false});
  }
  sort_values(items, column);

  Ranking ranking;
  for (const SortItem& item : items) ranking.distinct += item.is_new ? 1 : 0;
  ranking.ranks.assign(column.size(), ranking.distinct);
  RowIndex seen = 0;
  for (const SortItem& item : items) {
    seen += item.is_new ? 1 : 0;
    ranking.ranks[item.row] = seen - 1;
  }
  return ranking;
}

void Ranking::sort(std::vector<RowIndex>& rows, bool descending) const {
  ASSERT(rows.size() == ranks.size());
  const auto place = [&](RowIndex rank) {
    return descending && rank < distinct ? distinct - 1 - rank : rank;
  };
  // Count the rows of each rank, and from that find where the next row of each rank goes.
  std::vector<RowIndex> next(std::size_t{distinct} + 1);
  for (const RowIndex rank : ranks) ++next[place(rank)];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), RowIndex{0});
  std::vector<RowIndex> sorted(rows.size());
  for (const RowIndex row : rows) sorted[next[place(ranks[row])]++] = row;
  rows = std::move(sorted);
}

}  // namespace flowsim::row_windows
