#include "engines/stream/lower/lower.hpp"

#include "engines/stream/lower/catalog_file.hpp"
#include "engines/stream/lower/closing.hpp"
#include "engines/stream/lower/outline.hpp"
#include "engines/stream/lower/totals.hpp"

namespace flowsim::stream::lower {
namespace {

Diagnostic one_shard(const Script& script, const Select& select) {
  const Node* limit_by = select.written->find(Node::Kind::LimitBy);
  const Node* group_by = select.core().written->find(Node::Kind::GroupBy);
  ASSERT(group_by);
  return warning("one-shard", script.locate(limit_by ? *limit_by : *group_by),
                 "there is no plain column here to shuffle on, so one shard will do all the work")
      .with_hint(limit_by ? "to spread it, name a column of the source after BY"
                          : "to spread it, group by a column of the source, or use --form totals");
}

}  // namespace

Result<Lowered> to_derivation(const Script& script, const StreamingSelect& query,
                              const collection::Collection& source, const Target& target,
                              Diagnostics& remarks) {
  const Select& select = *query.bound;
  const Outline outline = TRY(outline_of(script, query, source, target));
  if (const Node* order = select.written->find(Node::Kind::OrderBy); order && !select.limit_by) {
    remarks.add(note("order-dropped", script.locate(*order),
                     "this ORDER BY is left out, since a collection has no order")
                    .with_hint("sort where the collection is read"));
  }
  const bool closes = target.form == Form::Closing;
  if (closes && outline.shuffle_key().empty()) remarks.add(one_shard(script, select));

  Lowered lowered{.added_columns = outline.added_columns};
  lowered.files.push_back({std::string{kCatalogFile}, catalog_file(outline, target)});
  if (const auto& calendar = outline.placement.calendar())
    lowered.files.push_back({std::string{kCalendarFile}, calendar->migration()});
  for (NewFile& file : closes ? closing_files(outline, target) : totals_files(outline, target))
    lowered.files.push_back(std::move(file));
  if (closes) lowered.timer = {outline.wait, outline.placement.size(), outline.time.place};
  return lowered;
}

}  // namespace flowsim::stream::lower
