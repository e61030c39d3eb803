#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/time.hpp"
#include "cli/render/console.hpp"

/// The command line as data. Each command has a file in this folder, with a function that returns
/// its `Command`: the flags, which store their values in an options struct, and a `run` that hands
/// those options to a job and prints the result. `flowsim_command` gathers them into one tree, and
/// parsing, `--help`, the man pages and the shells' completions all read that tree.
namespace flowsim::cli {

/// The head that help lists a flag under. They come in this order.
enum class Head {
  Options,
  Input,
  Clock,
  Output,
  State,
  Debugging,
  Running,
  Limits,
  Flowctl,
  /// The flag does nothing, and is accepted so that scripts keep working. Nothing lists it.
  Hidden,
};

struct Flag {
  /// What a shell should offer as its value, beyond `choices`.
  enum class Offers { Nothing, Files, Folders, Derivations, Tests, HelpTopics };

  /// `--source`, or in capitals for a positional argument.
  std::string name;
  /// What help calls its value. Empty if it takes none.
  std::string value_name;
  std::string help;
  /// Takes one occurrence. The message of a failure says what is wrong with the value.
  std::function<Status(const std::string&)> take;
  std::vector<std::string> choices;
  Offers offers = Offers::Nothing;
  bool repeats = false;
  bool required = false;
  Head head = Head::Options;

  bool is_positional() const { return !name.starts_with('-'); }
  /// These chain onto a new flag: `text_flag(...).offering(Offers::Files).needed()`.
  Flag&& offering(Offers what) && {
    offers = what;
    return std::move(*this);
  }
  Flag&& needed() && {
    required = true;
    return std::move(*this);
  }
  Flag&& under(Head where) && {
    head = where;
    return std::move(*this);
  }
};

using Flags = std::vector<Flag>;

struct Command {
  std::string name;
  /// One line, with no full stop.
  std::string summary;
  Flags flags;
  /// Whole command lines.
  std::vector<std::string> examples;
  /// Runs once the flags have been taken. Empty if a subcommand must follow.
  std::function<Exit(Console&)> run;
  std::vector<Command> subcommands;
  /// What its parent's help lists it under, together with its neighbours that say the same.
  std::string head = "Commands";
};

/// Flags that store their value in `target`, which must outlive them.
Flag switch_flag(std::string name, bool& target, std::string help);
/// Refuses an empty value, so that an unset shell variable does not pass for leaving the flag out.
Flag text_flag(std::string name, std::string value_name, std::string& target, std::string help);
Flag list_flag(std::string name, std::string value_name, std::vector<std::string>& target,
               std::string help);
Flag choice_flag(std::string name, std::vector<std::string> choices, std::string& target,
                 std::string help);
Flag duration_flag(std::string name, std::optional<Duration>& target, std::string help);
Flag instant_flag(std::string name, std::optional<Instant>& target, std::string help);
Flag size_flag(std::string name, std::uint64_t& target, std::string help);
Flag number_flag(std::string name, std::uint64_t least, std::uint64_t most, std::uint64_t& target,
                 std::string help);
/// One of flowctl's that means nothing here. `value_name` is empty if it takes no value.
Flag inert_flag(std::string name, std::string value_name);

void append(Flags& flags, Flags more);
/// The same flags, all under one head.
Flags under(Head head, Flags flags);
/// For a command to reword or hide a flag that it shares. It must be there.
Flag& flag_named(Flags& flags, std::string_view name);
/// The flags that help, man pages and completions show.
Flags shown_flags(const Command& command);

/// What `Flag::take` returns for a value that it cannot use.
Diagnostic bad_flag_value(std::string message);
/// Reports a command line that parses but makes no sense.
Exit misused(Console& console, std::string message, std::string hint = {});

}  // namespace flowsim::cli
