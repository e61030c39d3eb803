#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <random>
#include <set>

#include "data/doc/json_parser.hpp"
#include "data/doc/json_writer.hpp"
#include "engines/stream/window/windower.hpp"
#include "support/check.hpp"
#include "support/property.hpp"

namespace flowsim::stream {
namespace {

/// Times are in microseconds, so that rows often fall exactly on a bound.
using Micros = std::int64_t;
constexpr Micros kNoWatermark = -1'000'000;

struct ModelRow {
  Micros time;
  int key;
  int value;
  bool rejected;
  int arrival;
};

/// Keeps every row of every window, and looks at all of them at every step.
struct WindowModel {
  struct Held {
    int key;
    Micros start;
    Micros end;
    Micros last;
    /// By arrival.
    std::map<int, int> values;
    bool changed = true;
  };

  WindowSpec spec;
  Micros slide = 0;
  Micros size = 0;
  bool partitioned = false;
  bool on_clock = false;

  std::vector<Held> open;
  std::vector<Held> waiting;
  std::vector<Micros> largest = std::vector(3, kNoWatermark);
  std::vector<Micros> watermark = largest;
  std::vector<Micros> closed_through = largest;
  Micros last_row_at = 0;
  bool new_rows = false;
  std::string log;

  int part(int key) const { return partitioned ? key : 0; }
  Micros gap() const { return spec.gap.count(); }
  Micros cap() const { return spec.cap ? spec.cap->count() : 1'000'000; }

  void emit(std::vector<Held> windows, bool changed_only) {
    std::sort(windows.begin(), windows.end(), [](const Held& a, const Held& b) {
      return std::tie(a.end, a.key) < std::tie(b.end, b.key);
    });
    for (const Held& held : windows) {
      if (changed_only && !held.changed) continue;
      std::vector<int> values;
      values.reserve(held.values.size());
      for (const auto& [arrival, value] : held.values) values.push_back(value);
      const std::set distinct(values.begin(), values.end());
      log +=
          fmt::format("{}..{} {} [{},{},{},{},{},[{}]]\n", held.start, held.end, held.key,
                      values.size(), std::reduce(values.begin(), values.end()), *distinct.rbegin(),
                      distinct.size(), values.back(), fmt::join(values, ","));
    }
  }

  void close(bool all) {
    std::erase_if(open, [&](const Held& held) {
      if (!all && watermark[part(held.key)] < held.end + (spec.grid ? 0 : 1)) return false;
      closed_through[held.key] =
          std::max(closed_through[held.key], std::min(held.last + gap(), held.start + cap() - 1));
      Micros& mark = watermark[part(held.key)];
      if (all) mark = std::max({mark, largest[part(held.key)] + 1, spec.grid ? held.end : mark});
      waiting.push_back(held);
      return true;
    });
    if (all || !spec.period) emit(std::exchange(waiting, {}), !spec.on_close);
    new_rows = new_rows && !all;
  }

  void follow(Micros now) {
    if (!on_clock) return;
    for (Micros& mark : watermark) mark = std::max(mark, now - spec.delay.count());
    close(false);
  }

  void report() {
    waiting.insert(waiting.end(), open.begin(), open.end());
    emit(std::exchange(waiting, {}), spec.on_update);
    for (Held& held : open) held.changed = false;
  }

  bool add(const ModelRow& row, Micros now) {
    follow(now);
    last_row_at = now;
    largest[part(row.key)] = std::max(largest[part(row.key)], row.time);
    Micros& mark = watermark[part(row.key)];
    mark = std::max(mark, row.time - spec.delay.count());
    close(false);
    if (row.rejected) return false;
    return spec.grid ? add_to_grid(row, mark) : add_to_session(row, mark);
  }

  bool add_to_grid(const ModelRow& row, Micros mark) {
    bool late = false;
    for (Micros start = row.time - size + 1; start <= row.time; ++start) {
      if (start % slide != 0) continue;
      if (start + size <= mark) {
        late = true;
        continue;
      }
      auto held = std::find_if(open.begin(), open.end(), [&](const Held& one) {
        return one.key == row.key && one.start == start;
      });
      if (held == open.end()) held = open.insert(held, {row.key, start, start + size});
      held->values[row.arrival] = row.value;
      new_rows = held->changed = true;
    }
    return late;
  }

  bool add_to_session(const ModelRow& row, Micros mark) {
    const auto of_key = [&](const Held& held) { return held.key == row.key; };
    if (std::none_of(open.begin(), open.end(), of_key) &&
        mark > closed_through[row.key] + 8 * gap()) {
      closed_through[row.key] = kNoWatermark;
    }
    if (row.time <= closed_through[row.key]) return true;
    std::vector<Held> others = open;
    std::sort(others.begin(), others.end(),
              [](const Held& a, const Held& b) { return a.start < b.start; });
    Held joined{row.key, row.time, 0, row.time, {{row.arrival, row.value}}};
    // Capped sessions may overlap, and then a row belongs to the later.
    Micros latest_start = kNoWatermark;
    for (const Held& held : others) {
      if (of_key(held) && held.start <= row.time) latest_start = held.start;
    }
    const auto take_in = [&](const Held& held) {
      if (held.start < latest_start) return false;
      const Micros start = std::min(joined.start, held.start);
      const Micros last = std::max(joined.last, held.last);
      const bool apart = held.start > joined.last + gap() || joined.start > held.last + gap();
      if (!of_key(held) || apart || last >= start + cap()) return false;
      joined.start = start;
      joined.last = last;
      joined.values.insert(held.values.begin(), held.values.end());
      return true;
    };
    for (auto held = others.begin(); held != others.end();) {
      held = take_in(*held) ? others.erase(held) : held + 1;
    }
    joined.end = std::min(joined.last + gap(), joined.start + cap());
    if (joined.end < mark) return true;
    open = others;
    open.push_back(joined);
    new_rows = true;
    return false;
  }

