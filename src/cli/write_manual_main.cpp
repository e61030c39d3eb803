// Writes man/, completions/ and the generated pages of docs/ under the working folder.

#include <filesystem>
#include <map>

#include "base/files.hpp"
#include "cli/commands/commands.hpp"
#include "cli/manual/code_index.hpp"
#include "cli/manual/completions.hpp"
#include "cli/manual/function_index.hpp"
#include "cli/manual/man_page.hpp"

namespace flowsim::cli {
namespace {

Status write_manual(const Command& program) {
  std::map<std::string, std::string> files{{"completions/flowsim.bash", bash_completions(program)},
                                           {"completions/_flowsim", zsh_completions(program)},
                                           {"completions/flowsim.fish", fish_completions(program)},
                                           {"docs/codes.md", code_index_page()},
                                           {"docs/stream-functions.md", function_index_page()}};
  for (const ListedCommand& listed : list_commands(program))
    files["man/" + man_page_name(listed.path) + ".1"] = man_page(listed);
  for (const auto& [path, text] : files) {
    // If there is no folder, writing says so.
    std::error_code ignored;
    std::filesystem::create_directory(std::filesystem::path{path}.parent_path(), ignored);
    TRY(replace_file(path, text));
  }
  return {};
}

}  // namespace
}  // namespace flowsim::cli

int main() {
  using namespace flowsim::cli;
  Console console;
  return static_cast<int>(console.finish(console.conclude(write_manual(flowsim_command()))));
}
