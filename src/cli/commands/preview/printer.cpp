#include "cli/commands/preview/printer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "cli/render/diagnostic.hpp"
#include "cli/render/table.hpp"
#include "data/doc/json_writer.hpp"
#include "data/sql/tables.hpp"

namespace flowsim::cli {
namespace {

/// The key's properties, then the others by name.
std::vector<std::string> table_columns(const doc::Key& key,
                                       const std::vector<doc::Document>& rows) {
  std::set<std::string_view> others;
  for (const doc::Document& row : rows) {
    for (const auto [name, value] : row.root().members()) others.insert(name);
  }
  others.erase("_meta");
  std::vector<std::string> columns;
  for (const doc::Extractor& part : key) {
    const std::string& name = part.pointer.steps().front().name;
    if (others.erase(name) > 0) columns.push_back(name);
  }
  columns.insert(columns.end(), others.begin(), others.end());
  return columns;
}

}  // namespace

Printer::Printer(const plan::Plan& plan, const plan::DerivationSet& shown, Options options,
                 Console& console)
    : plan_{plan}, options_{options}, console_{console} {
  for (plan::DerivationId id = 0; id < shown.size(); ++id) {
    if (!shown[id]) continue;
    const collection::Collection& collection = plan.collections[plan.derivations[id].collection];
    Shown& output = shown_[id];
    output.pair_start = fmt::format("[{},", json_string(collection.name));
    if (options.reduced) {
      output.reducer.emplace(*collection.read_schema, collection.key, schema::Combiner::Mode::Full);
    }
  }
}

Status Printer::on(const sim::Committed& commit) {
  if (commit.documents.empty()) return {};
  const auto found = shown_.find(commit.derivation);
  if (found == shown_.end()) return {};
  Shown& shown = found->second;
  if (!shown.reducer) return print(shown, commit.documents);
  for (const schema::Combined& published : commit.documents) {
    Status added = shown.reducer->add(published.document, published.provenance);
    if (added) continue;
    added.error().where = published.provenance.origin.location();
    return std::move(added.error())
        .with_detail("while reducing what this line led to in " +
                     plan_.derivations[commit.derivation].name);
  }
  return {};
}

Status Printer::print(Shown& shown, std::span<const schema::Combined> documents) {
  const bool as_pairs = options_.format == PreviewFormat::Pairs;
  std::string& out = console_.held();
  for (const schema::Combined& published : documents) {
    if (options_.format == PreviewFormat::Table) {
      TRY(memory_.charge(published.document.footprint()));
      shown.table_rows.push_back(published.document);
      continue;
    }
    if (as_pairs) out += shown.pair_start;
    doc::write_json(published.document.root(), out);
    if (as_pairs) out += ']';
    out += '\n';
    TRY(console_.flush_if_full());
  }
  if (as_pairs && !documents.empty()) out += "{\"commit\":true}\n";
  return console_.flush_if_full();
}

Status Printer::finish() {
  for (auto& [id, shown] : shown_) {
    if (shown.reducer) {
      std::vector<schema::Combined> reduced;
      TRY(shown.reducer->drain(reduced));
      std::erase_if(reduced, [](const schema::Combined& one) { return one.deleted; });
      TRY(print(shown, reduced));
    }
    if (!shown.table_rows.empty()) TRY(print_table(plan_.derivations[id], shown.table_rows));
  }
  return {};
}

Status Printer::print_table(const plan::Derivation& derivation,
                            const std::vector<doc::Document>& rows) {
  const auto columns = table_columns(plan_.collections[derivation.collection].key, rows);
  Table table{columns};
  for (const doc::Document& row : rows) {
    for (const std::string& column : columns) TRY(table.add_value(row.root().find(column)));
  }
  const bool is_one_of_many = shown_.size() > 1;
  if (is_one_of_many) console_.print(derivation.name + "\n");
  TRY(table.print(console_));
  if (is_one_of_many) console_.print("\n");
  return {};
}

Status dump_state(sim::Simulation& simulation, plan::DerivationId id, Console& console) {
  const auto shards = TRY(simulation.state_of(id));
  for (std::size_t shard = 0; shard < shards.size(); ++shard) {
    for (const std::string& table : TRY(sql::user_tables(*shards[shard]))) {
      const std::string ending =
          fmt::format(",\"shard\":{},\"state\":{},\"table\":{}}}\n", shard,
                      json_string(simulation.plan().derivations[id].name), json_string(table));
      TRY(sql::for_each_row(*shards[shard], table, [&](doc::Value row) {
        console.print("{\"row\":");
        doc::write_json(row, console.held());
        console.print(ending);
        return console.flush_if_full();
      }));
    }
  }
  return {};
}

}  // namespace flowsim::cli
