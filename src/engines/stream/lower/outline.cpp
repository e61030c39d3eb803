#include "engines/stream/lower/outline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "catalog/collection/keys.hpp"
#include "engines/stream/lower/aggregate_calls.hpp"
#include "engines/stream/lower/expressions.hpp"
#include "engines/stream/lower/layout.hpp"
#include "engines/stream/lower/refusals.hpp"

namespace flowsim::stream::lower {
namespace {

/// Builds an outline clause by clause. An aggregate becomes a measure when something first reads
/// it, so one that only a dropped ORDER BY reads costs nothing and is never refused.
class Outliner {
 public:
  Outliner(const Script& script, const StreamingSelect& query, const collection::Collection& source,
           Form form, Placement placement)
      : script_{script},
        aggregates_{query.window->aggregates},
        select_{*query.bound},
        core_{select_.core()},
        form_{form},
        outline_{.query = std::string{trim(script.source.text())},
                 .source = source.name,
                 .placement = std::move(placement),
                 .delay = core_.window->spec.delay},
        rows_{script, query, source, outline_.placement} {}

  Result<Outline> finish(Duration grace) && {
    outline_.wait =
        std::chrono::ceil<std::chrono::seconds>(outline_.placement.size() + outline_.delay + grace);
    outline_.time = TRY(rows_.find_time());
    if (core_.where) outline_.filter = TRY(rows_.translate(*core_.where)).sql;
    for (std::size_t i = 0; i < core_.grouping->keys.size(); ++i) TRY(add_key(i));
    for (const ResultColumn& column : core_.columns) TRY(add_property(column));
    TRY(choose_collection_key());
    if (core_.having) outline_.having = TRY(over_window(*core_.having)).sql;
    if (select_.limit_by) TRY(take_ranking());
    return std::move(outline_);
  }

 private:
  using Kind = Expression::Kind;

  Diagnostic refusal(const Expression& where, std::string reason) const {
    return refuse(script_, *where.written, std::move(reason));
  }

  /// The first column that is just that key, aggregate or bound. Null if there is none.
  const ResultColumn* column_that_is(Kind kind, std::size_t index = 0) const {
    const auto found = std::ranges::find_if(core_.columns, [&](const ResultColumn& column) {
      return column.value.is(kind) && (kind == Kind::WindowStart || column.value.index == index);
    });
    return found == core_.columns.end() ? nullptr : &*found;
  }

  /// For one that the query does not select.
  std::string name_for_key(std::size_t index) const {
    const Expression& key = core_.grouping->keys[index];
    return key.is(Kind::Column) ? key.name : fmt::format("key_{}", index + 1);
  }

  Status add_key(std::size_t index) {
    using schema::Types;
    const Expression& written = core_.grouping->keys[index];
    // GROUP BY and PARTITION BY often name the same key. Whatever reads it reads the first.
    for (const auto& [earlier, place] : key_places_) {
      if (is_same(core_.grouping->keys[earlier], written)) return {};
    }
    Outline::GroupKey key{.value = TRY(rows_.translate(written))};
    if (!collection::is_keyable(key.value.types)) {
      return refusal(written, fmt::format("the type of this key is {}, and Flow keys a collection "
                                          "only on strings, integers or booleans",
                                          key.value.types.describe()))
          .with_hint("give it one of those types in the schema, or with CAST");
    }
    if (written.type == ValueType::WrittenTime) {
      return refusal(written,
                     "a query groups this time by its instant, and Flow would key on its spelling")
          .with_hint("group by to_datetime(…) of it, which has one spelling");
    }
    // A schema's integer may be written 1.0, which has to be in the group of 1.
    const bool is_cast = written.is(Kind::Cast);
    if (key.value.is_only(Types::kInteger) && !is_cast)
      key.value.sql = fill("CAST(${it} AS INTEGER)", {{"it", unwrapped(key.value.sql)}});

    const bool is_column = written.is(Kind::Column) && written.name != kTimeColumn;
    const ResultColumn* selected = column_that_is(Kind::Key, index);
    key.column = names_.claim(selected ? selected->name : name_for_key(index));
    if (is_column && rows_.fields().can_shuffle_on(*place_read_by(written)))
      key.pointer = place_read_by(written);
    if (select_.limit_by) {
      key.splits_watermark = std::ranges::any_of(select_.limit_by->keys, [&](const Expression& by) {
        return by.is(Kind::Key) && by.index == index;
      });
    }
    key_places_[index] = outline_.keys.size();
    outline_.keys.push_back(std::move(key));
    return {};
  }

