#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "data/doc/json_parser.hpp"
#include "engines/module/check/checkers.hpp"
#include "engines/module/places.hpp"
#include "engines/module/runtime.hpp"
#include "engines/module/types/types.hpp"

namespace flowsim::module {
namespace {

/// Compiles the module without running it, and says which of the packages named are not installed.
constexpr std::string_view kPythonProbe = R"(
import sys
sys.path[:] = [folder for folder in sys.path if folder]
import importlib.metadata, json, warnings
warnings.simplefilter("ignore")
def version(package):
    try:
        return importlib.metadata.version(package.split("[")[0])
    except Exception:
        return ""
reply = {
    "python": sys.executable,
    "pydantic": version("pydantic"),
    "missing": [package for package in sys.argv[1:] if not version(package)],
}
try:
    compile(open("module.py", encoding="utf-8").read(), "module.py", "exec")
except (SyntaxError, ValueError) as fault:
    reply["message"] = getattr(fault, "msg", str(fault))
    reply["line"] = getattr(fault, "lineno", 1)
    reply["column"] = getattr(fault, "offset", 1)
print(json.dumps(reply))
)";

constexpr std::string_view kPyrightConfig =
    R"({"typeCheckingMode": "strict", "pythonVersion": "3.14", "extraPaths": ["flow_generated/python"]})";

/// A class that lacks a transform's method is abstract, and cannot be made.
constexpr std::string_view kPythonEntry = R"(# pyright: basic
from module import Derivation


def make(*given):
    return Derivation(*given)
)";

/// The starts of the names of pyright's rules.
constexpr auto kRulesForLackOfTypes = std::to_array<std::string_view>(
    {"reportUnknown", "reportUntyped", "reportUnnecessary", "reportMissingTypeStubs"});

std::string_view text_or_empty(doc::Value value) {
  return value.is_string() ? value.as_string() : "";
}

std::size_t count_or_zero(doc::Value value) {
  return value.is(doc::Kind::Integer) && value.as_integer() > 0 ? value.as_unsigned() : 0;
}

/// The object in a reply, which a wrapper's own remarks may surround. It has an array `list`.
Result<doc::Document> object_in(const CheckerReply& reply, std::string_view checker,
                                std::string_view list) {
  const std::size_t start = reply.text.find('{');
  const std::size_t end = reply.text.rfind('}');
  if (end == std::string::npos || start > end || reply.exit_status.value_or(2) > 1) {
    return reply.as_crash_of(checker);
  }
  auto parsed = doc::parse_json(std::string_view{reply.text}.substr(start, end + 1 - start));
  if (!parsed || !parsed->root().find(list).is_array()) return reply.as_crash_of(checker);
  return parsed;
}

Result<doc::Document> probe_python(const Definition& definition, const Workspace& workspace) {
  std::vector<std::string> arguments{"-c", std::string{kPythonProbe}};
  for (const auto& [package, version] : definition.written->dependencies) {
    arguments.push_back(package);
  }
  const CheckerReply reply = TRY(workspace.run(runtime_launch(Language::Python, arguments),
                                               installation_hint(Language::Python)));
  return object_in(reply, "Python", "missing");
}

Result<doc::Document> run_pyright(const Definition& definition, const Workspace& workspace,
                                  std::string_view python) {
  const std::string types = join_path(definition.types_folder(), definition.types_file());
  for (std::string parent = folder_of(folder_of(types));
       parent.size() > definition.types_folder().size(); parent = folder_of(parent)) {
    TRY(workspace.write(join_path(parent, "__init__.py"), ""));
  }
  TRY(workspace.write(
      types, definition.project_types ? *definition.project_types : python_types(definition)));
  TRY(workspace.write("pyrightconfig.json", kPyrightConfig));
  TRY(workspace.write("flowsim_entry.py", kPythonEntry));

  Launch launch = runtime_launch(
      Language::Python,
      {"--outputjson", "--pythonpath", std::string{python}, "module.py", "flowsim_entry.py"});
  launch.arguments.front() = "pyright";
  // The pyright that pip installs would otherwise look for a newer one, and fetch it.
  launch.environment.insert(launch.environment.end(),
                            {"PYRIGHT_PYTHON_IGNORE_WARNINGS=1", "npm_config_offline=true"});
  const CheckerReply reply = TRY(workspace.run(
      std::move(launch), "its syntax is sound; to check its types too, `pip install pyright`"));
  doc::Document report = TRY(object_in(reply, "pyright", "generalDiagnostics"));
  if (count_or_zero(report.root().find("summary").find("filesAnalyzed")) == 0) {
    return cannot_check("pyright did not read it");
  }
  return report;
}

