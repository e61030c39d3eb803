#include "cli/commands/parse.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <map>

#include "base/files.hpp"
#include "base/paths.hpp"
#include "base/suggest.hpp"
#include "cli/commands/help.hpp"

namespace flowsim::cli {
namespace {

/// CLI11 only splits the words among the flags. Values are checked by `Flag::take`, and help is
/// ours.
CLI::Option* declare(CLI::App& app, const Flag& flag) {
  if (flag.value_name.empty()) return app.add_flag(flag.name)->disable_flag_override();
  CLI::Option* option =
      app.add_option(flag.name)->required(flag.required)->type_name(flag.value_name);
  if (!flag.repeats) return option->multi_option_policy(CLI::MultiOptionPolicy::Throw);
  option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  return flag.is_positional() ? option->expected(-1)->allow_extra_args() : option;
}

/// These choose flowctl's login, log format and data plane. Every command takes them, before its
/// name or after it, so that scripts keep working.
const Flags& flowctl_settings() {
  static const Flags kFlags{inert_flag("--profile", "NAME"), inert_flag("--log-json", ""),
                            inert_flag("--default-data-plane", "NAME")};
  return kFlags;
}

/// How many of the first `arguments` are one of those and its value.
std::size_t length_of_setting(const std::vector<std::string>& arguments) {
  if (arguments.empty()) return 0;
  for (const Flag& flag : flowctl_settings()) {
    const std::size_t length = flag.value_name.empty() ? 1 : 2;
    if (arguments.front() == flag.name && arguments.size() >= length) return length;
    if (arguments.front().starts_with(flag.name + "=")) return 1;
  }
  return 0;
}

template <typename Named>
std::vector<std::string> names_of(const std::vector<Named>& all) {
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const Named& one : all) names.push_back(one.name);
  return names;
}

/// Which flag a path that stands alone was probably meant for. Empty if it is no path.
std::string hint_for_path(const Command& command, const std::string& path) {
  if (!disk().exists(path)) return {};
  const bool is_catalog = is_folder(path) || path.ends_with(".yaml") || path.ends_with(".yml");
  const std::string_view meant = is_catalog ? "--source" : "--fixture";
  if (std::ranges::count(command.flags, meant, &Flag::name) == 0) return {};
  if (is_catalog) return fmt::format("write --source {}", path);
  return fmt::format("write --fixture {0}, or for bare documents --input NAME={0}", path);
}

/// Words from other tools come first, since by its spelling `lint` would be taken for `init`.
std::string hint_for_command(const Command& command, const std::string& word) {
  static const std::map<std::string_view, std::string_view> kUsualWords{
      {"check", "did you mean `flowsim validate`?"},
      {"lint", "did you mean `flowsim validate`?"},
      {"run", "did you mean `flowsim preview`?"},
      {"version", "did you mean `flowsim --version`?"},
      {"publish", "flowctl publishes, and can take what `flowsim bundle` prints"},
  };
  const auto usual = kUsualWords.find(word);
  if (usual != kUsualWords.end()) return std::string{usual->second};
  return did_you_mean(word, names_of(command.subcommands));
}

/// The error for a word that no flag took.
Diagnostic unexpected(const Command& command, const std::string& word) {
  if (word.starts_with('-')) {
    const std::string name = word.substr(0, word.find('='));
    return bad_flag_value(fmt::format("there is no flag {}", name))
        .with_hint(did_you_mean(
            name, names_of(shown_flags(command)),
            command.subcommands.empty() ? "" : "a command's flags come after its name"));
  }
  if (command.subcommands.empty())
    return bad_flag_value(fmt::format("`{}` was not expected", word))
        .with_hint(hint_for_path(command, word));
  if (std::ranges::count(command.subcommands, word, &Command::name) > 0)
    return bad_flag_value(fmt::format("the command `{}` must come before its flags", word));
  return bad_flag_value(fmt::format("there is no command `{}`", word))
      .with_hint(hint_for_command(command, word));
}

/// Gives each flag its values. Returns false, having given none, if help was asked for.
Result<bool> take_flags(const Command& command, std::vector<std::string> arguments) {
  CLI::App app;
  app.allow_extras();  // We report those ourselves, with a suggestion.
  std::vector<CLI::Option*> options;
  for (const Flag& flag : command.flags) options.push_back(declare(app, flag));
  for (const Flag& flag : flowctl_settings()) declare(app, flag);
  // CLI11 takes its words from the back.
  std::reverse(arguments.begin(), arguments.end());
  try {
    app.parse(arguments);
  } catch (const CLI::CallForHelp&) {
    return false;
  } catch (const CLI::Error& fault) {
    return bad_flag_value(fault.what());
  }
  for (const std::string& word : app.remaining()) {
    if (word != "--") return unexpected(command, word);
  }
  for (std::size_t i = 0; i < options.size(); ++i) {
    const Flag& flag = command.flags[i];
    if (!flag.repeats && !flag.value_name.empty() && options[i]->count() > 1) {
      return bad_flag_value(fmt::format("{} is given more than once", flag.name));
    }
    for (const std::string& value : options[i]->results()) {
      Status taken = flag.take(value);
      if (taken) continue;
      return bad_flag_value(fmt::format("{}: {}", flag.name, taken.error().message))
          .with_hint(taken.error().hint);
    }
  }
  return true;
}

}  // namespace

Exit parse_and_run(const Command& root, std::vector<std::string> arguments, Console& console) {
  const Command* command = &root;
  std::string path = root.name;
  // Leading words that name subcommands choose the command, and the rest are its flags.
  while (!command->subcommands.empty()) {
    while (const std::size_t length = length_of_setting(arguments))
      arguments.erase(arguments.begin(), arguments.begin() + static_cast<std::ptrdiff_t>(length));
    if (arguments.empty()) break;
    const auto& inner = command->subcommands;
    const auto named = std::find_if(inner.begin(), inner.end(),
                                    [&](const Command& c) { return c.name == arguments.front(); });
    if (named == inner.end()) break;
    command = &*named;
    path += " " + named->name;
    arguments.erase(arguments.begin());
  }

  const bool lacks_command = !command->subcommands.empty() && arguments.empty();
  auto taken = take_flags(*command, std::move(arguments));
  if (!taken) {
    Diagnostic& fault = taken.error();
    return misused(console, fault.message,
                   fault.hint.empty() ? fmt::format("see `{} --help`", path) : fault.hint);
  }
  if (!*taken) {
    console.print(help_of(*command, path));
    return Exit::Fine;
  }
  if (command->run && !lacks_command) return command->run(console);
  console.tell(help_of(*command, path));
  return Exit::Misused;
}

}  // namespace flowsim::cli
