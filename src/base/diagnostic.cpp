#include "base/diagnostic.hpp"

#include <algorithm>
#include <tuple>

namespace flowsim {
namespace {

auto position_of(const Diagnostic& diagnostic) {
  const Location& where = diagnostic.where;
  const std::string_view path = where ? std::string_view{where.file->path()} : "";
  return std::tuple{path, where.line(), where.offset, std::string_view{diagnostic.code},
                    std::string_view{diagnostic.message}};
}

}  // namespace

std::string_view name_of(Severity severity) {
  switch (severity) {
    case Severity::Error: return "error";
    case Severity::Warning: return "warning";
    case Severity::Note: break;
  }
  return "note";
}

Diagnostic&& Diagnostic::with_detail(std::string detail) && {
  details.push_back(std::move(detail));
  return std::move(*this);
}

Diagnostic&& Diagnostic::with_hint(std::string fix) && {
  hint = std::move(fix);
  return std::move(*this);
}

Diagnostic error(std::string code, Location where, std::string message) {
  return {Severity::Error, std::move(code), std::move(where), std::move(message)};
}

Diagnostic warning(std::string code, Location where, std::string message) {
  return {Severity::Warning, std::move(code), std::move(where), std::move(message)};
}

Diagnostic note(std::string code, Location where, std::string message) {
  return {Severity::Note, std::move(code), std::move(where), std::move(message)};
}

void Diagnostics::add(Diagnostic diagnostic) {
  if (diagnostic.severity == Severity::Error) ++error_count_;
  all_.push_back(std::move(diagnostic));
}

void Diagnostics::add(Diagnostics others) {
  for (Diagnostic& diagnostic : others.all_) add(std::move(diagnostic));
}

std::vector<Diagnostic> Diagnostics::sorted() const {
  auto ordered = all_;
  std::stable_sort(ordered.begin(), ordered.end(),
                   [](const auto& a, const auto& b) { return position_of(a) < position_of(b); });
  const auto same = [](const auto& a, const auto& b) { return position_of(a) == position_of(b); };
  ordered.erase(std::unique(ordered.begin(), ordered.end(), same), ordered.end());
  return ordered;
}

}  // namespace flowsim
