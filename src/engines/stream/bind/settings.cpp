#include "engines/stream/bind/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/suggest.hpp"
#include "base/text.hpp"

namespace flowsim::stream {
namespace {

constexpr std::array<std::string_view, 3> kLiveSettings{"event_time_column", "watermark_interval",
                                                        "eps"};

Status take_setting(const Script& script, const Node& setting, Settings& settings) {
  const Node& value = setting.children.front();
  if (setting.name == "watermark_interval") {
    settings.watermark_interval = TRY(read_duration(script, value));
  } else if (setting.name == "event_time_column") {
    if (!value.is(Node::Kind::String) && !value.is(Node::Kind::Column)) {
      return script.fault("bad-query", value, "event_time_column is the name of a column");
    }
    settings.event_time_column = &value;
  } else if (setting.name == "eps") {
    settings.rows_per_second = parse_number<double>(value.name).value_or(0);
    if (!(settings.rows_per_second >= 1e-9 && settings.rows_per_second <= 1e6)) {
      return script.fault("bad-query", value, "eps is a number above 0, and at most 1000000")
          .with_hint("on a simulated clock, a stream without a rate would never end");
    }
  }
  return {};
}

bool is_live(const Node& setting, const Node& owner, bool streams) {
  if (setting.name == "eps") return owner.is(Node::Kind::CreateRandomStream);
  const bool has_watermark = !owner.is(Node::Kind::Select) || window_of(owner) != nullptr;
  if (setting.name == "watermark_interval") return has_watermark;
  return setting.name == "event_time_column" && (has_watermark || streams);
}

void report_if_idle(const Script& script, const Node& owner, bool streams, Diagnostics& notes) {
  const Node* written = owner.find(Node::Kind::Settings);
  if (!written) return;
  for (const Node& setting : written->children) {
    if (is_live(setting, owner, streams)) continue;
    const bool is_known = std::count(kLiveSettings.begin(), kLiveSettings.end(), setting.name) > 0;
    notes.add(note("idle-setting", script.locate(setting),
                   fmt::format("{} does nothing here", setting.name))
                  .with_hint(is_known ? "" : did_you_mean(setting.name, kLiveSettings)));
  }
}

}  // namespace

Result<Settings> Settings::of(const Script& script, const Node& statement) {
  Settings settings;
  if (const Node* written = statement.find(Node::Kind::Settings)) {
    std::set<std::string> given;
    for (const Node& setting : written->children) {
      if (!given.insert(setting.name).second)
        return script.fault("bad-query", setting, fmt::format("{} is set twice", setting.name));
      TRY(take_setting(script, setting, settings));
    }
  }
  return settings;
}

void report_idle_settings(const Script& script, const std::set<const Node*>& streaming,
                          Diagnostics& notes) {
  for (const Node& statement : script.statements) {
    walk(statement, [&](const Node& owner) {
      report_if_idle(script, owner, streaming.contains(&owner), notes);
      return true;
    });
  }
}

Result<Duration> read_duration(const Script& script, const Node& value) {
  const bool is_literal = value.is(Node::Kind::Interval) || value.is(Node::Kind::String);
  const auto interval = is_literal ? parse_interval(value.name) : std::nullopt;
  const auto fixed = interval ? interval->fixed() : std::nullopt;
  if (fixed && *fixed <= kLastInstant - kFirstInstant) return *fixed;
  if (auto spelt_out = parse_duration(value.name); spelt_out && is_literal && !interval)
    return spelt_out;
  return script.fault("bad-window", value,
                      "this must be a fixed length of time, such as 30s, 5m or 7d");
}

}  // namespace flowsim::stream
