#include "cli/render/html/page.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "cli/render/diagnostic.hpp"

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

Page::Page(std::size_t most_bytes) : most_bytes_{most_bytes} {
  std::string whole =
      replace_all(kSkeleton, "<!-- style -->", fmt::format("<style>\n{}</style>", kStyle));
  whole = replace_all(whole, "<!-- script -->",
                      fmt::format("<script type=\"module\">\n{}</script>", joined_scripts()));
  constexpr std::string_view kPlaceOfData = "<!-- data -->";
  const std::size_t place = whole.find(kPlaceOfData);
  text_.reserve(most_bytes);
  text_.append(whole, 0, place).append(R"(<script type="application/json" id="data">)");
  ending_ = "</script>" + whole.substr(place + kPlaceOfData.size());
}

void Page::add(std::string_view json) {
  if (is_too_large()) return;
  if (std::exchange(follows_value_, true)) text_ += ',';
  text_ += json;
}

void Page::begin(char opening, char closing) {
  add({&opening, 1});
  closings_ += closing;
  follows_value_ = false;
}

void Page::end() {
  ASSERT(!closings_.empty());
  follows_value_ = false;
  add({&closings_.back(), 1});
  closings_.pop_back();
}

Page& Page::key(std::string_view name) {
  add(fmt::format("\"{}\":", name));
  follows_value_ = false;
  return *this;
}

void Page::integer(std::int64_t value) { add(std::to_string(value)); }

// In a script element, only `<` can start markup.
void Page::string(std::string_view text) { add(replace_all(json_string(text), "<", "\\u003c")); }

void Page::flag(std::string_view name, bool is_set) {
  if (is_set) key(name).add("true");
}

std::string Page::finish() && {
  ASSERT(closings_.empty() && !is_too_large());
  text_ += ending_;
  return std::move(text_);
}

}  // namespace flowsim::cli
