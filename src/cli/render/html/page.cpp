#include "cli/render/html/page.hpp"

#include <fmt/core.h>

#include <array>
#include <string_view>

#include "base/text.hpp"
#include "data/doc/json_writer.hpp"

namespace flowsim::cli {
namespace {

#include <embedded/report_page.inc>

/// One module that holds them all, since a page on disk can import none.
std::string joined_scripts() {
  std::string joined;
  for (const std::string_view script : kScripts) {
    for (const std::string_view line : split(script, '\n')) {
      if (!line.starts_with("import ")) joined.append(line).append("\n");
    }
  }
  return joined;
}

}  // namespace

std::string page_with(doc::Value data) {
  constexpr std::string_view kPlaceOfData = "<!-- data -->";
  std::string page =
      replace_all(kSkeleton, "<!-- style -->", fmt::format("<style>\n{}</style>", kStyle));
  page = replace_all(page, "<!-- script -->",
                     fmt::format("<script type=\"module\">\n{}</script>", joined_scripts()));
  // In a script element only `<` can start markup, and JSON has it only inside strings.
  std::string element = replace_all(doc::to_json(data), "<", "\\u003c");
  element.insert(0, R"(<script type="application/json" id="data">)").append("</script>");
  page.replace(page.find(kPlaceOfData), kPlaceOfData.size(), element);
  return page;
}

}  // namespace flowsim::cli
