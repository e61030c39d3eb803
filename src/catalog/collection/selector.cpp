#include "catalog/collection/selector.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/assert.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "data/doc/json_writer.hpp"
#include "data/doc/order.hpp"

namespace flowsim::collection {
namespace {

Result<Projection> find_partition(const Collection& collection, const spec::Name& field) {
  if (!collection.is_defined()) return undeclared_projection(field.value);
  const Projection* projection = collection.find_projection(field.value);
  if (projection && projection->partition) return *projection;

  std::vector<std::string> partitions;
  for (const Projection& other : collection.projections) {
    if (other.partition) partitions.push_back(other.field);
  }
  return error("bad-selector", field.where,
               fmt::format("`{}` is not a {} of {}", field.value,
                           projection ? "partition" : "field", collection.name))
      .with_hint(did_you_mean(field.value, partitions,
                              "a selector needs a projection that has `partition: true`"));
}

Result<doc::Document> read_selected_value(const Projection& partition, const yaml::Node& node) {
  doc::Document value = yaml::to_document(node);
  if (!partition.types.overlaps(schema::Types::of(value.root()))) {
    return error("bad-selector", node.where(),
                 fmt::format("`{}` is {}, so it is never {}", partition.field,
                             partition.types.describe(), doc::to_brief_json(value.root())))
        .with_hint(node.is_string() ? "write the value without quotes, or change it"
                                    : "put the value in quotes, or change it");
  }
  if (node.is_string() && node.text.empty()) {
    return error("bad-selector", node.where(), "Flow cannot select the empty string")
        .with_hint("filter in the lambda instead");
  }
  return value;
}

/// As in a journal's name. The prefix `%_` keeps the number 1 apart from the string "1".
std::string encode_partition_value(doc::Value value) {
  if (!value.is_string()) return "%_" + doc::to_json(value);
  std::string encoded;
  for (const char c : value.as_string()) {
    const bool plain = is_letter(c) || is_digit(c) || c == '-' || c == '_' || c == '.';
    encoded += plain ? std::string{c} : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return encoded;
}

}  // namespace

Selector Selector::compile(const Collection& collection,
                           const std::vector<spec::SelectorTerm>& terms, Diagnostics& diagnostics) {
  Selector selector;
  for (const spec::SelectorTerm& written : terms) {
    const auto partition = collect(find_partition(collection, written.field), diagnostics);
    if (!partition || written.values.empty()) continue;
    Term& term = selector.terms_.emplace_back(Term{partition->extractor, written.include});
    for (const yaml::Node* node : written.values) {
      const auto value = collect(read_selected_value(*partition, *node), diagnostics);
      if (value) term.values.push_back(*value);
    }
  }
  return selector;
}

bool Selector::selects(doc::Value document) const {
  return std::all_of(terms_.begin(), terms_.end(), [&](const Term& term) {
    const doc::Value actual = term.extractor.extract(document);
    const auto is_actual = [&](const auto& value) { return doc::equal(value.root(), actual); };
    const bool is_listed = std::any_of(term.values.begin(), term.values.end(), is_actual);
    return term.include ? is_listed : !is_listed;
  });
}

bool Selector::operator==(const Selector& other) const {
  const auto same_value = [](const doc::Document& a, const doc::Document& b) {
    return doc::equal(a.root(), b.root());
  };
  return std::ranges::equal(terms_, other.terms_, [&](const Term& a, const Term& b) {
    return a.extractor.pointer == b.extractor.pointer && a.include == b.include &&
           std::ranges::equal(a.values, b.values, same_value);
  });
}

Status check_partitions(const Collection& collection, doc::Value document) {
  if (!collection.is_defined()) return {};
  // What was written is the shorter list, and most often empty.
  for (const spec::Projection& written : collection.spec->projections) {
    if (!written.partition) continue;
    const Projection* partition = collection.find_projection(written.field.value);
    ASSERT(partition != nullptr);
    const doc::Value value = partition->extractor.extract(document);
    if (!value.is(doc::Kind::Float)) continue;
    return error(
               "bad-partition", {},
               fmt::format("the partition `{}` of {} is the float {}, which cannot name a journal",
                           partition->field, collection.name, doc::to_json(value)))
        .with_detail("declared at " + written.field.where.file_and_line())
        .with_hint("write an integer; in SQL, use CAST(… AS INTEGER)");
  }
  return {};
}

std::string partition_name(const Collection& collection, doc::Value document) {
  std::string name;
  for (const Projection& projection : collection.projections) {
    if (!projection.partition) continue;
    name += fmt::format("{}={}/", projection.field,
                        encode_partition_value(projection.extractor.extract(document)));
  }
  return name;
}

}  // namespace flowsim::collection
