#include <fmt/core.h>

#include <memory>

#include "base/codes.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/help.hpp"
#include "cli/manual/code_index.hpp"
#include "cli/manual/command_list.hpp"

namespace flowsim::cli {
namespace {

/// What to suggest for a topic that is none of `topics`: a near spelling, or else those that have
/// it as a part, so that `shuffle` leads to every code about shuffles.
std::string hint_for_topic(const std::string& topic, const std::vector<std::string>& topics) {
  std::vector<std::string> wider;
  for (const std::string& candidate : topics) {
    if (topic.size() > 2 && contains(candidate, topic)) wider.push_back(candidate);
  }
  if (const auto near = nearest(topic, topics, typo_limit(topic))) return proposal(*near);
  if (!wider.empty()) return "try " + join(wider, ", ");
  return "`flowsim help` lists the commands, and `flowsim help codes` the codes";
}

Exit print_help(const std::vector<std::string>& words, Console& console) {
  const Command program = flowsim_command();
  const std::string topic = join(words, " ");
  const std::string path = words.empty() ? program.name : program.name + " " + topic;
  std::vector<std::string> topics{std::string{kCodesTopic}};
  for (const ListedCommand& listed : list_commands(program)) {
    if (listed.path == path) {
      console.print(help_of(*listed.command, listed.path));
      return Exit::Fine;
    }
    if (listed.command != &program) topics.push_back(listed.path.substr(program.name.size() + 1));
  }
  if (topic == kCodesTopic) {
    console.print(list_codes());
    return Exit::Fine;
  }
  if (const Code* code = find_code(topic)) {
    console.print(explain_code(*code));
    return Exit::Fine;
  }
  for (const std::string_view name : code_names()) topics.emplace_back(name);
  return misused(console, fmt::format("there is no command or code `{}`", topic),
                 hint_for_topic(topic, topics));
}

}  // namespace

Command help_command() {
  auto words = std::make_shared<std::vector<std::string>>();
  return {.name = "help",
          .summary = "Explain a command, or the code of a diagnostic",
          .flags = {list_flag("TOPIC", "TOPIC", *words,
                              "A command, a code such as full-scan, or `codes` to list the codes")
                        .offering(Flag::Offers::HelpTopics)},
          .examples = {"flowsim help workload run", "flowsim help stateful-shuffle-any"},
          .run = [words](Console& console) { return print_help(*words, console); }};
}

}  // namespace flowsim::cli
