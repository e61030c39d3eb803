#include "cli/commands/diff/printer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "cli/render/diagnostic.hpp"
#include "data/doc/json_writer.hpp"

namespace flowsim::cli {
namespace {

constexpr std::size_t kExamplesOfEachChange = 3;
constexpr std::size_t kFieldsInAnExample = 6;
/// An object that is used as a map can have a changed field for every document.
constexpr std::size_t kMostFieldCounts = 50;
constexpr std::size_t kLongestExampleValue = 160;

std::string as_example(std::string_view text) {
  return printable_line(abbreviate(text, kLongestExampleValue));
}

std::string as_example(doc::Value value) {
  return value ? as_example(doc::to_json(value)) : "absent";
}

std::string heading_of(const diff::Comparison& comparison, const Palette& palette) {
  using DerivedBy = diff::Comparison::DerivedBy;
  std::string_view aside;
  if (comparison.derived_by == DerivedBy::OnlyBaseline) aside = " (only the baseline derives it)";
  if (comparison.derived_by == DerivedBy::OnlyCatalog) aside = " (only the catalog derives it)";
  return fmt::format("{}{}: {} added, {} removed, {} changed, {} equal\n",
                     palette.paint(Palette::Colour::Bold, comparison.name), aside,
                     comparison.count(diff::Change::Added), comparison.count(diff::Change::Removed),
                     comparison.count(diff::Change::Changed), comparison.equal);
}

std::string render_field_counts(const diff::Comparison& comparison) {
  const std::vector<diff::FieldCount> counts = diff::count_changed_fields(comparison);
  std::string text;
  for (std::size_t index = 0; index < std::min(counts.size(), kMostFieldCounts); ++index) {
    text += fmt::format("  {} changed under {}\n", as_example(counts[index].pointer),
                        count_of(counts[index].keys, "key"));
  }
  if (counts.size() <= kMostFieldCounts) return text;
  return text + fmt::format("  and {}\n", count_of(counts.size() - kMostFieldCounts, "more field"));
}

std::string describe_difference(const doc::Difference& difference) {
  if (!difference.first || !difference.second) {
    const doc::Document& only = difference.first ? difference.first : difference.second;
    return as_example(doc::without_meta(only.root()).root());
  }
  std::vector<std::string> fields;
  diff::for_each_changed_field(difference, [&](const diff::FieldChange& field) {
    if (fields.size() < kFieldsInAnExample) {
      fields.push_back(fmt::format("{} {} -> {}", as_example(field.pointer),
                                   as_example(field.before), as_example(field.after)));
    } else if (fields.size() == kFieldsInAnExample) {
      fields.emplace_back("…");
    }
  });
  return join(fields, ", ");
}

/// Returns whether it showed every key that has this change.
bool print_examples(const diff::Comparison& comparison, diff::Change change, Palette::Colour colour,
                    Console& console) {
  const std::string label =
      console.out_palette().paint(colour, fmt::format("{:7}", diff::name_of(change)));
  std::size_t shown = 0;
  for (const doc::Difference& difference : comparison.differences) {
    if (diff::change_of(difference) != change) continue;
    if (shown++ == kExamplesOfEachChange) return false;
    console.print(fmt::format("  {} {}  {}\n", label, as_example(difference.key(comparison.key)),
                              describe_difference(difference)));
  }
  return true;
}

void write_side(const doc::Document& document, std::string& out) {
  if (document) {
    doc::write_json(doc::without_meta(document.root()).root(), out);
  } else {
    out += "null";
  }
}

}  // namespace

void print_summary(const diff::Report& report, Console& console) {
  using Colour = Palette::Colour;
  bool showed_all = true;
  for (const diff::Comparison& comparison : report.collections) {
    console.print(heading_of(comparison, console.out_palette()));
    console.print(render_field_counts(comparison));
    for (const auto& [change, colour] : {std::pair{diff::Change::Added, Colour::Green},
                                         std::pair{diff::Change::Removed, Colour::Red},
                                         std::pair{diff::Change::Changed, Colour::Yellow}}) {
      if (!print_examples(comparison, change, colour, console)) showed_all = false;
    }
  }
  for (const diff::Uncompared& one : report.uncompared) {
    console.print(console.out_palette().paint(Colour::Bold, one.name) +
                  ": not compared, since it cannot run\n");
  }
  if (!showed_all) console.print("These are examples: --output jsonl lists every key.\n");
}

Status print_changes(const diff::Report& report, Console& console) {
  std::string& out = console.held();
  for (const diff::Comparison& comparison : report.collections) {
    const std::string name = json_string(comparison.name);
    for (const doc::Difference& difference : comparison.differences) {
      out += fmt::format(R"({{"change":"{}","collection":{},"key":{},"before":)",
                         diff::name_of(diff::change_of(difference)), name,
                         difference.key(comparison.key));
      write_side(difference.first, out);
      out += R"(,"after":)";
      write_side(difference.second, out);
      out += "}\n";
      TRY(console.flush_if_full());
    }
  }
  return {};
}

}  // namespace flowsim::cli
