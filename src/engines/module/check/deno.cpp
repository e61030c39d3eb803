#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "engines/module/check/checkers.hpp"
#include "engines/module/places.hpp"
#include "engines/module/runtime.hpp"
#include "engines/module/types/types.hpp"

namespace flowsim::module {
namespace {

/// A parameter or an index that is implicitly `any`, or an `unknown` that came out of an `any`.
constexpr auto kCodesForLackOfTypes = std::to_array<std::string_view>(
    {"TS2347", "TS2571", "TS2578", "TS7005", "TS7006", "TS7031", "TS7034", "TS7053", "TS18046"});

/// Deno's errors that are not TypeScript's have no codes. These are the module's own doing, and any
/// other may be this machine's.
constexpr auto kSignsOfBadSource =
    std::to_array<std::string_view>({"SyntaxError", "could not be parsed", "Module not found \"./",
                                     "Relative import path", "not a dependency"});

/// One error of Deno's: a heading, any explanation, an excerpt, and `at FILE:LINE:COLUMN`.
using Complaint = std::vector<std::string_view>;

std::vector<Complaint> complaints_in(std::string_view output) {
  std::vector<Complaint> complaints;
  bool is_open = false;
  for (std::string_view line : split(output, '\n')) {
    const bool is_fatal = line.starts_with("error: ");
    if (is_fatal) line.remove_prefix(std::string_view{"error: "}.size());
    if (line.starts_with("Type checking failed")) break;
    if (is_fatal || (line.starts_with("TS") && contains(line, " [ERROR]: "))) {
      complaints.push_back({line});
      is_open = true;
    } else if (is_open && !line.empty()) {
      complaints.back().push_back(line);
      // Whatever follows is about some other place.
      is_open = !line.starts_with("    at ");
    }
  }
  return complaints;
}

void find_place(const Complaint& complaint, Fault& fault) {
  for (const std::string_view line : complaint) {
    const std::size_t start = line.rfind(" at ./");
    if (start == std::string_view::npos) continue;
    const auto parts = split(line.substr(start + std::string_view{" at ./"}.size()), ':');
    if (parts.size() != 3) continue;
    if (parts[0] == "module.ts") fault.file = Fault::File::Module;
    if (parts[0] == "flowsim_entry.ts") fault.file = Fault::File::Entry;
    fault.line = parse_number<std::size_t>(parts[1]).value_or(1);
    fault.column = parse_number<std::size_t>(parts[2]).value_or(1);
    return;
  }
}

/// The lines between the heading and the excerpt, which is a line of source over one of marks.
std::vector<std::string> explanation_in(const Complaint& complaint) {
  const auto marks = std::ranges::find_if(complaint, [](std::string_view line) {
    return line.find_first_not_of(" \t^~") == std::string_view::npos;
  });
  std::vector<std::string> lines;
  for (auto line = complaint.begin() + 1; marks != complaint.end() && line + 1 < marks; ++line) {
    lines.emplace_back(trim(*line));
  }
  return lines;
}

void add_complaint(const Definition& definition, const Complaint& complaint, Findings& findings) {
  Fault fault;
  find_place(complaint, fault);
  std::string_view message = complaint.front();
  const std::size_t code_end = message.find(" [ERROR]: ");
  const std::string_view code = message.starts_with("TS") ? message.substr(0, code_end) : "";
  if (!code.empty() && code_end != std::string_view::npos) {
    message.remove_prefix(code_end + std::string_view{" [ERROR]: "}.size());
  }
  const bool is_bad_source = std::ranges::any_of(
      kSignsOfBadSource, [&](std::string_view sign) { return contains(message, sign); });
  if (code.empty() && (!is_bad_source || fault.file != Fault::File::Module)) {
    Diagnostic why = cannot_check("Deno could not load it");
    if (fault.file == Fault::File::Module) {
      why = cannot_check("this import is in neither Deno's cache nor node_modules")
                .with_hint("fetch it once with `deno cache`");
      why.where = place_in_module(definition, fault.line, fault.column);
    } else {
      why.details.push_back(abbreviate(message, 300));
    }
    findings.missing_package = std::move(why);
    return;
  }
  fault.lines = explanation_in(complaint);
  fault.lines.emplace(fault.lines.begin(), message);
  fault.may_be_for_lack_of_types = std::ranges::count(kCodesForLackOfTypes, code) > 0;
  if (code == "TS4114") {
    fault.hint = "write `override` before it; Flow has asked for that since it moved to Deno 2";
  } else if (code == "TS2307" || contains(message, "Module not found")) {
    fault.hint =
        fmt::format("Flow ships only the module, which can import `{}`, and packages by URL",
                    definition.types_import);
  }
  findings.faults.push_back(std::move(fault));
}

Status write_project(const Definition& definition, const Workspace& workspace) {
  std::string entry =
      "import { Derivation } from \"./module.ts\";\n"
      "declare const made: InstanceType<typeof Derivation>;\n";
  for (const Transform& transform : definition.transforms) {
    entry += fmt::format("made.{};\n", transform.method);
  }
  const nlohmann::json config{{"imports", {{definition.types_import, "./flowsim_types.ts"}}}};
  TRY(workspace.write("deno.json", config.dump()));
  TRY(workspace.write("flowsim_entry.ts", entry));
  TRY(workspace.write("flowsim_types.ts", typescript_types(definition)));
  return workspace.write("module.ts", definition.written->source->text());
}

Result<CheckerReply> run_deno(const Workspace& workspace, std::vector<std::string> arguments) {
  arguments.insert(arguments.end(), {"--quiet", "--no-lock", "--allow-import", "--config=deno.json",
                                     "flowsim_entry.ts"});
  return workspace.run(runtime_launch(Language::TypeScript, std::move(arguments)),
                       installation_hint(Language::TypeScript));
}

}  // namespace

Result<Findings> check_typescript(const Definition& definition, const Workspace& workspace) {
  TRY(write_project(definition, workspace));
  CheckerReply reply = TRY(run_deno(workspace, {"check", "--no-remote", "--no-npm"}));
  // `check` cannot be told to use the cache and download nothing. `test --no-run` can, and it makes
  // the same check.
  if (contains(reply.text, "--no-remote") || contains(reply.text, "--no-npm")) {
    const std::string packages = folder_with_node_modules(definition);
    if (!packages.empty()) TRY(workspace.link("node_modules", join_path(packages, "node_modules")));
    reply = TRY(run_deno(
        workspace, {"test", "--no-run", "--cached-only",
                    packages.empty() ? "--node-modules-dir=none" : "--node-modules-dir=manual"}));
  }
  Findings findings;
  if (reply.exit_status == 0) return findings;
  const std::vector<Complaint> complaints = complaints_in(reply.text);
  if (reply.exit_status != 1 || complaints.empty()) return reply.as_crash_of("Deno");
  for (const Complaint& complaint : complaints) add_complaint(definition, complaint, findings);
  return findings;
}

}  // namespace flowsim::module