  std::string values_table_for(const Expression& call, const Measure& measure) {
    for (const Measure& other : outline_.measures) {
      if (other.needs_values() && other.argument.sql == measure.argument.sql &&
          other.aggregate.compares_instants == measure.aggregate.compares_instants)
        return other.values_table;
    }
    const Expression& argument = call.operands.front();
    return names_.claim((argument.is(Kind::Column) ? argument.name : measure.column) + "_values");
  }

  /// Its place among the measures.
  Result<std::size_t> measure_of(std::size_t index) {
    if (const auto known = measure_places_.find(index); known != measure_places_.end())
      return known->second;
    const Expression& call = core_.grouping->aggregates[index];
    Measure measure = TRY(measure_for(script_, call, aggregates_[index], rows_, form_));
    const ResultColumn* selected = column_that_is(Kind::Aggregate, index);
    measure.column = names_.claim(selected ? selected->name : script_.text_of(*call.written));
    if (measure.needs_values()) measure.values_table = values_table_for(call, measure);
    outline_.measures.push_back(std::move(measure));
    return measure_places_[index] = outline_.measures.size() - 1;
  }

  static Scalar window_start() { return {"window_start", schema::Types::kString, "start"}; }

  Result<Scalar> window_leaf(const Expression& leaf) {
    if (leaf.is(Kind::WindowStart)) return window_start();
    if (leaf.is(Kind::WindowEnd)) {
      outline_.reads_window_end = true;
      return Scalar{"window_end", schema::Types::kString, "stop"};
    }
    if (leaf.is(Kind::Key)) {
      const Outline::GroupKey& key = outline_.keys[key_places_.at(leaf.index)];
      return key.value.stored_in(key.column);
    }
    ASSERT(leaf.is(Kind::Aggregate));
    const std::size_t place = TRY(measure_of(leaf.index));
    return outline_.measures[place].result();
  }

  Result<Scalar> over_window(const Expression& expression) {
    return translate(script_, expression, rows_.fields(),
                     [this](const Expression& leaf) { return window_leaf(leaf); });
  }

  Status add_property(const ResultColumn& column) {
    const Expression& value = column.value;
    if (column.name.empty() || column.name == "_meta" || column.name == "flow_document" ||
        column.name == "flow_published_at") {
      return refusal(value, fmt::format("Flow cannot give a property the name `{}`", column.name))
          .with_hint("give the column another with AS");
    }
    auto computed = TRY(over_window(value));
    Outline::Property property{column.name, std::move(computed)};
    if (value.is(Kind::Aggregate)) property.measure = TRY(measure_of(value.index));
    bool reads_aggregate = false;
    walk(value, [&](const Expression& part) {
      reads_aggregate = reads_aggregate || part.is(Kind::Aggregate);
      return true;
    });
    if (form_ == Form::Totals && reads_aggregate && !property.measure) {
      return refusal(value, "the totals form never has a whole aggregate to compute with")
          .with_hint("select the aggregates alone, or use --form closing");
    }
    outline_.properties.push_back(std::move(property));
    return {};
  }

  /// Adds a property for a part of the collection's key, unless the query selects it.
  Status key_on(const Expression& part, const std::string& wish) {
    if (const ResultColumn* selected = column_that_is(part.kind, part.index)) {
      outline_.collection_key.push_back(selected->name);
      return {};
    }
    std::string name = wish;
    const auto is_taken = [&] {
      return std::ranges::count(outline_.properties, name, &Outline::Property::name) > 0;
    };
    for (int attempt = 2; is_taken(); ++attempt) name = fmt::format("{}_{}", wish, attempt);
    outline_.collection_key.push_back(name);
    return add_property(outline_.added_columns.emplace_back(ResultColumn{name, part}));
  }

