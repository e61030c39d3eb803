#include "jobs/test/fuzz/simplify.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"
#include "data/doc/order.hpp"
#include "data/yaml/edit/spelling.hpp"
#include "jobs/test/fuzz/values.hpp"
#include "jobs/test/shrink.hpp"

namespace flowsim::testing {
namespace {

/// The plainest values of its kind, best first, down to the one before `value` itself.
std::vector<doc::Document> plainer_than(doc::Value value) {
  std::vector<doc::Document> plain;
  if (value.is_string()) plain = {string_value("a"), string_value("b"), string_value("c")};
  if (value.is_number())
    plain = {number_value(1), number_value(2), number_value(3), number_value(0)};
  const auto own = std::find_if(plain.begin(), plain.end(), [&](const doc::Document& one) {
    return doc::equal(one.root(), value);
  });
  plain.erase(own, plain.end());
  return plain;
}

class Simplifier {
 public:
  Simplifier(History history, HistoryMaker& rules, std::size_t budget,
             FunctionRef<bool(const History&)> still_fails)
      : best_{std::move(history)}, rules_{rules}, budget_{budget}, still_fails_{still_fails} {}

  History run() && {
    // Each kind of change can open the way for another.
    do {
      has_improved_ = false;
      drop_moves();
      shorten_advances();
      drop_properties();
      use_plainer_values();
    } while (has_improved_ && budget_ > 0);
    return std::move(best_);
  }

 private:
  bool accept(History& candidate) {
    if (budget_ == 0 || !rules_.mend(candidate)) return false;
    --budget_;
    if (!still_fails_(candidate)) return false;
    best_ = candidate;
    has_improved_ = true;
    return true;
  }

  void drop_moves() {
    shrink(best_, SIZE_MAX, [&](History& candidate) { return accept(candidate); });
    // Some moves matter only as a pair, such as a creation and the deletion that undoes it.
    constexpr std::size_t kMostMovesToPair = 12;
    for (std::size_t first = 0; best_.size() <= kMostMovesToPair && first < best_.size(); ++first) {
      for (std::size_t second = first + 1; second < best_.size(); ++second) {
        History candidate = best_;
        candidate.erase(candidate.begin() + static_cast<std::ptrdiff_t>(second));
        candidate.erase(candidate.begin() + static_cast<std::ptrdiff_t>(first));
        accept(candidate);
      }
    }
  }

  void shorten_advances() {
    for (std::size_t index = 0; index < best_.size(); ++index) {
      if (best_[index].document) continue;
      const std::size_t next = index + 1;
      if (next < best_.size() && !best_[next].document && best_[next].part == best_[index].part) {
        History joined = best_;
        joined[index].advance += joined[next].advance;
        joined.erase(joined.begin() + static_cast<std::ptrdiff_t>(next));
        accept(joined);
      }
      History shorter = best_;
      shorter[index].advance = std::chrono::seconds{1};
      if (best_[index].advance > shorter[index].advance) accept(shorter);
    }
  }

  /// Tries `value` at a place of one move, and first at every place that is tied to that one.
  bool try_value(std::size_t index, const doc::Pointer& place, doc::Value value) {
    const doc::Document old{place.find(best_[index].document.root())};
    History everywhere = best_;
    for (Move& move : everywhere) {
      if (!move.document) continue;
      // Equal values may be why two documents meet. A property is tied to its namesakes.
      for (const doc::Pointer& other :
           value ? places_in(move.document.root()) : std::vector{place}) {
        const doc::Value there = other.find(move.document.root());
        if (value ? doc::equal(there, old.root()) && other != operation_place()
                  : static_cast<bool>(there)) {
          move.document = with_value(move.document.root(), other, value);
        }
      }
    }
    History alone = best_;
    alone[index].document = with_value(alone[index].document.root(), place, value);
    const auto is_same = [](const Move& a, const Move& b) {
      return doc::equal(a.document.root(), b.document.root());
    };
    return accept(everywhere) ||
           (!std::equal(alone.begin(), alone.end(), everywhere.begin(), is_same) && accept(alone));
  }

  void drop_properties() {
    for (std::size_t index = 0; index < best_.size(); ++index) {
      std::vector<doc::Pointer> places = places_in(best_[index].document.root());
      for (std::size_t at = 0; at < places.size();) {
        if (try_value(index, places[at], {})) {
          places = places_in(best_[index].document.root());
        } else {
          ++at;
        }
      }
    }
  }

  void use_plainer_values() {
    for (std::size_t index = 0; index < best_.size(); ++index) {
      for (const doc::Pointer& place : places_in(best_[index].document.root())) {
        if (place == operation_place()) continue;
        for (const doc::Document& plainer :
             plainer_than(place.find(best_[index].document.root()))) {
          if (try_value(index, place, plainer.root())) break;
        }
      }
    }
  }

  History best_;
  HistoryMaker& rules_;
  std::size_t budget_;
  FunctionRef<bool(const History&)> still_fails_;
  bool has_improved_ = false;
};

}  // namespace

History simplify(History history, HistoryMaker& rules, std::size_t budget,
                 FunctionRef<bool(const History&)> still_fails) {
  return Simplifier{std::move(history), rules, budget, still_fails}.run();
}

bool is_slow_to_repeat(const Diagnostic& failure) {
  return failure.code == "module-timeout" || failure.code == "step-limit" ||
         failure.code == "memory-limit";
}

plan::Step as_step(const Move& move, const Location& where) {
  if (!move.document) return {plan::Advance{move.advance}, where};
  return {plan::Ingest{move.collection, {move.document}}, where};
}

std::string spell_move(const plan::Plan& plan, const Move& move) {
  if (!move.document) return spell_advance(move.advance);
  const collection::Collection& collection = plan.collections[move.collection];
  const auto members =
      edit::spell_members(move.document.root(), edit::Syntax::Yaml, collection.key);
  return fmt::format("- ingest: {{collection: {}, documents: [{{{}}}]}}",
                     edit::spell_string(collection.name), join(members, ", "));
}

std::string spell_advance(Duration by) {
  constexpr auto kUnits =
      std::to_array<std::pair<std::int64_t, char>>({{3600, 'h'}, {60, 'm'}, {1, 's'}});
  std::int64_t seconds =
      std::max<std::int64_t>(std::chrono::ceil<std::chrono::seconds>(by).count(), 1);
  std::string text = "- advance: ";
  for (const auto& [length, letter] : kUnits) {
    if (seconds >= length) text += fmt::format("{}{}", seconds / length, letter);
    seconds %= length;
  }
  return text;
}

std::string spell_start() { return "- at: " + format_instant(kHistoryStart); }

}  // namespace flowsim::testing
