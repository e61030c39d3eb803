#include "cli/render/story_values.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "data/doc/agreement.hpp"
#include "data/doc/json_writer.hpp"
#include "data/doc/order.hpp"

namespace flowsim::cli {
namespace {

constexpr std::size_t kLongestColumn = 1000;

/// It is absent if SQLite could not say what it was.
std::string shown_column(doc::Value value) {
  return value ? abbreviate(doc::to_json(value), kLongestColumn) : "?";
}

}  // namespace

std::string shown_document(doc::Value document, std::size_t longest) {
  return abbreviate(doc::to_json(doc::without_uuid(document).root()), longest);
}

std::string shown_row_change(const sql::RowChange& change) {
  const doc::Value before = change.before.root();
  const doc::Value after = change.after.root();
  std::vector<std::string> columns;
  std::vector<std::string> unchanged;
  for (const auto [name, value] : (after ? after : before).members()) {
    const doc::Value old = before.find(name);
    if (!before || doc::equal(old, value)) {
      unchanged.push_back(fmt::format("{} {}", name, shown_column(value)));
    } else {
      columns.push_back(fmt::format("{} {} -> {}", name, shown_column(old), shown_column(value)));
    }
  }
  std::string_view verb = columns.empty() ? "rewrote, unchanged, in" : "updated";
  if (!before) verb = "inserted into";
  if (!after) verb = "deleted from";
  columns.insert(columns.end(), unchanged.begin(), unchanged.end());
  return fmt::format("{} {}: {}", verb, change.table, join(columns, ", "));
}

std::vector<std::string> shown_state_change(const explain::StateChange& change) {
  const doc::Value before = change.before.root();
  const doc::Value after = change.after.root();
  std::vector<std::string> lines;
  std::vector<std::string> remarks;
  if (doc::equal(before, after)) {
    lines = {change.is_whole ? "stayed " + shown_document(before) : "stayed as it was"};
  } else {
    lines = {"before " + shown_document(before), "after  " + shown_document(after)};
    if (!change.is_whole) remarks.emplace_back("an excerpt");
  }
  if (change.reads > 1)
    remarks.push_back(fmt::format("over a transaction of {} reads", change.reads));
  if (!remarks.empty()) lines.back() += fmt::format("  ({})", join(remarks, ", "));
  return lines;
}

}  // namespace flowsim::cli
