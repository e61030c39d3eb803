#include "jobs/test/align_rows.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>

#include "base/assert.hpp"
#include "data/doc/order.hpp"

namespace flowsim::testing {
namespace {

/// Floats that match may differ in their last digits, and then only hash alike once rounded.
enum class Numbers { Exact, Rounded };

/// Spells which places an expected value asserts, without the values there.
void spell_shape(doc::Value expected, std::string& shape) {
  shape += '(';
  if (expected.is_object()) {
    for (const auto [name, value] : expected.members()) spell_shape(value, shape.append(name));
  } else if (expected.is_array()) {
    for (const doc::Value item : expected.items()) spell_shape(item, shape);
  }
  shape += ')';
}

/// Hashes what `value` has at the places that `model` asserts.
std::size_t hash_like(doc::Value model, doc::Value value, Numbers numbers) {
  std::size_t hash = 0;
  if (model.is_object() && value.is_object()) {
    for (const auto [name, inner] : model.members()) {
      hash = hash * 31 + hash_like(inner, value.find(name), numbers);
    }
  } else if (model.is_array() && value.is_array()) {
    for (std::size_t i = 0; i < std::min(model.size(), value.size()); ++i) {
      hash = hash * 31 + hash_like(model.item(i), value.item(i), numbers);
    }
  } else if (value.is_number() && numbers == Numbers::Rounded) {
    // Like the tolerance, this is absolute near zero and relative far from it.
    hash = std::hash<double>{}(std::round(std::asinh(value.to_double()) * 1e7));
  } else if (value) {
    hash = doc::hash(value);
  }
  return hash;
}

/// An expected row may leave out columns, and so match several rows. Pairing them is then a
/// matching in a bipartite graph. Hashing finds nearly every pair, and a search finds the rest.
class Pairing {
 public:
  Pairing(const Differ& differ, std::span<const doc::Document> expected,
          std::span<const doc::Document> actual)
      : differ_{differ},
        expected_{expected},
        actual_{actual},
        row_of_(expected.size()),
        wanted_by_(actual.size()) {}

  /// The positions of the actual rows, in their new order.
  std::vector<std::size_t> order() && {
    for (const std::vector<std::size_t>& alike : group_by_shape()) {
      pair_by_hash(alike, Numbers::Exact);
      pair_by_hash(alike, Numbers::Rounded);
    }
    // Once one is known to have no pair, the step fails however the others are paired.
    for (std::size_t wanted = 0; wanted < expected_.size(); ++wanted) {
      if (!row_of_[wanted] && !pair_by_search(wanted)) break;
    }

    std::deque<std::size_t> spare;
    for (std::size_t row = 0; row < actual_.size(); ++row) {
      if (!wanted_by_[row]) spare.push_back(row);
    }
    std::vector<std::size_t> rows;
    for (const std::optional<std::size_t>& row : row_of_) {
      if (row) {
        rows.push_back(*row);
      } else if (!spare.empty()) {
        rows.push_back(spare.front());
        spare.pop_front();
      }
    }
    rows.insert(rows.end(), spare.begin(), spare.end());
    return rows;
  }

 private:
  bool matches(std::size_t wanted, std::size_t row) const {
    return differ_.matches(expected_[wanted].root(), actual_[row].root());
  }

  void pair(std::size_t wanted, std::size_t row) {
    row_of_[wanted] = row;
    wanted_by_[row] = wanted;
  }

  /// The expected rows, grouped by what they assert. Those that assert most choose first.
  std::vector<std::vector<std::size_t>> group_by_shape() const {
    std::map<std::pair<std::ptrdiff_t, std::string>, std::vector<std::size_t>> by_shape;
    for (std::size_t wanted = 0; wanted < expected_.size(); ++wanted) {
      std::string shape;
      spell_shape(expected_[wanted].root(), shape);
      by_shape[{-std::count(shape.begin(), shape.end(), '('), shape}].push_back(wanted);
    }
    std::vector<std::vector<std::size_t>> groups;
    groups.reserve(by_shape.size());
    for (auto& [shape, alike] : by_shape) groups.push_back(std::move(alike));
    return groups;
  }

  void pair_by_hash(const std::vector<std::size_t>& alike, Numbers numbers) {
    const doc::Value model = expected_[alike.front()].root();
    // Each list is backwards, so that its earliest row is the cheapest to take.
    std::unordered_map<std::size_t, std::vector<std::size_t>> free_rows;
    for (std::size_t row = actual_.size(); row-- > 0;) {
      if (wanted_by_[row]) continue;
      free_rows[hash_like(model, actual_[row].root(), numbers)].push_back(row);
    }
    for (const std::size_t wanted : alike) {
      if (row_of_[wanted]) continue;
      auto& rows = free_rows[hash_like(model, expected_[wanted].root(), numbers)];
      if (rows.empty() || !matches(wanted, rows.back())) continue;
      pair(wanted, rows.back());
      rows.pop_back();
    }
  }

  /// Looks, breadth first, for a chain of expected rows that can each give up their row for
  /// another, the last for one that is free.
  bool pair_by_search(std::size_t start) {
    std::vector<std::optional<std::size_t>> claimed_by(actual_.size());
    for (std::deque<std::size_t> waiting{start}; !waiting.empty(); waiting.pop_front()) {
      const std::size_t wanted = waiting.front();
      for (std::size_t row = 0; row < actual_.size(); ++row) {
        if (claimed_by[row] || !matches(wanted, row)) continue;
        claimed_by[row] = wanted;
        if (const auto holder = wanted_by_[row]) {
          waiting.push_back(*holder);
          continue;
        }
        for (std::optional<std::size_t> freed = row; freed;) {
          const std::size_t taken = *freed;
          const auto taker = claimed_by[taken];
          ASSERT(taker);
          freed = row_of_[*taker];
          pair(*taker, taken);
        }
        return true;
      }
    }
    return false;
  }

  const Differ& differ_;
  std::span<const doc::Document> expected_;
  std::span<const doc::Document> actual_;
  /// The pairs, from each side.
  std::vector<std::optional<std::size_t>> row_of_;
  std::vector<std::optional<std::size_t>> wanted_by_;
};

}  // namespace

void align_rows(const Differ& differ, std::span<const doc::Document> expected,
                std::vector<doc::Document>& actual) {
  std::vector<doc::Document> aligned;
  aligned.reserve(actual.size());
  for (const std::size_t row : Pairing{differ, expected, actual}.order()) {
    aligned.push_back(std::move(actual[row]));
  }
  actual = std::move(aligned);
}

}  // namespace flowsim::testing
