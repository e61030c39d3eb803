#include "cli/commands/command.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/assert.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace flowsim::cli {

Flag switch_flag(std::string name, bool& target, std::string help) {
  return {std::move(name), "", std::move(help), [&target](const std::string&) {
            target = true;
            return Status{};
          }};
}

Flag text_flag(std::string name, std::string value_name, std::string& target, std::string help) {
  return {std::move(name), std::move(value_name), std::move(help),
          [&target](const std::string& text) {
            target = text;
            return text.empty() ? bad_flag_value("the value is empty") : Status{};
          }};
}

Flag list_flag(std::string name, std::string value_name, std::vector<std::string>& target,
               std::string help) {
  Flag flag{std::move(name), std::move(value_name), std::move(help),
            [&target](const std::string& text) {
              target.push_back(text);
              return Status{};
            }};
  flag.repeats = true;
  return flag;
}

Flag choice_flag(std::string name, std::vector<std::string> choices, std::string& target,
                 std::string help) {
  const auto take = [&target, choices](const std::string& text) -> Status {
    target = text;
    if (std::find(choices.begin(), choices.end(), text) != choices.end()) return {};
    return bad_flag_value(fmt::format("`{}` is not one of {}", text, join(choices, ", ")));
  };
  std::string value_name = join(choices, "|");
  return {std::move(name), std::move(value_name), std::move(help), take, std::move(choices)};
}

Flag duration_flag(std::string name, std::optional<Duration>& target, std::string help) {
  return {std::move(name), "DURATION", std::move(help),
          [&target](const std::string& text) -> Status {
            target = TRY(parse_duration(text));
            return {};
          }};
}

Flag instant_flag(std::string name, std::optional<Instant>& target, std::string help) {
  return {std::move(name), "INSTANT", std::move(help), [&target](const std::string& text) {
            target = parse_instant(text);
            return target ? Status{} : bad_instant({}, text);
          }};
}

Flag size_flag(std::string name, std::uint64_t& target, std::string help) {
  return {std::move(name), "SIZE", std::move(help), [&target](const std::string& text) -> Status {
            const auto size = parse_size(text);
            if (!size)
              return bad_flag_value(fmt::format("`{}` is not a size, such as 512MiB", text));
            target = *size;
            return {};
          }};
}

Flag number_flag(std::string name, std::uint64_t least, std::uint64_t most, std::uint64_t& target,
                 std::string help) {
  const auto take = [&target, least, most](const std::string& text) -> Status {
    const auto number = parse_number<std::uint64_t>(text);
    if (!number || *number < least || *number > most) {
      const std::string top = most == UINT64_MAX ? "up" : fmt::format("to {}", most);
      return bad_flag_value(fmt::format("`{}` is not a whole number from {} {}", text, least, top));
    }
    target = *number;
    return {};
  };
  return {std::move(name), "N", std::move(help), take};
}

Flag inert_flag(std::string name, std::string value_name) {
  return {.name = std::move(name),
          .value_name = std::move(value_name),
          .take = [](const std::string&) { return Status{}; },
          .head = Head::Hidden};
}

void append(Flags& flags, Flags more) {
  flags.insert(flags.end(), std::make_move_iterator(more.begin()),
               std::make_move_iterator(more.end()));
}

Flags under(Head head, Flags flags) {
  for (Flag& flag : flags) flag.head = head;
  return flags;
}

Flag& flag_named(Flags& flags, std::string_view name) {
  const auto found = std::ranges::find(flags, name, &Flag::name);
  ASSERT(found != flags.end());
  return *found;
}

Flags shown_flags(const Command& command) {
  Flags flags = command.flags;
  std::erase_if(flags, [](const Flag& flag) { return flag.head == Head::Hidden; });
  return flags;
}

Diagnostic bad_flag_value(std::string message) { return error("usage", {}, std::move(message)); }

Exit misused(Console& console, std::string message, std::string hint) {
  console.report(bad_flag_value(std::move(message)).with_hint(std::move(hint)));
  return Exit::Misused;
}

}  // namespace flowsim::cli
