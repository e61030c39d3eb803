#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "data/doc/json_writer.hpp"
#include "engines/module/types/model.hpp"
#include "engines/module/types/types.hpp"

namespace flowsim::module {
namespace {

constexpr std::string_view kTypeScriptV1 = R"(export abstract class IDerivation {
  /** `state` is what earlier transactions saved, and `{}` at first. */
  constructor(_open: { state: unknown }) {}

  /** Ends each transaction, and gives any further documents. */
  async flush(): Promise<Document[]> {
    return [];
  }

  /** Follows `flush`, and gives the state to save with the transaction. */
  startCommit(
    _startCommit: { runtimeCheckpoint: unknown },
  ): { state?: { updated: unknown; mergePatch: boolean } } {
    return {};
  }
)";

constexpr std::string_view kTypeScriptV2 = R"(export type RangeSpec = {
  keyBegin?: number;
  keyEnd?: number;
  rClockBegin?: number;
  rClockEnd?: number;
};

export type Open = { state: unknown; range?: RangeSpec };

export type ConnectorState = { updated: unknown; mergePatch?: boolean };

export type FlushResponse = {
  published?: Document[];
  /** Saved with the transaction. */
  state?: ConnectorState;
  /** Asks for every shard to be flushed again. */
  more?: boolean;
};

export abstract class IDerivation {
  /** `state` is what earlier transactions saved, and `{}` at first. */
  constructor(_open: Open) {}

  /** Ends each transaction. It is given every shard's `updated` from the round before. */
  async flush(_statePatches?: unknown[]): Promise<FlushResponse | Document[]> {
    return [];
  }
)";

constexpr std::string_view kTypeScriptReset = R"(
  /** Called between tests, and must forget all state. */
  async reset(): Promise<void> {}
)";

std::string doc_comment(std::string_view text, std::string_view indent) {
  if (text.empty()) return {};
  return fmt::format("{}/** {} */\n", indent, replace_all(printable_line(text), "*/", "*\\/"));
}

std::string property_key(const std::string& name) {
  const bool is_plain =
      !name.empty() && is_letter(name.front()) &&
      std::ranges::all_of(name, [](char c) { return is_letter(c) || is_digit(c) || c == '_'; });
  if (is_plain) return name;
  std::string quoted;
  doc::write_json_string(name, quoted);
  return quoted;
}

std::string as_typescript(const Type& type, const std::string& indent);

std::string typescript_object(const Type& type, const std::string& indent) {
  if (type.properties.empty() && !type.rest) return "Record<string, unknown>";
  const std::string inner = indent + "  ";
  std::string text = "{\n";
  bool has_optional = false;
  for (const Type::Property& property : type.properties) {
    has_optional = has_optional || !property.required;
    text += doc_comment(property.type.comment, inner);
    text += fmt::format("{}{}{}: {};\n", inner, property_key(property.name),
                        property.required ? "" : "?", as_typescript(property.type, inner));
  }
  if (type.rest) {
    text += fmt::format("{}[k: string]: {}{};\n", inner, as_typescript(*type.rest, inner),
                        has_optional ? " | undefined" : "");
  }
  return text + indent + "}";
}

/// Flow brackets the item only if it ends in a quote, so an array of nullable strings is
/// `string | null[]`. That is not what the schema says, but it is what modules are checked against.
std::string typescript_array(const Type& item, const std::string& indent) {
  const std::string text = as_typescript(item, indent);
  return text.ends_with('"') ? fmt::format("({})[]", text) : text + "[]";
}

std::string typescript_tuple(const Type& type, const std::string& indent) {
  std::vector<std::string> items;
  for (const Type& part : type.parts) {
    const std::string text = as_typescript(part, indent);
    items.push_back(items.size() < type.required_parts ? text : fmt::format("({})?", text));
  }
  if (type.rest) items.push_back(fmt::format("...({})[]", as_typescript(*type.rest, indent)));
  return fmt::format("[{}]", join(items, ", "));
}

std::string typescript_union(const Type& type, const std::string& indent) {
  std::vector<std::string> choices;
  choices.reserve(type.values.size() + type.parts.size());
  for (const doc::Value value : type.values) choices.push_back(doc::to_json(value));
  for (const Type& part : type.parts) choices.push_back(as_typescript(part, indent));
  // Both kinds of number are `number`.
  choices.erase(std::unique(choices.begin(), choices.end()), choices.end());
  return join(choices, " | ");
}

std::string as_typescript(const Type& type, const std::string& indent) {
  switch (type.kind) {
    case Type::Kind::Any: return "unknown";
    case Type::Kind::Open: return "any";
    case Type::Kind::Never: return "never";
    case Type::Kind::Null: return "null";
    case Type::Kind::Boolean: return "boolean";
    case Type::Kind::Integer:
    case Type::Kind::Fractional: return "number";
    case Type::Kind::String: return "string";
    case Type::Kind::Array: return typescript_array(*type.rest, indent);
    case Type::Kind::Tuple: return typescript_tuple(type, indent);
    case Type::Kind::Object: return typescript_object(type, indent);
    case Type::Kind::Literals:
    case Type::Kind::Union: return typescript_union(type, indent);
    case Type::Kind::Named: break;
  }
  return type.name;
}

}  // namespace

std::string typescript_types(const Definition& definition) {
  std::string text =
      "// Generated by flowsim from the catalog's schemas.\n// deno-lint-ignore-file\n\n";
  for (const Declaration& declared : declare_types(definition)) {
    text += doc_comment(trim(declared.purpose + " " + declared.type.comment), "");
    text +=
        fmt::format("export type {} = {};\n\n", declared.name, as_typescript(declared.type, ""));
  }
  text += definition.is_v2 ? kTypeScriptV2 : kTypeScriptV1;
  text += kTypeScriptReset;
  for (const Transform& transform : definition.transforms) {
    text += fmt::format("\n  abstract {}(read: {{ doc: Source{} }}): Document[];\n",
                        transform.method, transform.type_name);
  }
  return text + "}\n";
}

}  // namespace flowsim::module