  /// What the clock does once the rows of `now` have been read.
  void end_instant(Micros now) {
    follow(now);
    if (spec.period && now > 0 && now % spec.period->count() == 0) {
      if (std::exchange(new_rows, false) || spec.repeat) report();
    }
    if (spec.timeout && now == last_row_at + spec.timeout->count()) close(true);
  }
};

/// Runs one random story through the model and a Windower.
class WindowTrial {
 public:
  explicit WindowTrial(std::uint32_t seed)
      : random_{seed}, model_{pick_model()}, windower_{model_.spec, {}} {}

  std::pair<std::string, std::string> run() {
    Micros front = -20;
    int arrivals = 0;
    for (Micros now = 0; now < 60; ++now) {
      for (int left = pick(2) == 0 ? 0 : pick(5); left > 0; --left) {
        front += pick(25) == 0 ? pick(60) : pick(3);
        const Micros time = model_.on_clock ? now : front - (pick(3) == 0 ? pick(25) : 0);
        add({time, pick(3), pick(6), pick(8) == 0, arrivals++}, now);
        if (left == 1 || pick(3) == 0) commit(now);
      }
      end_instant(now);
      if (now == 59 || pick(50) == 0) drain(now);
    }
    return {log_, model_.log};
  }

  Status operator()(std::span<const GroupResult> results) const {
    for (const GroupResult& result : results) {
      const auto& bounds = result.bounds;
      RC_ASSERT(unix_micros(bounds.end) == unix_micros(results.front().bounds.end));
      log_ += fmt::format("{}..{} {} {}\n", unix_micros(bounds.start), unix_micros(bounds.end),
                          result.group.item(0).to_double(), doc::to_json(result.values));
    }
    return {};
  }

 private:
  int pick(int choices) { return static_cast<int>(random_() % choices); }

  WindowModel pick_model() {
    using Kind = Aggregate::Kind;
    WindowModel model;
    WindowSpec& spec = model.spec;
    spec.aggregates = {{Kind::CountRows},     {Kind::Sum},    {Kind::Max},
                       {Kind::CountDistinct}, {Kind::Latest}, {Kind::GroupArray}};
    model.partitioned = pick(2) == 0;
    model.on_clock = pick(4) == 0;
    model.slide = 1 + pick(6);
    model.size = model.slide + (pick(3) == 0 ? 0 : pick(20));
    if (pick(2) == 0) {
      spec.grid = test::must(Grid::make({model.slide, Interval::Unit::Microsecond},
                                        {model.size, Interval::Unit::Microsecond}, ""));
    }
    spec.gap = Duration{model.slide};
    if (pick(2) == 0) spec.cap = Duration{model.size};
    if (pick(2) == 0) spec.delay = Duration{pick(30)};
    if (pick(3) == 0) spec.period = Duration{1 + pick(9)};
    if (pick(4) == 0) spec.timeout = Duration{1 + pick(6)};
    spec.on_update = pick(2) == 0;
    spec.repeat = pick(2) == 0;
    spec.on_close = !spec.period && (!spec.on_update || pick(2) == 0);
    return model;
  }

  void add(const ModelRow& row, Micros now) {
    doc::Builder parts;
    parts.begin_array();
    parts.integer(row.value);
    parts.begin_array();
    pick(2) == 0 ? parts.integer(row.key) : parts.real(row.key);
    parts.end();
    parts.end();
    const std::vector arguments(5, parts.view().item(0));
    const doc::Value key = parts.view().item(1);
    const WindowRow read{from_unix_micros(row.time), model_.on_clock,
                         model_.partitioned ? key : doc::Value{}, row.rejected ? doc::Value{} : key,
                         arguments};
    if (test::must(windower_.add(read, from_unix_micros(now), *this))) log_ += "late\n";
    if (model_.add(row, now)) model_.log += "late\n";
  }

  void commit(Micros now) {
    test::must(windower_.commit(from_unix_micros(now), *this));
    if (model_.spec.on_update && !model_.spec.period) model_.report();
    if (pick(8) != 0) return;
    const std::string text = doc::to_json(windower_.save().root());
    windower_ = Windower{model_.spec, {}};
    test::must(windower_.restore(test::must(doc::parse_json(text)).root()));
    RC_ASSERT(doc::to_json(windower_.save().root()) == text);
  }

  void end_instant(Micros now) {
    const auto timer = [&] { return unix_micros(windower_.next_timer().value_or(kLastInstant)); };
    model_.end_instant(now);
    RC_ASSERT(timer() >= now);
    if (timer() == now) {
      test::must(windower_.fire_timer(from_unix_micros(now), *this));
      commit(now);
      RC_ASSERT(timer() > now);
    }
    for (std::string* log : {&log_, &model_.log}) *log += fmt::format("after {}\n", now);
  }

  void drain(Micros now) {
    model_.close(true);
    test::must(windower_.drain(from_unix_micros(now), *this));
    commit(now);
    RC_ASSERT(!windower_.holds_results() && !windower_.next_timer());
  }

  std::mt19937 random_;
  WindowModel model_;
  Windower windower_;
  mutable std::string log_;
};

TEST_CASE("windows agree with a model that keeps every row") {
  test::check_property(
      [] {
        const auto seed =
            *rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
        const auto [actual, expected] = WindowTrial{seed}.run();
        RC_ASSERT(actual == expected);
      },
      600);
}

}  // namespace
}  // namespace flowsim::stream
