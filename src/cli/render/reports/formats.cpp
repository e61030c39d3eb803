#include "cli/render/reports/formats.hpp"

#include <algorithm>
#include <array>

#include "base/assert.hpp"

namespace flowsim::cli {
namespace {

auto all_formats() { return std::array{text_format(), json_format(), github_format()}; }

}  // namespace

std::vector<std::string> report_format_names() {
  std::vector<std::string> names;
  for (const ReportFormat& format : all_formats()) names.emplace_back(format.name);
  return names;
}

ReportFormat report_format(std::string_view name) {
  const auto formats = all_formats();
  const auto* const found =
      std::find_if(formats.begin(), formats.end(),
                   [&](const ReportFormat& format) { return format.name == name; });
  ASSERT(found != formats.end());
  return *found;
}

}  // namespace flowsim::cli
