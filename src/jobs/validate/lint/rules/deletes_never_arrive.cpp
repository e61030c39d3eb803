#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/text.hpp"
#include "data/sql/analysis/inert.hpp"
#include "data/sql/analysis/outline.hpp"
#include "jobs/validate/lint/probe/probe.hpp"
#include "jobs/validate/lint/rules.hpp"

namespace flowsim::lint {
namespace {

/// What may come before a row is deleted: it is created (c) and updated (u), and the rows of the
/// other sources are created (o).
constexpr auto kPasts = std::to_array<std::string_view>({"", "c", "oc", "co", "ocu"});

bool is_op(const sqlite::Parameter& parameter) {
  return parameter.projection.extractor.pointer.text() == "/_meta/op";
}

/// What a parameter is in every deletion, as SQL. Empty if that depends on the row.
std::string_view value_in_deletion(const sqlite::Parameter& parameter, doc::Value deletion) {
  if (parameter.projection.source != collection::Projection::Source::Document) return {};
  if (is_op(parameter)) return "'d'";
  return parameter.projection.extractor.extract(deletion).is_null() ? "NULL" : "";
}

/// One run that publishes a deletion proves that deletions can arrive. No number of runs proves
/// that they cannot, since the invented row may just have failed some WHERE. So each statement that
/// publishes must be ruled out, by its text or by what it did with a row that it did accept.
class DeletionSearch {
 public:
  DeletionSearch(const DerivationFacts& facts, const Branches& derived, Probe probe)
      : facts_{facts},
        derived_{derived},
        deciding_{derived.deciding_properties()},
        probe_{std::move(probe)} {}

  /// The first transform whose source has deletions, if no transform can pass one on. Else null.
  Result<const TransformFacts*> find_dead_end() {
    const TransformFacts* first = nullptr;
    for (const InventedRow& row : probe_.rows()) {
      if (!row.can_be_marked("d")) continue;
      if (TRY(ever_deletes(row))) return nullptr;
      const doc::Document deletion = row.deletion({});
      for (const TransformFacts& transform : facts_.transforms) {
        if (transform.source != &row.source()) continue;
        if (!is_ruled_out(transform, deletion.root())) return nullptr;
        if (!first) first = &transform;
      }
    }
    // A deletion may also take a second hop, through the derivation's own collection.
    for (const TransformFacts& transform : facts_.transforms) {
      if (transform.source != facts_.collection) continue;
      for (const StatementFacts& statement : transform.statements) {
        if (has_deciding_column(statement)) return nullptr;
      }
    }
    return first;
  }

 private:
  Result<bool> ever_deletes(const InventedRow& row) {
    for (std::size_t number = 0; number < probe_.variant_count(); ++number) {
      for (const std::string_view past : kPasts) {
        TRY(probe_.reset());
        if (deletes_after(past, row, {number})) return true;
      }
    }
    return false;
  }

  bool deletes_after(std::string_view past, const InventedRow& row, Variant variant) {
    std::set<const StatementFacts*> accepting;
    for (const char event : past) {
      if (event == 'o') {
        probe_.create_others(row.source(), variant);
        continue;
      }
      const doc::Document change = event == 'c' ? row.creation(variant) : row.update(variant);
      for (const Published& one : probe_.read(row.source(), change)) {
        accepting.insert(one.statement);
      }
    }
    Tables empty = facts_.written;
    std::erase_if(empty, [&](const std::string& table) { return probe_.has_rows(table); });
    for (const Published& one : probe_.read(row.source(), row.deletion(variant))) {
      if (derived_.deletes(one.document.root())) return true;
      accepting.insert(one.statement);
    }
    has_ever_failed_ = has_ever_failed_ || probe_.has_failed();
    if (probe_.has_failed()) return false;
    for (const StatementFacts* statement : accepting) {
      // It might have done otherwise, had it found a row to delete.
      if (!first_shared(statement->reads, empty)) seen_not_to_delete_.insert(statement);
    }
    return false;
  }

  bool is_ruled_out(const TransformFacts& transform, doc::Value deletion) const {
    return std::ranges::all_of(transform.statements, [&](const StatementFacts& statement) {
      return !has_deciding_column(statement) || seen_not_to_delete_.contains(&statement) ||
             filters_out(statement, deletion) ||
             (!has_ever_failed_ && transform.compiled->selector.selects_all() &&
              treats_all_alike(statement, deletion));
    });
  }

