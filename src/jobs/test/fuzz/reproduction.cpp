#include "jobs/test/fuzz/reproduction.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/text.hpp"
#include "data/doc/agreement.hpp"
#include "data/doc/json_writer.hpp"
#include "data/sql/tokenizer.hpp"
#include "data/yaml/edit/spelling.hpp"
#include "jobs/test/fuzz/simplify.hpp"
#include "jobs/test/step_runner.hpp"

namespace flowsim::testing {
namespace {

/// What a `verify` of the collection finds after the history. That is not always what the search
/// compared, since Flow's test runner reduces in an order of its own, and shows deletions.
std::vector<doc::Document> verified_output(const Stage& stage, const Symptom& symptom,
                                           const History& history) {
  plan::Test test{.steps = {{plan::At{kHistoryStart}}}};
  for (const Move& move : history) test.steps.push_back(as_step(move, {}));
  test.steps.push_back({plan::Advance{std::max<Duration>(symptom.drain, std::chrono::seconds{1})}});
  test.steps.push_back({plan::Verify{symptom.collection}});
  StepRunner runner{stage.plan, test, {.seed = stage.seed, .limits = stage.limits}};
  for (const plan::Step& step : test.steps) {
    if (!runner.run(step)) break;
  }
  return runner.mismatch() ? runner.mismatch()->actual : std::vector<doc::Document>{};
}

void add_verify(const Stage& stage, const Symptom& symptom, const History& history,
                std::vector<std::string>& lines) {
  const collection::Collection& collection = stage.plan.collections[symptom.collection];
  const std::vector<doc::Document> output = verified_output(stage, symptom, history);
  lines.emplace_back("- verify:");
  lines.push_back("    collection: " + edit::spell_string(collection.name));
  lines.emplace_back(output.empty() ? "    documents: []" : "    documents:");
  for (const doc::Document& document : output) {
    const auto members = edit::spell_members(doc::without_meta(document.root()).root(),
                                             edit::Syntax::Yaml, collection.key);
    lines.push_back(fmt::format("      - {{{}}}", join(members, ", ")));
  }
}

/// SQL that is true of the row that has a document's key.
std::string has_key_of(const doc::Key& key, doc::Value document) {
  std::vector<std::string> terms;
  for (const doc::Extractor& part : key) {
    std::string path = "$";
    for (const doc::Pointer::Step& step : part.pointer.steps())
      path += "." + sql::quote_name(step.name);
    const doc::Value value = part.pointer.find(document);
    const std::string literal = value.is_string()
                                    ? sql::quote_string(value.as_string())
                                    : doc::to_json(value ? value : doc::Value::null());
    const bool is_column = part.pointer.steps().size() == 1;
    const std::string place = is_column ? sql::quote_name(part.pointer.steps().front().name)
                                        : "flow_document ->> " + sql::quote_string(path);
    terms.push_back(fmt::format("{} IS {}", place, literal));
  }
  return join(terms, " AND ");
}

void add_expectation(const Stage& stage, const Symptom& symptom, const History& history,
                     std::vector<std::string>& lines) {
  const collection::Collection& collection = stage.plan.collections[symptom.collection];
  const auto expect_no_row = [&](const std::string& condition) {
    const std::string query = fmt::format("SELECT flow_document FROM {} WHERE {};",
                                          sql::quote_name(collection.name), condition);
    lines.insert(lines.end(),
                 {"- verifyQuery:", "    query: |",
                  "      " + replace_all(query, "\n", "' || char(10) || '"), "    rows: []"});
  };
  switch (symptom.kind) {
    // What it should publish is for the user to say. This only has all of that reduced.
    case Symptom::Kind::TaskFails: return expect_no_row("false");
    case Symptom::Kind::DeleteLost:
      return expect_no_row(has_key_of(collection.key, symptom.undeleted.root()));
    case Symptom::Kind::DependsOnShards:
    case Symptom::Kind::DependsOnRestart: return add_verify(stage, symptom, history, lines);
    case Symptom::Kind::StateNeverExpires: break;
  }
  const std::string query =
      fmt::format("SELECT count(*) AS n FROM {};", sql::quote_name(symptom.table->name));
  lines.insert(lines.end(),
               {"- verifyState:", "    collection: " + edit::spell_string(collection.name),
                "    query: " + edit::spell_string(query),
                fmt::format("    rows: [{{n: {}}}]", symptom.table->rows_from_migrations)});
}

}  // namespace

std::string name_of_reproduction(const plan::Plan& plan, const Symptom& symptom) {
  const std::string& derivation = plan.derivations[symptom.derivation].name;
  // No name may be a prefix of another, so the test cannot go under its derivation's.
  const std::size_t slash = derivation.find('/');
  const std::string owner = slash == std::string::npos ? "" : derivation.substr(0, slash + 1);
  std::string name =
      fmt::format("{}fuzz/{}-{}", owner, replace_all(derivation.substr(owner.size()), "/", "-"),
                  symptom.diagnostic.code);
  if (!symptom.has_own_line()) return name;
  const Location& where = symptom.diagnostic.where;
  const std::string& path = where.file->path();
  name += "-at-";
  for (const char c : path.substr(path.rfind('/') + 1))
    name += is_letter(c) || is_digit(c) || c == '.' ? c : '-';
  return fmt::format("{}-{}", name, where.line());
}

std::string spell_reproduction(const Stage& stage, const Symptom& symptom, const History& history) {
  std::vector<std::string> lines{spell_start()};
  for (const Move& move : history) lines.push_back(spell_move(stage.plan, move));
  lines.push_back(spell_advance(symptom.drain));
  add_expectation(stage, symptom, history, lines);
  return fmt::format("{}:\n  {}\n", edit::spell_string(name_of_reproduction(stage.plan, symptom)),
                     join(lines, "\n  "));
}

}  // namespace flowsim::testing
