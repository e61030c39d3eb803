#include "engines/module/check/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "engines/module/check/checkers.hpp"
#include "engines/module/places.hpp"

namespace flowsim::module {
namespace {

Diagnostic as_error(const Definition& definition, Fault fault) {
  const bool is_in_module = fault.file == Fault::File::Module;
  const Location where =
      is_in_module ? place_in_module(definition, fault.line, fault.column) : definition.where;
  if (!is_in_module) {
    fault.lines.insert(
        fault.lines.begin(),
        "the module must export a class `Derivation` with a method for each transform");
  }
  Diagnostic found = error("module-error", where, fault.lines.front());
  found.details.assign(fault.lines.begin() + 1, fault.lines.end());
  found.hint = std::move(fault.hint);
  return found;
}

Status check_into(const Definition& definition, std::chrono::seconds patience, Diagnostics& out) {
  Workspace workspace{patience};
  TRY(workspace.create());
  const Findings findings = definition.language == Language::Python
                                ? TRY(check_python(definition, workspace))
                                : TRY(check_typescript(definition, workspace));
  const bool lacks_types =
      findings.missing_package || (definition.has_open_source() && !definition.project_types);
  bool module_has_fault = false;
  std::size_t doubtful = 0;
  for (const Fault& fault : findings.faults) {
    if (fault.file != Fault::File::Module) continue;
    if (lacks_types && fault.may_be_for_lack_of_types) {
      ++doubtful;
    } else {
      module_has_fault = true;
      out.add(as_error(definition, fault));
    }
  }
  // The entry's faults only repeat the module's, if that has any.
  for (const Fault& fault : findings.faults) {
    if (fault.file == Fault::File::Entry && !module_has_fault) out.add(as_error(definition, fault));
  }

  if (findings.missing_package) return *findings.missing_package;
  const auto elsewhere = std::ranges::find(findings.faults, Fault::File::Other, &Fault::file);
  if (elsewhere != findings.faults.end()) {
    return cannot_check("the checker faults what it imports: " + elsewhere->lines.front());
  }
  if (doubtful == 0) return {};
  return cannot_check(fmt::format("{} may be only for want of a source's whole schema",
                                  count_of(doubtful, "complaint")))
      .with_hint("define the source, with every field that the module reads");
}

Diagnostics check_module(const Definition& definition, std::chrono::seconds patience) {
  Diagnostics found;
  const Status checked = check_into(definition, patience, found);
  if (checked) return found;
  const Diagnostic& why = checked.error();
  Diagnostic unchecked = note(
      "module-unchecked", why.where ? why.where : definition.where,
      fmt::format("the module of {} was not fully checked: {}", definition.name(), why.message));
  unchecked.details = why.details;
  unchecked.hint = why.hint;
  found.add(std::move(unchecked));
  return found;
}

}  // namespace

Diagnostics check_modules(const std::vector<const Definition*>& definitions,
                          std::chrono::seconds patience) {
  Diagnostics found;
  map_in_order(
      definitions.size(), core_count(),
      [&](std::size_t index) { return check_module(*definitions[index], patience); },
      [&](Diagnostics one) { found.add(std::move(one)); });
  return found;
}

}  // namespace flowsim::module
