#include "engines/stream/bind/window_clauses.hpp"

#include <fmt/core.h>

#include <set>
#include <span>

namespace flowsim::stream {
namespace {

Result<Duration> read_positive_duration(const Script& script, const Node& value) {
  const Duration length = TRY(read_duration(script, value));
  if (length > Duration{0}) return length;
  return script.fault("bad-window", value, "this must be at least a microsecond");
}

/// From the last arguments of a tumble or a hop: one or two intervals, and perhaps a zone.
Status read_grid(const Script& script, std::span<const Node> arguments, TimeWindow& window) {
  const bool hops = window.kind == TimeWindow::Kind::Hop;
  const std::size_t count = hops ? 2 : 1;
  const bool has_zone = arguments.size() == count + 1 && arguments.back().is(Node::Kind::String);
  if (arguments.size() != count + (has_zone ? 1 : 0) ||
      !arguments.front().is(Node::Kind::Interval) ||
      !arguments[count - 1].is(Node::Kind::Interval)) {
    const Node& call = *window.written;
    return script
        .fault("bad-window", call, fmt::format("these are not the arguments of {}", call.name))
        .with_hint(fmt::format(
            "write {}(stream [, time], {} [, 'zone']), with intervals such as 30s or 1h", call.name,
            hops ? "slide, size" : "size"));
  }
  window.slide = *parse_interval(arguments.front().name);
  window.size = *parse_interval(arguments[count - 1].name);
  if (has_zone) window.zone = arguments.back().name;
  auto grid = Grid::make(window.slide, window.size, window.zone);
  const bool blames_zone = !grid && grid.error().code == "unknown-zone";
  window.spec.grid =
      TRY(std::move(grid).at(script.locate(blames_zone ? arguments.back() : arguments.front())));
  return {};
}

Status read_session(const Script& script, const Node& call, std::span<const Node> arguments,
                    WindowSpec& spec) {
  // A zone is allowed, and checked, though no session's bounds depend on it.
  if (arguments.size() > 1 && arguments.back().is(Node::Kind::String)) {
    const std::string& zone = arguments.back().name;
    if (auto zoned = Zone::named(zone.empty() ? "UTC" : zone); !zoned) {
      zoned.error().where = script.locate(arguments.back());
      return std::move(zoned).failure();
    }
    arguments = arguments.first(arguments.size() - 1);
  }
  if (arguments.empty() || arguments.size() > 2 || !arguments.front().is(Node::Kind::Interval) ||
      !arguments.back().is(Node::Kind::Interval)) {
    return script.fault("bad-window", call, "these are not the arguments of session")
        .with_hint(
            "write session(stream [, time], timeout [, cap]), with intervals such as 30s or 1h");
  }
  spec.gap = TRY(read_positive_duration(script, arguments.front()));
  if (arguments.size() == 1) return {};
  spec.cap = TRY(read_duration(script, arguments.back()));
  if (*spec.cap >= spec.gap) return {};
  return script.fault("bad-window", arguments.back(), "a session's cap is at least its timeout");
}

Status read_emit(const Script& script, const Node& emit, WindowSpec& spec) {
  std::set<std::string> given;
  for (const Node& option : emit.children) {
    if (!given.insert(option.name).second)
      return script.fault("bad-query", option, "EMIT says this twice");
    if (option.name == "delay") spec.delay = TRY(read_duration(script, option.children.front()));
    if (option.name == "timeout")
      spec.timeout = TRY(read_positive_duration(script, option.children.front()));
    if (option.name == "periodic")
      spec.period = TRY(read_positive_duration(script, option.children.front()));
  }
  spec.on_update = given.contains("update");
  spec.repeat = given.contains("repeat");
  spec.on_close = given.contains("close") || (!spec.on_update && !spec.period);
  if (spec.period && given.contains("close")) {
    return script.fault("bad-query", emit, "EMIT is either PERIODIC or AFTER WATERMARK");
  }
  if (spec.repeat && (!spec.period || spec.on_update)) {
    return script.fault("bad-query", emit, "REPEAT goes with PERIODIC, and not with ON UPDATE");
  }
  return {};
}

}  // namespace

const Node* time_argument_of(const Node& call) {
  if (call.children.size() < 3) return nullptr;
  const Node& second = call.children[1];
  return second.is(Node::Kind::Interval) || second.is(Node::Kind::Number) ? nullptr : &second;
}

Result<TimeWindow> read_time_window(const Script& script, const Node& select,
                                    const Settings& settings, const Relation& source,
                                    const std::string& time_zone) {
  const Node& call = *window_of(select);
  TimeWindow window{.written = &call};
  const auto arguments =
      std::span{call.children}.subspan(time_argument_of(call) != nullptr ? 2 : 1);
  if (call.name == "session") {
    window.kind = TimeWindow::Kind::Session;
    TRY(read_session(script, call, arguments, window.spec));
  } else {
    window.kind = call.name == "hop" ? TimeWindow::Kind::Hop : TimeWindow::Kind::Tumble;
    window.zone = time_zone;
    TRY(read_grid(script, arguments, window));
  }
  window.spec.delay = settings.watermark_interval.value_or(source.watermark_interval);
  if (const Node* emit = select.find(Node::Kind::Emit)) TRY(read_emit(script, *emit, window.spec));
  // A table's rows are all there at once, so no window closes until the last has been read.
  if (source.is_table) {
    window.spec.delay = kLastInstant - kFirstInstant;
    window.spec.timeout.reset();
  }
  return window;
}

Result<TimeWindow> read_endless_window(const Script& script, const Node& emit) {
  for (const Node& option : emit.children) {
    if (option.name != "close" && option.name != "delay" && option.name != "timeout") continue;
    return script.fault("bad-query", option, "this option needs a tumble, hop or session in FROM")
        .with_hint("for running totals, write EMIT ON UPDATE or EMIT PERIODIC 10s");
  }
  TimeWindow window{.kind = TimeWindow::Kind::Endless, .written = &emit};
  TRY(read_emit(script, emit, window.spec));
  return window;
}

}  // namespace flowsim::stream
