#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "base/text.hpp"
#include "data/doc/agreement.hpp"
#include "data/doc/json_writer.hpp"
#include "data/doc/order.hpp"
#include "data/sql/convert.hpp"
#include "data/sql/tables.hpp"
#include "engines/sqlite/parameter.hpp"
#include "jobs/test/steps/steps.hpp"

namespace flowsim::testing {
namespace {

using collection::Projection;
using Rows = std::vector<doc::Document>;

constexpr std::size_t kMostRowsShown = 20;

/// The columns of a collection's table, each as the parameter that would read it.
class Columns {
 public:
  explicit Columns(const collection::Collection& collection) : collection_{collection} {
    all_.push_back({"flow_document", {.field = "flow_document"}});
    all_.push_back({"flow_published_at",
                    {.field = "flow_published_at", .source = Projection::Source::PublishedAt}});
    if (!collection.is_defined()) return;
    for (const auto& property : collection.read_schema->shape().properties) add(property.name);
  }

  void add_those_of(doc::Value document) {
    for (const auto [name, value] : document.members()) add(name);
  }
  const std::vector<sqlite::Parameter>& all() const { return all_; }

 private:
  void add(std::string_view name) {
    // To SQLite, names that differ only in case are one.
    const auto is_taken = [&](const auto& column) {
      return equal_ignoring_case(column.name, name);
    };
    if (std::any_of(all_.begin(), all_.end(), is_taken)) return;
    const doc::Pointer place = doc::Pointer{}.child(name);
    const Projection* declared = collection_.find_projection(name);
    const bool is_its_own = declared != nullptr && declared->extractor.pointer == place;
    all_.push_back(
        {std::string{name}, is_its_own ? *declared : Projection{std::string{name}, {place}}});
  }

