#include "engines/stream/bind/scope.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/suggest.hpp"
#include "base/text.hpp"

namespace flowsim::stream {
namespace {

Expression read_column(Source& source, std::size_t index, const Node& written) {
  auto& read = source.columns_read;
  if (std::find(read.begin(), read.end(), index) == read.end()) read.push_back(index);
  const Relation::Column& column = source.relation.columns[index];
  return {.kind = Expression::Kind::Column,
          .type = column.type,
          .written = &written,
          .name = column.name,
          .source = source.id,
          .index = index};
}

/// The column of that name, or else the first that differs from it only in case.
std::optional<std::size_t> place_of(const Relation& relation, std::string_view name,
                                    bool ignores_case) {
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < relation.columns.size(); ++i) {
    const Relation::Column& column = relation.columns[i];
    if (column.is_assumed) continue;
    if (column.name == name) return i;
    if (!found && ignores_case && equal_ignoring_case(column.name, name)) found = i;
  }
  return found;
}

/// `left`, unless it is NULL.
Expression first_present(const Expression& left, const Expression& right) {
  return {.kind = Expression::Kind::Call,
          .type = common_type(left.type, right.type),
          .written = left.written,
          .operands = {left, right},
          .function = *find_function("coalesce", 2)};
}

}  // namespace

void Scope::add(Source& source, std::vector<std::string> names) {
  std::erase(names, "");
  entries_.push_back({&source, std::move(names)});
}

std::vector<Source*> Scope::candidates(const Node& name, Range range) const {
  std::vector<Source*> by_first_name;
  std::vector<Source*> by_any_name;
  const auto is_qualifier = [&](const std::string& one) {
    return equal_ignoring_case(one, name.qualifier);
  };
  for (std::size_t i = range.first; i < range.second; ++i) {
    const auto& [source, names] = entries_[i];
    if (name.qualifier.empty() || (!names.empty() && is_qualifier(names.front())))
      by_first_name.push_back(source);
    if (std::any_of(names.begin(), names.end(), is_qualifier)) by_any_name.push_back(source);
  }
  return by_first_name.empty() ? by_any_name : by_first_name;
}

Result<std::optional<Expression>> Scope::find(const Node& name, bool ignores_case) {
  return find_in(name, ignores_case, {0, size()});
}

Result<std::optional<Expression>> Scope::find_in(const Node& name, bool ignores_case, Range range) {
  std::optional<Expression> found;
  const Merged* found_merged = nullptr;
  for (Source* source : candidates(name, range)) {
    const auto place = place_of(source->relation, name.name, ignores_case);
    if (!place) continue;
    const Merged* merged = name.qualifier.empty() ? merged_at({source->id, *place}) : nullptr;
    if (found && (merged == nullptr || merged != found_merged)) {
      return script_
          .fault("sql-error", name, fmt::format("more than one table has a column `{}`", name.name))
          .with_hint(fmt::format("say which, as in a.{}", name.name));
    }
    found_merged = merged;
    found = merged != nullptr ? merged->value : read_column(*source, *place, name);
    found->written = &name;
  }
  return found;
}

Result<std::optional<Expression>> Scope::find_in_first(const Node& name, bool may_assume) {
  auto column = TRY(find_in(name, false, {0, 1}));
  return column || !may_assume ? column : assume_in(name, {0, 1});
}

std::optional<Expression> Scope::assume(const Node& name) { return assume_in(name, {0, size()}); }

std::optional<Expression> Scope::assume_in(const Node& name, Range range) {
  const std::vector<Source*> sources = candidates(name, range);
  for (Source* source : sources) {
    const auto& columns = source->relation.columns;
    if (const Relation::Column* assumed = source->relation.find(name.name))
      return read_column(*source, static_cast<std::size_t>(assumed - columns.data()), name);
  }
  const bool is_clock = name.name == kTimeColumn;
  for (Source* source : sources) {
    Relation& relation = source->relation;
    if (!relation.is_open() && !is_clock) continue;
    relation.columns.push_back({.name = name.name,
                                .type = is_clock ? ValueType::Instant : ValueType::Unknown,
                                .zone = is_clock ? relation.clock_zone : "",
                                .is_assumed = true});
    return read_column(*source, relation.columns.size() - 1, name);
  }
  return std::nullopt;
}

