#include "sim/plan/nearest_name.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "base/suggest.hpp"

namespace flowsim::plan {
namespace {

/// The edit distances from each prefix of a name to each prefix of a candidate. Moving to another
/// candidate keeps the rows of the prefix that the two share.
class DistanceTable {
 public:
  explicit DistanceTable(std::string_view name) : name_{name}, rows_{Row(name.size() + 1)} {
    std::iota(rows_[0].begin(), rows_[0].end(), 0);
  }

  /// False if it stopped at a `prefix` that no ending brings within `limit`.
  bool follow(std::string_view candidate, std::size_t limit) {
    while (!candidate.starts_with(prefix_)) prefix_.pop_back();
    rows_.resize(prefix_.size() + 1);
    while (*std::min_element(rows_.back().begin(), rows_.back().end()) <= limit) {
      if (prefix_.size() == candidate.size()) return true;
      extend(candidate[prefix_.size()]);
    }
    return false;
  }

  const std::string& prefix() const { return prefix_; }
  std::size_t distance() const { return rows_.back().back(); }

 private:
  using Row = std::vector<std::size_t>;

  void extend(char c) {
    const Row& above = rows_.back();
    Row row(above.size(), rows_.size());
    for (std::size_t j = 1; j < row.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (name_[j - 1] == c ? 0 : 1)});
      if (j > 1 && !prefix_.empty() && c == name_[j - 2] && prefix_.back() == name_[j - 1]) {
        row[j] = std::min(row[j], rows_[rows_.size() - 2][j - 2] + 1);
      }
    }
    rows_.push_back(std::move(row));
    prefix_ += c;
  }

  std::string_view name_;
  std::string prefix_;
  std::vector<Row> rows_;
};

}  // namespace

std::optional<std::string> nearest_name(std::string_view name, std::span<const std::string> sorted,
                                        std::size_t limit) {
  constexpr std::size_t kLongest = 1000;
  if (name.size() > kLongest) return std::nullopt;
  // The tightest limit prunes the most, and its first match is the answer.
  for (std::size_t allowed = 0; allowed <= limit; ++allowed) {
    DistanceTable table{name};
    const auto has_prefix = [&](const std::string& n) { return n.starts_with(table.prefix()); };
    for (auto at = sorted.begin(); at != sorted.end();) {
      const bool is_hopeless = !table.follow(*at, allowed);
      if (!is_hopeless && table.distance() <= allowed) return *at;
      at = is_hopeless ? std::partition_point(at, sorted.end(), has_prefix) : at + 1;
    }
  }
  return std::nullopt;
}

std::string suggest_name(std::string_view name, std::span<const std::string> sorted,
                         std::string otherwise) {
  const auto best = nearest_name(name, sorted, 4);
  return best ? proposal(*best) : std::move(otherwise);
}

}  // namespace flowsim::plan
