#include "engines/module/runtime.hpp"

#include <array>
#include <cstdlib>
#include <string_view>

#include "base/paths.hpp"
#include "base/text.hpp"

namespace flowsim::module {
namespace {

constexpr auto kFixedSettings = std::to_array<std::string_view>({
    "TZ=UTC",
    "LC_ALL=C.UTF-8",
    "NO_COLOR=1",
    "DENO_NO_UPDATE_CHECK=1",
    "DENO_NO_PROMPT=1",
    "PYTHONHASHSEED=0",
    "PYTHONDONTWRITEBYTECODE=1",
    "PYTHONUTF8=1",
});

}  // namespace

std::string runtime_program(Language language) {
  const bool is_python = language == Language::Python;
  const char* named = std::getenv(is_python ? "FLOWSIM_PYTHON" : "FLOWSIM_DENO");
  if (named == nullptr || *named == '\0') return is_python ? "python3" : "deno";
  // The child may start in another folder.
  return contains(named, "/") ? absolute_path(named) : named;
}

Launch runtime_launch(Language language, std::vector<std::string> arguments) {
  std::vector<std::string_view> replaced{"FORCE_COLOR"};
  for (const std::string_view setting : kFixedSettings) {
    replaced.push_back(setting.substr(0, setting.find('=')));
  }
  Launch launch{std::move(arguments), environment_without(replaced)};
  launch.arguments.insert(launch.arguments.begin(), runtime_program(language));
  launch.environment.insert(launch.environment.end(), kFixedSettings.begin(), kFixedSettings.end());
  return launch;
}

std::string installation_hint(Language language) {
  if (language == Language::TypeScript) {
    return "install Deno 2, and put `deno` on the PATH or name it in FLOWSIM_DENO";
  }
  return "install Python 3.12 or later and `pip install pydantic`, and put `python3` on the PATH "
         "or "
         "name it in FLOWSIM_PYTHON";
}

std::string folder_with_node_modules(const Definition& definition) {
  const auto& source = definition.written->source;
  const Location start = source ? source->locate(0) : definition.where;
  std::string path = absolute_path(start.file->path());
  while (folder_of(path) != path && !path.empty()) {
    path = folder_of(path);
    if (is_folder(join_path(path, "node_modules"))) return path;
  }
  return {};
}

}  // namespace flowsim::module