Fault read_fault(doc::Value reported) {
  const doc::Value start = reported.find("range").find("start");
  Fault fault{.line = count_or_zero(start.find("line")) + 1,
              .column = count_or_zero(start.find("character")) + 1};
  const std::string_view file = text_or_empty(reported.find("file"));
  if (file == "./module.py") fault.file = Fault::File::Module;
  if (file == "./flowsim_entry.py") fault.file = Fault::File::Entry;
  // Its details are indented with no-break spaces.
  const std::string message = replace_all(text_or_empty(reported.find("message")), "\u00a0", " ");
  for (const std::string_view line : split(message, '\n')) fault.lines.emplace_back(trim(line));
  if (fault.lines.empty()) fault.lines.emplace_back();
  const std::string_view rule = text_or_empty(reported.find("rule"));
  fault.may_be_for_lack_of_types = std::ranges::any_of(
      kRulesForLackOfTypes, [&](std::string_view kind) { return rule.starts_with(kind); });
  return fault;
}

/// Whether an import that was not found, which starts at `where`, names a file beside the module.
bool imports_sibling(const Location& where) {
  const std::string_view rest = std::string_view{where.file->text()}.substr(where.offset);
  const std::string name{rest.substr(0, rest.find_first_of(" \t\n.,;"))};
  const std::string path = join_path(folder_of(where.file->path()), name);
  return name.empty() || disk().exists(path + ".py") || disk().exists(path + "/__init__.py");
}

/// A package's name need not be the one that it is imported by. So while any of the `dependencies`
/// is missing here, an import that is not found may be that one's.
Findings read_report(const Definition& definition, doc::Value report, doc::Value missing) {
  std::vector<std::string_view> packages;
  for (const doc::Value package : missing.items()) packages.push_back(text_or_empty(package));
  Findings findings;
  bool has_bad_import = false;
  for (const doc::Value reported : report.find("generalDiagnostics").items()) {
    if (text_or_empty(reported.find("severity")) != "error") continue;
    Fault fault = read_fault(reported);
    const std::string_view rule = text_or_empty(reported.find("rule"));
    if (fault.file == Fault::File::Module && rule.starts_with("reportMissing") &&
        (rule.ends_with("Imports") || rule.ends_with("ModuleSource"))) {
      const Location where = place_in_module(definition, fault.line, fault.column);
      if (!packages.empty() && !imports_sibling(where)) {
        findings.missing_package = cannot_check("this import is not installed")
                                       .with_hint("pip install " + join(packages, " "));
        findings.missing_package->where = where;
        continue;
      }
      fault.hint = fmt::format(
          "Flow ships only the module, which can import `{}`, and the packages in `dependencies`",
          definition.types_import);
      has_bad_import = true;
    }
    findings.faults.push_back(std::move(fault));
  }
  // Each use of what was not imported would only say so again.
  if (has_bad_import) {
    std::erase_if(findings.faults, [](const Fault& one) { return one.may_be_for_lack_of_types; });
  }
  return findings;
}

}  // namespace

Result<Findings> check_python(const Definition& definition, const Workspace& workspace) {
  TRY(workspace.write("module.py", definition.written->source->text()));
  const doc::Document probe = TRY(probe_python(definition, workspace));
  const doc::Value found = probe.root();
  if (const doc::Value message = found.find("message")) {
    return Findings{{{.file = Fault::File::Module,
                      .line = count_or_zero(found.find("line")),
                      .column = count_or_zero(found.find("column")),
                      .lines = {std::string{text_or_empty(message)}}}}};
  }
  const std::string_view pydantic = text_or_empty(found.find("pydantic"));
  if (pydantic.empty() || pydantic.starts_with("1.")) {
    return cannot_check("its syntax is sound, but its types need pydantic 2")
        .with_hint(installation_hint(Language::Python));
  }
  const doc::Document report =
      TRY(run_pyright(definition, workspace, text_or_empty(found.find("python"))));
  return read_report(definition, report.root(), found.find("missing"));
}

}  // namespace flowsim::module