  Status choose_collection_key() {
    for (const auto& [i, place] : key_places_) {
      const Expression& key = core_.grouping->keys[i];
      TRY(key_on({.kind = Kind::Key, .type = key.type, .written = key.written, .index = i},
                 name_for_key(i)));
    }
    return key_on({Kind::WindowStart, ValueType::Instant, core_.window->written}, "window_start");
  }

  /// What to sort or to partition by, so as to compare `expression` as the query does.
  Result<std::string> sort_key(const Expression& expression) {
    const Scalar value = TRY(over_window(expression));
    if (is_time(expression.type) && !value.micros.empty()) return unwrapped(value.micros);
    if (value.types == schema::Types::kNull || !value.is_only(Scalar::kNested))
      return unwrapped(value.sql);
    return refusal(expression, "SQLite would compare these arrays or objects as text");
  }

  Status take_ranking() {
    Outline::Ranking ranking{select_.limit_by->count, {"stop"}};
    for (const Expression& by : select_.limit_by->keys) {
      const bool is_split_already =
          by.is(Kind::Key) || by.is(Kind::WindowStart) || by.is(Kind::WindowEnd);
      if (!is_split_already) ranking.partition.push_back(TRY(sort_key(by)));
    }
    for (const OrderTerm& term : select_.order_by) {
      std::string order = TRY(sort_key(term.key)) + (term.is_descending ? " DESC" : "");
      if (term.nulls_last != term.is_descending)
        order += term.nulls_last ? " NULLS LAST" : " NULLS FIRST";
      ranking.order.push_back(std::move(order));
    }
    // The query leaves ties in the order of their keys.
    for (const Outline::GroupKey& key : outline_.keys) {
      if (!key.splits_watermark) ranking.order.push_back(key.column);
    }
    outline_.ranking = std::move(ranking);
    return {};
  }

  const Script& script_;
  const std::vector<Aggregate>& aggregates_;
  const Select& select_;
  const Core& core_;
  Form form_;
  Outline outline_;
  RowTranslator rows_;
  Names names_;
  /// The places in the outline of the grouping's keys, and of its aggregates.
  std::map<std::size_t, std::size_t> key_places_;
  std::map<std::size_t, std::size_t> measure_places_;
};

}  // namespace

std::vector<std::string> Outline::shuffle_key() const {
  std::vector<std::string> pointers;
  for (const GroupKey& key : keys) {
    if (key.pointer && key.splits_watermark) pointers.push_back(key.pointer->text());
  }
  return pointers;
}

std::vector<std::string> Outline::bound_texts() const {
  const auto text = [&](std::string_view bound, std::string_view name) {
    return fmt::format("{} AS {}", text_of_micros(bound, placement.has_bounds_on_seconds()), name);
  };
  std::vector<std::string> texts{text("start", "window_start")};
  if (reads_window_end) texts.push_back(text("stop", "window_end"));
  return texts;
}

std::string Outline::document() const {
  std::vector<std::string> members;
  members.reserve(properties.size());
  for (const Property& property : properties) {
    members.push_back(fill("${name}, ${value}", {{"name", text_literal(property.name)},
                                                 {"value", property.value.as_json()}}));
  }
  return fill("json_object(${members})", {{"members", join(members, ",\n")}});
}

Result<Outline> outline_of(const Script& script, const StreamingSelect& query,
                           const collection::Collection& source, const Target& target) {
  const TimeWindow& window = *query.bound->core().window;
  Placement placement = TRY(Placement::of(window.spec).at(script.locate(*window.written)));
  return Outliner{script, query, source, target.form, std::move(placement)}.finish(target.grace);
}

}  // namespace flowsim::stream::lower
