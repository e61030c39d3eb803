#include "engines/stream/streaming/window_clauses.hpp"

#include <set>

#include "engines/stream/bind/functions.hpp"
#include "engines/stream/streaming/settings.hpp"

namespace flowsim::stream {
namespace {

Result<Duration> read_positive_duration(const Script& script, const Node& value) {
  const Duration length = TRY(read_duration(script, value));
  if (length > Duration{0}) return length;
  return script.fault("bad-window", value, "this must be at least a microsecond");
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

Result<WindowClauses> read_window_clauses(const Script& script, const Node& select,
                                          const Settings& settings, const SourceFacts& source) {
  const Node& call = *window_of(select);
  WindowClauses clauses;
  auto arguments = std::span{call.children}.subspan(1);
  if (arguments.size() > 1 && !arguments.front().is(Node::Kind::Interval) &&
      !arguments.front().is(Node::Kind::Number)) {
    clauses.time = &arguments.front();
    arguments = arguments.subspan(1);
  }
  if (call.name == "session") {
    TRY(read_session(script, call, arguments, clauses.spec));
  } else {
    const std::string& column = (clauses.time ? *clauses.time : settings.event_time_column).name;
    const auto zone = source.zones.find(column.empty() ? std::string{kTimeColumn} : column);
    clauses.spec.grid =
        TRY(read_grid(script, call, arguments, zone == source.zones.end() ? "" : zone->second));
  }
  clauses.spec.delay = settings.watermark_interval.value_or(source.watermark_interval);
  clauses.spec.read_delay = source.read_delay;
  if (const Node* emit = select.find(Node::Kind::Emit)) TRY(read_emit(script, *emit, clauses.spec));
  return clauses;
}

}  // namespace flowsim::stream
