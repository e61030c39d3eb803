#include "engines/stream/lower/catalog_file.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "data/yaml/edit/spelling.hpp"
#include "engines/stream/lower/closing.hpp"
#include "engines/stream/lower/comments.hpp"
#include "engines/stream/lower/layout.hpp"
#include "engines/stream/lower/totals.hpp"

namespace flowsim::stream::lower {
namespace {

constexpr std::string_view kCatalog = R"(
${heading}

import:
  - ${import}

collections:
  ${name}:
    key: ${key}
    schema:
      type: object
      ${reduce}
      required: ${required}
      properties:
        ${properties}
    derive:
      using:
        ${sqlite}
      ${transforms}
)";

constexpr std::string_view kClosingTransforms = R"(
${shuffle_note}
${shuffle_types}
transforms:
  - name: arrive
    source: ${source}
    shuffle: ${shuffle}
    lambda: ${arrive}
  - name: timer
    source: ${source}
    shuffle: ${shuffle}
    ${wait_note}
    readDelay: ${wait}
    lambda: ${timer})";

constexpr std::string_view kTotalsTransforms = R"(
transforms:
  - name: share
    source: ${source}
    shuffle: any
    lambda: ${share})";

template <typename Strings>
std::string yaml_list(const Strings& items) {
  std::vector<std::string> spelt;
  spelt.reserve(items.size());
  for (const auto& item : items) spelt.push_back(edit::spell_string(item));
  return "[" + join(spelt, ", ") + "]";
}

std::string schema_of(const Outline::Property& property, const Outline& outline, Form form) {
  using schema::Types;
  const Types all = property.value.types;
  const Types types = form == Form::Totals && all != Types::kNull ? all - Types::kNull : all;
  const auto names = types.names();
  std::string text =
      "{type: " + (names.size() == 1 ? edit::spell_string(names.front()) : yaml_list(names));
  if (!property.value.micros.empty()) text += ", format: date-time";
  if (form == Form::Totals && property.measure)
    text += fmt::format(", reduce: {}", outline.measures[*property.measure].reduction());
  return text + "}";
}

std::string closing_transforms(const Outline& outline) {
  const std::vector<std::string> key = outline.shuffle_key();
  const std::string wait_note =
      fmt::format("# {} for the window, {} of delay and {} of grace.",
                  spell_duration(outline.placement.size()), spell_duration(outline.delay),
                  spell_duration(outline.wait - outline.placement.size() - outline.delay));
  return fill(
      kClosingTransforms,
      {{"shuffle_note",
        key.empty() ? "# No field tells the groups apart, so every row goes to the same shard."
                    : "# Both transforms must send a group's rows to the same shard."},
       {"shuffle_types", key.empty() ? "shuffleKeyTypes: [integer]" : ""},
       {"source", edit::spell_string(outline.source)},
       {"shuffle", key.empty() ? R"({lambda: "SELECT 0;"})" : "{key: " + yaml_list(key) + "}"},
       {"arrive", kArriveFile},
       {"wait_note", wait_note},
       {"wait", spell_duration(outline.wait)},
       {"timer", kTimerFile}});
}

}  // namespace

std::string catalog_file(const Outline& outline, const Target& target) {
  const bool closes = target.form == Form::Closing;
  std::vector<std::string> key;
  key.reserve(outline.collection_key.size());
  for (const std::string& name : outline.collection_key)
    key.push_back(doc::Pointer{}.child(name).text());

  std::vector<std::string> required;
  std::vector<std::string> properties;
  for (const Outline::Property& property : outline.properties) {
    if (closes || !property.value.may_be_null()) required.push_back(property.name);
    properties.push_back(edit::spell_string(property.name) + ": " +
                         schema_of(property, outline, target.form));
  }

  std::vector<std::string_view> migrations;
  if (outline.placement.calendar()) migrations.push_back(kCalendarFile);
  if (closes) migrations.push_back(kTablesFile);

  const std::string transforms =
      closes ? closing_transforms(outline)
             : fill(kTotalsTransforms,
                    {{"source", edit::spell_string(outline.source)}, {"share", kShareFile}});
  return fill(kCatalog,
              {{"heading", catalog_heading(outline, target)},
               {"import", edit::spell_string(target.import)},
               {"name", edit::spell_string(target.name)},
               {"key", yaml_list(key)},
               {"reduce", closes ? "" : "reduce: {strategy: merge}"},
               {"required", yaml_list(required)},
               {"properties", join(properties, "\n")},
               {"sqlite", migrations.empty() ? "sqlite: {}"
                                             : "sqlite:\n  migrations: " + yaml_list(migrations)},
               {"transforms", transforms}});
}

}  // namespace flowsim::stream::lower