  /// Whether it can publish a property that the derived schema looks at to tell a deletion.
  bool has_deciding_column(const StatementFacts& statement) const {
    if (!statement.emits()) return false;
    if (derived_.deletes(no_properties_.root())) return true;
    const std::vector<std::string>& columns = statement.compiled->properties;
    if (!statement.compiled->column_is_document) {
      return std::ranges::any_of(columns,
                                 [&](const std::string& name) { return deciding_.contains(name); });
    }
    // Only `json_object` spells out its properties, and only in the first arm of a UNION.
    return !to_lower(columns.front()).starts_with("json_object(") ||
           std::ranges::any_of(statement.tokens, [&](const sql::Token& token) {
             return token.is("union") || deciding_.contains(token.unquoted());
           });
  }

  /// Whether its WHERE is false, given what is known of every deletion.
  bool filters_out(const StatementFacts& statement, doc::Value deletion) const {
    std::string text;
    for (const sql::Token& token : statement.tokens) {
      const sqlite::Parameter* parameter = statement.find_parameter(token.text);
      const std::string_view value = parameter ? value_in_deletion(*parameter, deletion) : "";
      text.append(value.empty() ? token.text : value).append(" ");
    }
    return sql::is_inert(text, *facts_.database);
  }

  /// Whether neither a table nor an invented value had a say in its giving no row for a deletion.
  static bool treats_all_alike(const StatementFacts& statement, doc::Value deletion) {
    if (!statement.reads.empty() || !statement.writes.empty()) return false;
    const std::vector<sql::Piece> pieces = sql::outline(statement.tokens);
    if (!pieces.front().is("select") || has_any(pieces, {"from", "union"})) return false;
    const sql::Pieces filter = from_first(pieces, {"where"});
    return !filter.empty() && std::ranges::none_of(statement.tokens, [&](const sql::Token& token) {
      const sqlite::Parameter* parameter = statement.find_parameter(token.text);
      return token.offset > filter.front().offset && parameter != nullptr &&
             value_in_deletion(*parameter, deletion).empty();
    });
  }

  static doc::Document empty_object() {
    doc::Builder out;
    out.begin_object();
    out.end();
    return out.finish();
  }

  const DerivationFacts& facts_;
  const Branches& derived_;
  std::set<std::string> deciding_;
  doc::Document no_properties_ = empty_object();
  Probe probe_;
  bool has_ever_failed_ = false;
  /// Statements that published something for a row, and no deletion when that row was deleted.
  std::set<const StatementFacts*> seen_not_to_delete_;
};

/// A schema may delete a key whose total has come to 0, which no one document shows.
bool deletes_by_a_sum(const schema::Schema& schema, const Branches& branches) {
  const std::set<std::string> deciding = branches.deciding_properties();
  return !deciding.contains("_meta") && std::ranges::any_of(deciding, [&](const std::string& name) {
    const schema::Shape::Property* property = schema.shape().find_property(name);
    return property != nullptr && property->shape->reduce != nullptr &&
           property->shape->reduce->strategy == schema::Strategy::Sum;
  });
}

Location first_output_of(const TransformFacts& transform) {
  const auto found = std::ranges::find_if(transform.statements, &StatementFacts::emits);
  return found == transform.statements.end() ? transform.compiled->spec->where : found->where();
}

}  // namespace

// A row that is deleted upstream stays in the derived collection, and in all that is made of it.
Status check_deletes_never_arrive(const DerivationFacts& facts, Diagnostics& found) {
  const auto& schema = facts.collection->read_schema;
  if (!schema) return {};
  const Branches derived{*schema};
  if (!derived.can_delete() || deletes_by_a_sum(*schema, derived)) return {};
  DeletionSearch search{facts, derived, TRY(Probe::open(facts))};
  const TransformFacts* transform = TRY(search.find_dead_end());
  if (!transform) return {};
  found.add(warning("deletes-never-arrive", first_output_of(*transform),
                    fmt::format("a deletion in {} never deletes anything from {}",
                                transform->source->name, facts.collection->name))
                .with_detail("its schema deletes by reduction, but no lambda publishes such a "
                             "document for a deletion that holds only its required properties")
                .with_hint("publish the key with what the schema looks for, as in "
                           "SELECT $id, $_meta WHERE $_meta$op = 'd'"));
  return {};
}

}  // namespace flowsim::lint