  const collection::Collection& collection_;
  std::vector<sqlite::Parameter> all_;
};

Status load_table(StepRunner& runner, plan::CollectionId id, sql::Database& database) {
  const plan::Plan& plan = runner.plan();
  const collection::Collection& collection = plan.collections[id];
  if (!runner.is_timed()) TRY(runner.simulation().drain(plan.upstream_of(id)));
  const Contents contents = TRY(runner.journal().contents(id));

  Columns columns{collection};
  for (const Stamped& row : contents.live) columns.add_those_of(row.document.root());
  // An open collection's columns would otherwise come and go with an invented history's documents.
  for (const plan::Test& test :
       collection.is_open() ? std::span{plan.tests} : std::span<const plan::Test>{}) {
    for (const plan::Step& step : test.steps) {
      const auto* ingest = std::get_if<plan::Ingest>(&step.action);
      if (!ingest || ingest->collection != id) continue;
      for (const doc::Document& sample : ingest->documents) columns.add_those_of(sample.root());
    }
  }

  std::vector<std::string> names;
  names.reserve(columns.all().size());
  for (const sqlite::Parameter& column : columns.all())
    names.push_back(sql::quote_name(column.name));
  const std::string table = sql::quote_name(collection.name);
  const sql::Database::Unlimited unlimited{database};
  TRY(database.execute_own(fmt::format("CREATE TABLE {} ({})", table, join(names, ", "))));
  const std::vector<std::string_view> marks(names.size(), "?");
  auto insert = TRY(
      database.prepare_own(fmt::format("INSERT INTO {} VALUES ({})", table, join(marks, ", "))));
  std::vector<sqlite::ParameterScratch> scratch(names.size());
  for (const Stamped& row : contents.live) {
    const engine::Message message{row.document, row.stamp, row.stamp};
    TRY(sqlite::bind_parameters(columns.all(), message, insert, scratch));
    TRY(insert.run());
  }
  return {};
}

/// The usual hints speak of migrations and parameters, which such a query does not have.
template <typename T>
Result<T> with_query_hint(Result<T> result) {
  if (!result && result.error().code == "sql-error") {
    result.error().hint =
        "each collection is a table under its name in double quotes, with a column for each "
        "top-level property";
  }
  return result;
}

/// Its rows as arrays, sorted, and how many columns they have.
struct Answer {
  Rows rows;
  std::vector<std::string> columns;
};

Result<Answer> answer_of(sql::Database& database, const sql::StatementText& query, Instant now) {
  database.start_work(now);
  sql::Statement statement = TRY(with_query_hint(sql::prepare_query(database, query)));
  Answer answer{.columns = statement.column_names()};
  sql::RowPacker packer;
  MemoryAccount memory;
  while (TRY(statement.step())) {
    doc::Builder row;
    row.begin_array();
    for (std::size_t at = 0; at < answer.columns.size(); ++at)
      row.value(TRY(packer.pack_column(statement, static_cast<int>(at))));
    row.end();
    TRY(memory.charge(answer.rows.emplace_back(row.finish()).footprint()));
  }
  std::sort(answer.rows.begin(), answer.rows.end(),
            [](const auto& a, const auto& b) { return doc::compare(a.root(), b.root()) < 0; });
  return answer;
}

/// Leaves in each sorted list the rows that have no partner in the other.
void drop_pairs(Rows& left, Rows& right) {
  Rows lone_left;
  Rows lone_right;
  auto a = left.begin();
  auto b = right.begin();
  while (a != left.end() && b != right.end()) {
    if (doc::agree(a->root(), b->root())) {
      ++a;
      ++b;
    } else if (doc::compare(a->root(), b->root()) < 0) {
      lone_left.push_back(*a++);
    } else {
      lone_right.push_back(*b++);
    }
  }
  lone_left.insert(lone_left.end(), a, left.end());
  lone_right.insert(lone_right.end(), b, right.end());
  // Floats that agree may still have sorted apart. Once enough rows are lone, the rest cannot
  // matter.
  left.clear();
  for (const doc::Document& row : lone_left) {
    const auto agrees = [&](const doc::Document& other) {
      return doc::agree(row.root(), other.root());
    };
    const auto partner = left.size() > kMostRowsShown
                             ? lone_right.end()
                             : std::find_if(lone_right.begin(), lone_right.end(), agrees);
    if (partner == lone_right.end()) {
      left.push_back(row);
    } else {
      lone_right.erase(partner);
    }
  }
  right = std::move(lone_right);
}

void list_rows(const Rows& rows, std::string_view side, std::vector<std::string>& lines) {
  for (std::size_t at = 0; at < std::min(rows.size(), kMostRowsShown); ++at) {
    lines.push_back(fmt::format("only `{}` gives {}", side, doc::to_brief_json(rows[at].root())));
  }
  if (rows.size() > kMostRowsShown) lines.emplace_back("and more");
}

Status compare_queries(const plan::VerifyQuery& step, const Location& where,
                       sql::Database& database, Instant now) {
  Answer found = TRY(answer_of(database, step.query, now));
  Answer wanted = TRY(answer_of(database, *step.equals, now));
  if (found.columns.size() != wanted.columns.size()) {
    return error("sql-error", step.equals->locate(),
                 fmt::format("`equals` has {}, and `query` has {}",
                             count_of(wanted.columns.size(), "column"), found.columns.size()))
        .with_hint("their rows are compared by position, so give both the same columns");
  }
  drop_pairs(found.rows, wanted.rows);
  if (found.rows.empty() && wanted.rows.empty()) return {};
  Diagnostic mismatch = error("mismatch", where, "the two queries give different rows");
  if (found.columns.size() > 1)
    mismatch.details.push_back("the columns are " + abbreviate(join(found.columns, ", ")));
  list_rows(found.rows, "query", mismatch.details);
  list_rows(wanted.rows, "equals", mismatch.details);
  return mismatch;
}

}  // namespace

Status run_step(const plan::VerifyQuery& step, const Location& where, StepRunner& runner) {
  const auto database = TRY(sql::Database::open({runner.simulation().options().limits.steps}));
  for (const plan::CollectionId id : step.collections) TRY(load_table(runner, id, *database));
  const Instant now = runner.simulation().clock().now();
  if (step.equals) return compare_queries(step, where, *database, now);
  Rows rows = TRY(with_query_hint(sql::query_rows(*database, step.query, now)));
  return runner.expect({step.rows, std::move(rows)}, "row", where,
                       "the rows of the query are not as expected");
}

}  // namespace flowsim::testing