Diagnostic Scope::unknown(const Node& name) const {
  const std::vector<Source*> sources = candidates(name, {0, size()});
  if (sources.empty() && !name.qualifier.empty()) {
    return script_
        .fault("unknown-column", name, fmt::format("this SELECT reads no `{}`", name.qualifier))
        .with_hint(name.is(Node::Kind::Star)
                       ? ""
                       : fmt::format("for a nested property, write {} ->> '{}'", name.qualifier,
                                     name.name));
  }
  std::vector<std::string> known;
  for (const Source* source : sources) {
    for (const Relation::Column& column : source->relation.columns) known.push_back(column.name);
  }
  const std::string owner =
      sources.size() == 1 ? sources.front()->relation.name + " has" : "there is";
  return script_.fault("unknown-column", name, fmt::format("{} no column `{}`", owner, name.name))
      .with_hint(did_you_mean(name.name, known));
}

bool Scope::may_be_in(const Node& name, Relation::Extent extent) const {
  const std::vector<Source*> sources = candidates(name, {0, size()});
  return std::any_of(sources.begin(), sources.end(),
                     [&](const Source* source) { return source->relation.extent == extent; });
}

bool Scope::has_source_of(const Node& name) const { return !candidates(name, {0, size()}).empty(); }

Result<std::pair<Expression, Expression>> Scope::merge(const Node& name, const Node& written,
                                                       Sides sides, Source::Join join) {
  const auto side = [&](Range range) -> Result<Expression> {
    auto column = TRY(find_in(name, true, range));
    if (!column) column = assume_in(name, range);
    if (!column) {
      return script_.fault("unknown-column", written,
                           fmt::format("one side of this join has no column `{}`", name.name));
    }
    column->written = &written;
    return std::move(*column);
  };
  const Expression left_value = TRY(side({sides.left, sides.right}));
  const Expression right_value = TRY(side({sides.right, size()}));

  Merged merged{join == Source::Join::Right ? right_value : left_value};
  if (join == Source::Join::Full) merged.value = first_present(left_value, right_value);
  // Either side may itself be the outcome of an earlier USING.
  for (const Expression* value : {&left_value, &right_value}) {
    walk(*value, [&](const Expression& part) {
      if (part.is(Expression::Kind::Column)) merged.places.emplace(part.source, part.index);
      return true;
    });
  }
  std::erase_if(merged_, [&](const Merged& earlier) {
    const auto is_taken = [&](Place place) { return merged.places.contains(place); };
    if (std::none_of(earlier.places.begin(), earlier.places.end(), is_taken)) return false;
    merged.places.insert(earlier.places.begin(), earlier.places.end());
    return true;
  });
  merged_.push_back(std::move(merged));
  return std::pair{left_value, right_value};
}

std::vector<std::string> Scope::shared_names(Sides sides) const {
  const auto left_side = std::span{entries_}.subspan(sides.left, sides.right - sides.left);
  std::vector<std::string> names;
  for (std::size_t i = sides.right; i < size(); ++i) {
    for (const Relation::Column& column : entries_[i].source->relation.columns) {
      const auto has_it = [&](const Entry& left) {
        return place_of(left.source->relation, column.name, true).has_value();
      };
      if (!column.is_assumed && std::any_of(left_side.begin(), left_side.end(), has_it))
        names.push_back(column.name);
    }
  }
  return names;
}

const Scope::Merged* Scope::merged_at(Place place) const {
  const auto found = std::find_if(merged_.begin(), merged_.end(),
                                  [&](const Merged& one) { return one.places.contains(place); });
  return found == merged_.end() ? nullptr : &*found;
}

Result<Scope::Expansion> Scope::expand(const Node& star) {
  const std::vector<Source*> sources = candidates(star, {0, size()});
  if (sources.empty() && !star.qualifier.empty()) return unknown(star);
  if (sources.empty()) return script_.fault("bad-query", star, "a * needs a FROM");
  Expansion expansion;
  std::set<const Merged*> shown;
  for (Source* source : sources) {
    const Relation& relation = source->relation;
    if (relation.is_open() && expansion.open == nullptr) expansion.open = &relation;
    for (std::size_t i = 0; i < relation.columns.size(); ++i) {
      const Relation::Column& column = relation.columns[i];
      if (column.is_assumed && relation.extent != Relation::Extent::Unknown) continue;
      const Merged* merged = star.qualifier.empty() ? merged_at({source->id, i}) : nullptr;
      if (merged != nullptr && !shown.insert(merged).second) continue;
      expansion.columns.push_back(
          {column.name, merged != nullptr ? merged->value : read_column(*source, i, star)});
    }
  }
  return expansion;
}

const Relation::Column* Scope::column_of(const Expression& expression) const {
  if (!expression.is(Expression::Kind::Column)) return nullptr;
  for (const Entry& entry : entries_) {
    if (entry.source->id == expression.source)
      return &entry.source->relation.columns[expression.index];
  }
  return nullptr;
}

}  // namespace flowsim::stream
