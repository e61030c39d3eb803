#include "data/schema/annotations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "data/schema/compile/keyword.hpp"

namespace flowsim::schema {
namespace {

/// In the order of the enumerations.
constexpr std::array<std::string_view, 9> kStrategyNames{
    "append",   "firstWriteWins", "jsonSchemaMerge", "lastWriteWins",
    "maximize", "merge",          "minimize",        "set",
    "sum"};
constexpr std::array<std::string_view, 2> kMethodNames{"block", "sha256"};

std::vector<std::string_view> options_of(Strategy strategy) {
  switch (strategy) {
    case Strategy::LastWriteWins: return {"delete", "associative"};
    case Strategy::Merge: return {"key", "delete"};
    case Strategy::Maximize:
    case Strategy::Minimize:
    case Strategy::Set: return {"key"};
    default: return {};
  }
}

template <typename Names>
Result<std::size_t> read_strategy(std::string_view keyword, const yaml::Node& node,
                                  const Names& names) {
  const yaml::Node* name = node.find("strategy");
  if (!name) {
    return wrong_value(keyword, node, "a mapping with a `strategy`")
        .with_hint(fmt::format("write `{}: {{strategy: {}}}`", keyword,
                               nearest(node.text, names, 2).value_or("NAME")));
  }
  const auto found = std::ranges::find(names, name->text);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  return wrong_value("strategy", *name, fmt::format("the name of a `{}` strategy", keyword))
      .with_hint(did_you_mean(name->text, names, "the strategies are " + join(names, ", ")));
}

Status check_options(const yaml::Node& node, const std::vector<std::string_view>& options) {
  for (const yaml::Entry& entry : node.entries) {
    if (entry.name() == "strategy" || std::ranges::count(options, entry.name()) > 0) continue;
    return error("bad-schema", entry.key->where(),
                 fmt::format("the strategy `{}` has no option `{}`", node.find("strategy")->text,
                             entry.name()))
        .with_hint(did_you_mean(entry.name(), options,
                                options.empty() ? "remove it" : "it takes " + join(options, ", ")));
  }
  return {};
}

Result<bool> read_flag(const yaml::Node& node, std::string_view name, bool otherwise) {
  const yaml::Node* flag = node.find(name);
  if (!flag) return otherwise;
  if (!flag->is_boolean()) return wrong_value(name, *flag, "true or false");
  return flag->scalar.root().as_boolean();
}

Result<std::vector<doc::Pointer>> read_reduction_key(const yaml::Node& list) {
  if (!list.is_array()) return wrong_value("key", list, "a list of JSON pointers");
  std::vector<doc::Pointer> key;
  for (const yaml::Node* item : list.items) {
    auto pointer = item->is_string() ? doc::Pointer::parse(item->text) : std::nullopt;
    if (!pointer) {
      return wrong_value("key", *item, "JSON pointers")
          .with_hint("write `/id` for a property, or \"\" for the value itself");
    }
    key.push_back(std::move(*pointer));
  }
  return key;
}

}  // namespace

std::string_view name_of(Strategy strategy) {
  return kStrategyNames.at(static_cast<std::size_t>(strategy));
}

Result<Reduction> read_reduction(const yaml::Node& node) {
  Reduction reduction;
  reduction.strategy = static_cast<Strategy>(TRY(read_strategy("reduce", node, kStrategyNames)));
  TRY(check_options(node, options_of(reduction.strategy)));
  if (const yaml::Node* key = node.find("key")) reduction.key = TRY(read_reduction_key(*key));
  reduction.deletes = TRY(read_flag(node, "delete", false));
  reduction.associative = TRY(read_flag(node, "associative", true));
  return reduction;
}

Result<Redaction> read_redaction(const yaml::Node& node) {
  const std::size_t method = TRY(read_strategy("redact", node, kMethodNames));
  TRY(check_options(node, {}));
  return Redaction{static_cast<Redaction::Method>(method)};
}

}  // namespace flowsim::schema
