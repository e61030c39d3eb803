#include "jobs/author/generate/module_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <variant>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "data/doc/json_writer.hpp"
#include "engines/module/names.hpp"
#include "engines/module/types/types.hpp"
#include "sim/plan/modules.hpp"

namespace flowsim::author {
namespace {

constexpr std::string_view kTypeScriptMethodStub =
    R"(  {0}(_read: {{ doc: Source{1} }}): Document[] {{
    throw new Error("{0} is not implemented");
  }}
)";

constexpr std::string_view kPythonMethodStub =
    R"(    async def {0}(self, read: Request.Read{1}) -> AsyncIterator[Document]:
        raise NotImplementedError("{0} is not implemented")
        yield  # This makes it a generator.
)";

constexpr std::string_view kDenoSettings = R"({
  "imports": {
    "flow/": "./flow_generated/typescript/"
  }
}
)";

constexpr std::string_view kPyrightSettings = R"({
  "extraPaths": ["flow_generated/python"],
  "typeCheckingMode": "strict"
}
)";

constexpr std::string_view kPythonProject = R"([project]
name = "derivations"
version = "0.1.0"
requires-python = ">=3.12"
dependencies = [
{}]
)";

/// JSON's escapes serve in TypeScript and in TOML.
std::string as_string_literal(std::string_view text) {
  std::string literal;
  doc::write_json_string(text, literal);
  return literal;
}

std::string typescript_stub(const std::string& name, const std::vector<std::string>& transforms) {
  std::vector<std::string> imports{"Document", "IDerivation"};
  std::vector<std::string> methods;
  for (const std::string& transform : transforms) {
    const std::string type_name = module::pascal_case(transform);
    imports.push_back("Source" + type_name);
    methods.push_back(
        fmt::format(kTypeScriptMethodStub, module::typescript_method(transform), type_name));
  }
  return fmt::format(
      "import {{ {} }} from {};\n\nexport class Derivation extends IDerivation {{\n{}}}\n",
      join(imports, ", "), as_string_literal("flow/" + name + ".ts"), join(methods, "\n"));
}

std::string python_stub(const std::string& name, const std::vector<std::string>& transforms) {
  const std::string package = module::python_package(name);
  // Strict pyright refuses an unused import.
  if (transforms.empty()) {
    return fmt::format("from {} import IDerivation\n\n\nclass Derivation(IDerivation):\n    pass\n",
                       package);
  }
  std::vector<std::string> methods;
  methods.reserve(transforms.size());
  for (const std::string& transform : transforms) {
    methods.push_back(fmt::format(kPythonMethodStub, module::python_method(transform),
                                  module::pascal_case(transform)));
  }
  return fmt::format(
      "from collections.abc import AsyncIterator\n\nfrom {} import Document, IDerivation, Request\n"
      "\n\nclass Derivation(IDerivation):\n{}",
      package, join(methods, "\n"));
}

std::string python_project(const std::vector<const module::Definition*>& modules) {
  std::map<std::string, std::string> packages;
  for (const module::Definition* definition : modules) {
    packages.insert(definition->written->dependencies.begin(),
                    definition->written->dependencies.end());
  }
  packages.insert({{"pydantic", ">=2.0"}, {"pyright", ">=1.1"}});
  std::string lines;
  for (const auto& [package, version] : packages) {
    lines += fmt::format("    {},\n", as_string_literal(package + version));
  }
  return fmt::format(kPythonProject, lines);
}

/// Whether the types that are there may know a source's schema better than the catalog does. A
/// source in a side file is only a stand-in, so it yields to flowctl's types, though not to ours.
bool must_keep(const module::Definition& definition, std::string_view existing) {
  if (definition.has_undefined_source()) return true;
  return !module::is_generated_by_flowsim(existing) &&
         std::ranges::any_of(definition.transforms, [](const module::Transform& transform) {
           return transform.source->spec->in_side_file;
         });
}

class EditorFileList {
 public:
  explicit EditorFileList(const FileSource& files) : files_{files} {}

  void add_types(const module::Definition& definition) {
    const bool is_python = definition.language == module::Language::Python;
    const std::string path = join_path(folder_for(definition), definition.types_file());
    std::string types =
        is_python ? module::python_types(definition) : module::typescript_types(definition);
    if (!files_.exists(path)) {
      add_if_absent(path, types);
      return;
    }
    const auto existing = files_.read(path, std::max(types.size() + 1, kMaxSpecBytes));
    const std::string_view before = existing ? std::string_view{*existing} : "";
    if (before != types && !must_keep(definition, before)) {
      list_.renewed.push_back({path, std::move(types)});
    }
  }

  /// Call after every `add_types`, since one derivation's package may be another's parent.
  void add_settings(const module::Definition& definition,
                    const std::vector<const module::Definition*>& modules) {
    const std::string& project = definition.project_folder;
    if (definition.language == module::Language::TypeScript) {
      if (files_.exists(join_path(project, "deno.jsonc"))) return;
      add_if_absent(join_path(project, "deno.json"), kDenoSettings);
      return;
    }
    for (std::string parent = folder_of(folder_of(definition.types_file())); !parent.empty();
         parent = folder_of(parent)) {
      add_if_absent(join_path(folder_for(definition), parent + "/__init__.py"), "");
    }
    add_if_absent(join_path(project, "pyproject.toml"), python_project(modules));
    add_if_absent(join_path(project, "pyrightconfig.json"), kPyrightSettings);
  }

  EditorFiles finish() && { return std::move(list_); }

 private:
  static std::string folder_for(const module::Definition& definition) {
    return join_path(definition.project_folder, definition.types_folder());
  }

  void add_if_absent(const std::string& path, std::string_view bytes) {
    if (files_.exists(path) || !listed_.insert(path).second) return;
    list_.created.push_back({path, std::string{bytes}});
  }

  const FileSource& files_;
  std::set<std::string> listed_;
  EditorFiles list_;
};

}  // namespace

std::vector<NewFile> module_stubs(const spec::Catalog& catalog) {
  std::vector<NewFile> stubs;
  for (const spec::Collection& collection : catalog.collections) {
    if (!collection.derive) continue;
    const auto* written = std::get_if<spec::UsingModule>(&collection.derive->code);
    if (!written || written->missing_path.empty()) continue;
    std::vector<std::string> transforms;
    for (const spec::Transform& transform : collection.derive->transforms) {
      if (!transform.disabled) transforms.push_back(transform.name.value);
    }
    const auto stub = collection.derive->kind.value == "python" ? python_stub : typescript_stub;
    stubs.push_back({written->missing_path, stub(collection.name.value, transforms)});
  }
  return stubs;
}

EditorFiles editor_files(const FileSource& files, const plan::Plan& plan) {
  const std::vector<const module::Definition*> modules = plan::sound_modules(plan);
  EditorFileList list{files};
  for (const module::Definition* definition : modules) list.add_types(*definition);
  for (const module::Definition* definition : modules) list.add_settings(*definition, modules);
  return std::move(list).finish();
}

}  // namespace flowsim::author
