#include "cli/commands/parse.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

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

/// These choose flowctl's login, log format and data plane. Every command takes them and does
/// nothing with them, so that scripts keep working. Help leaves them out.
void declare_flowctl_flags(CLI::App& app) {
  if (app.get_option_no_throw("--log-json") == nullptr) app.add_flag("--log-json");
  for (const char* name : {"--profile", "--default-data-plane"}) {
    if (app.get_option_no_throw(name) == nullptr) app.add_option(name)->type_name("NAME");
  }
}

/// Drops a `--profile NAME` from the front, since flowctl takes one before any command too.
void drop_leading_profile(std::vector<std::string>& arguments) {
  if (!arguments.empty() && arguments.front().starts_with("--profile=")) {
    arguments.erase(arguments.begin());
  } else if (arguments.size() >= 2 && arguments.front() == "--profile") {
    arguments.erase(arguments.begin(), arguments.begin() + 2);
  }
}

template <typename Named>
std::vector<std::string> names_of(const std::vector<Named>& all) {
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const Named& one : all) names.push_back(one.name);
  return names;
}

/// The error for a word that no flag took.
Diagnostic unexpected(const Command& command, const std::string& word) {
  if (word.starts_with('-')) {
    const std::string name = word.substr(0, word.find('='));
    return bad_flag_value(fmt::format("there is no flag {}", name))
        .with_hint(did_you_mean(name, names_of(command.flags)));
  }
  if (command.subcommands.empty())
    return bad_flag_value(fmt::format("`{}` was not expected", word));
  return bad_flag_value(fmt::format("there is no command `{}`", word))
      .with_hint(did_you_mean(word, names_of(command.subcommands)));
}

/// Gives each flag its values. Returns false, having given none, if help was asked for.
Result<bool> take_flags(const Command& command, std::vector<std::string> arguments) {
  CLI::App app;
  app.allow_extras();  // We report those ourselves, with a suggestion.
  std::vector<CLI::Option*> options;
  for (const Flag& flag : command.flags) options.push_back(declare(app, flag));
  declare_flowctl_flags(app);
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
    drop_leading_profile(arguments);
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
