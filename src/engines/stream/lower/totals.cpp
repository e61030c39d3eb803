#include "engines/stream/lower/totals.hpp"

#include "engines/stream/lower/comments.hpp"
#include "engines/stream/lower/layout.hpp"

namespace flowsim::stream::lower {
namespace {

constexpr std::string_view kPublishShares = R"(
${heading}

-- Publish what this row alone makes of each window that holds it. json_patch leaves nulls out,
-- since a null cannot be added, and would be less than any minimum.
${of_time}
${allow}
${with},
  shares AS (
    SELECT ${items}
    FROM arrival, placed
    ${where}
  )
SELECT json_patch('{}', ${document})
FROM shares;
)";

}  // namespace

std::vector<NewFile> totals_files(const Outline& outline, const Target& target) {
  std::vector<std::string> items{"start, stop"};
  for (const std::string& text : outline.bound_texts()) items.push_back(text);
  const auto add_item = [&](std::string_view value, std::string_view column) {
    items.push_back(fill("${value} AS ${column}", {{"value", value}, {"column", column}}));
  };
  for (const Outline::GroupKey& key : outline.keys) add_item(unwrapped(key.value.sql), key.column);
  for (const Measure& measure : outline.measures) add_item(measure.share(), measure.column);

  const std::string arrival =
      fill("SELECT ${time} AS row_time", {{"time", unwrapped(outline.time.micros)}});
  return {
      {std::string{kShareFile},
       fill(kPublishShares, {{"heading", sql_heading(outline, target, "Runs as each row arrives.")},
                             {"of_time", comment("--", kWhyTimeIsTakenApart)},
                             {"allow", allow_comment(target)},
                             {"with", outline.placement.with_placed(arrival)},
                             {"items", comma_list(items)},
                             {"where", where_all({unwrapped(outline.filter)})},
                             {"document", outline.document()}})}};
}

}  // namespace flowsim::stream::lower
