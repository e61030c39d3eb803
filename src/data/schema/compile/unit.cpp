#include "data/schema/compile/unit.hpp"

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/bytes.hpp"
#include "base/suggest.hpp"
#include "data/schema/compile/keyword.hpp"
#include "data/schema/compile/uri.hpp"

namespace flowsim::schema {
namespace {

/// Until it has inferred a schema, Flow writes one that names this marker property.
bool is_inference_placeholder(const yaml::Node& definition) {
  const yaml::Node* node = &definition;
  for (const char* step : {"properties", "_meta", "properties", "inferredSchemaIsNotAvailable"}) {
    node = node ? node->find(step) : nullptr;
  }
  return node != nullptr;
}

/// Reads the YAML, since a definition that is replaced is never compiled.
void find_redactions(const yaml::Node& node, std::vector<Location>& found) {
  for (const yaml::Node* item : node.items) find_redactions(*item, found);
  for (const yaml::Entry& entry : node.entries) {
    if (entry.name() == "redact" && entry.value->find("strategy")) {
      found.push_back(entry.key->where());
    } else {
      find_redactions(*entry.value, found);
    }
  }
}

bool has_keywords_of_any_type(const Subschema& schema) {
  return schema.logic || schema.constant || schema.enumeration || schema.reduce || schema.redact;
}

void allow_integers(const NumberRules& rules, SurelyValid& valid) {
  const auto is_plain = [](const doc::Document& bound) {
    return !bound || bound.root().is(doc::Kind::Integer);
  };
  if (rules.exclusive_minimum || rules.exclusive_maximum || rules.multiple_of) return;
  if (!is_plain(rules.minimum) || !is_plain(rules.maximum)) return;
  using Bounds = std::numeric_limits<std::int64_t>;
  valid.least_integer = rules.minimum ? rules.minimum.root().as_integer() : Bounds::min();
  valid.most_integer = rules.maximum ? rules.maximum.root().as_integer() : Bounds::max();
}

void allow_strings(const StringRules& rules, SurelyValid& valid) {
  if (rules.pattern || rules.format || !rules.minimum.empty() || !rules.maximum.empty()) return;
  const std::size_t least = rules.length.least;
  if (least > CountRange::kUnbounded / 4) return;
  // Lengths count code points, which take one to four bytes.
  valid.string_bytes = {least == 0 ? 0 : 4 * least - 3, rules.length.most};
}

SurelyValid surely_valid(const Subschema& schema) {
  SurelyValid valid;
  if (has_keywords_of_any_type(schema)) return valid;
  if (schema.types.overlaps(Types::kInteger))
    allow_integers(schema.number ? *schema.number : NumberRules{}, valid);
  if (schema.types.overlaps(Types::kString))
    allow_strings(schema.string ? *schema.string : StringRules{}, valid);
  return valid;
}

/// For values of any other type, validation can stop after checking `type`.
Types constrained_types(const Subschema& schema) {
  if (has_keywords_of_any_type(schema)) return Types::kAny;
  return (schema.number ? Types::kNumber : Types::kNone) |
         (schema.string ? Types::kString : Types::kNone) |
         (schema.array ? Types::kArray : Types::kNone) |
         (schema.object ? Types::kObject : Types::kNone);
}

template <typename Map>
Diagnostic no_such_target(const Reference& reference, std::string_view name, const Map& choices,
                          std::string otherwise) {
  std::vector<std::string_view> names;
  names.reserve(choices.size());
  for (const auto& choice : choices) names.push_back(choice.first);
  return error("unresolved-ref", reference.where,
               fmt::format("`{}` leads to no schema: there is no `{}`", reference.written, name))
      .with_hint(did_you_mean(name, names, std::move(otherwise)));
}

Result<const Subschema*> find_by_pointer(const Subschema& root, const Reference& reference) {
  const auto pointer = doc::Pointer::parse(reference.fragment);
  if (!pointer) {
    return error("unresolved-ref", reference.where,
                 fmt::format("`{}` is not a JSON pointer", reference.fragment))
        .with_hint("write `~` as `~0`, and `/` inside a name as `~1`");
  }
  const Subschema* at = &root;
  const auto& steps = pointer->steps();
  for (std::size_t next = 0; next < steps.size();) {
    // A child is one step away, as `not` is, or two, as `properties/name` is.
    std::string path = doc::Pointer::escape(steps[next++].name);
    if (!at->children.contains(path) && next < steps.size()) path += "/" + steps[next++].name;
    const auto child = at->children.find(path);
    if (child == at->children.end()) {
      return no_such_target(reference, path, at->children,
                            "point at a subschema, such as an entry of `$defs`");
    }
    at = child->second;
  }
  return at;
}

}  // namespace

Result<const Subschema*> find_fragment(const Subschema& root, const Reference& reference) {
  const std::string& fragment = reference.fragment;
  if (fragment.empty() || fragment.front() == '/') return find_by_pointer(root, reference);
  const Resource::Anchors& anchors = root.resource->anchors;
  if (const auto found = anchors.find(fragment); found != anchors.end()) return found->second;
  return no_such_target(reference, fragment, anchors,
                        "name an `$anchor`, or start a pointer with a slash");
}

Diagnostic duplicate_id(Location where, const Resource& first) {
  return error("duplicate-schema-id", std::move(where), "another schema already has this `$id`")
      .with_detail("the other: " + first.root->where_is("$id").file_and_line())
      .with_hint("give each its own `$id`, or keep one and `$ref` it");
}

void read_unit(Unit& unit, Role role, PatternCache& patterns) {
  UnitReader{unit, role, patterns}.read_root();
}

void UnitReader::read_root() {
  ASSERT(unit_.source != nullptr && unit_.subschemas.empty());
  const yaml::Node& node = *unit_.source;
  const ReadContext context{nullptr, role_ == Role::Relaxed};
  if (unit_.names_file) {
    read_as_reference(node, node.text, context);
  } else {
    read(node, context);
  }
  resolve_local_references();

  for (Subschema& schema : unit_.subschemas) {
    // A resource with dynamic anchors has to enter the dynamic scope, whatever its keywords.
    const bool is_scope =
        schema.resource->root == &schema && !schema.resource->dynamic_anchors.empty();
    if (is_scope && !schema.logic) schema.logic = std::make_unique<Logic>();
    schema.constrained = constrained_types(schema);
    schema.surely_valid = surely_valid(schema);
    unit_.has_reduce = unit_.has_reduce || schema.reduce;
    unit_.has_redact = unit_.has_redact || schema.redact;
  }
}

/// Adds an empty subschema. The first one also opens the unit's own resource.
Subschema& UnitReader::start(const yaml::Node& node, ReadContext& context) {
  Subschema& out = unit_.subschemas.emplace_back();
  out.where = node.where();
  if (!context.resource) context.resource = &open_resource(out, unit_.uri, out.where);
  out.resource = context.resource;
  return out;
}

const Subschema* UnitReader::read(const yaml::Node& node, ReadContext context) {
  Subschema& out = start(node, context);
  if (node.is_boolean()) {
    if (!node.scalar.root().as_boolean()) out.types = Types::kNone;
  } else if (node.is_object()) {
    // `$id` comes first wherever it is written, since it is the base of the references beside it.
    if (const yaml::Node* id = node.find("$id")) read_id(*id, out, context);
    read_keywords(*this, context, node, out);
  } else {
    const bool is_type = node.is_string() && Types::named(node.text);
    report(error("bad-schema", node.where(),
                 fmt::format("a schema is a mapping, true or false, not {}", describe(node.kind)))
               .with_hint(is_type ? fmt::format("write `{{type: {}}}`", node.text)
                                  : "write `{}` for a schema that accepts anything"));
  }
  return &out;
}

const Subschema* UnitReader::read_definition(const yaml::Entry& entry, ReadContext context) {
  const yaml::Node& node = *entry.value;
  const yaml::Node* id_node = node.find("$id");
  const std::string_view id = id_node ? std::string_view{id_node->text} : "";
  const bool is_copy = id == kWriteSchemaUri || id == kRelaxedSchemaUri;
  if (is_copy || id == kConnectorSchemaUri) find_redactions(node, unit_.managed_redactions);

  if (is_copy && role_ == Role::Read) return read_as_reference(node, id, context);
  // The placeholder says only that nothing is known yet, so it is read as accepting anything.
  if (id == kInferredSchemaUri && is_inference_placeholder(node)) {
    unit_.has_placeholder = true;
    return &start(node, context);
  }
  return read(node, context);
}

const Subschema* UnitReader::read_as_reference(const yaml::Node& node, std::string_view target,
                                               ReadContext context) {
  Subschema& out = start(node, context);
  out.logic = std::make_unique<Logic>();
  refer(out.logic->ref, target, node.where(), context);
  return &out;
}

Resource& UnitReader::open_resource(const Subschema& root, std::string uri, const Location& where) {
  // A root's `$id` renames its resource, which still answers to its file's name.
  const bool renames = !unit_.resources.empty() && &root == &unit_.root();
  Resource& resource = renames ? unit_.resources.front() : unit_.resources.emplace_back();
  resource.root = &root;
  resource.uri = std::move(uri);
  const Resource* holder = unit_.by_uri.try_emplace(resource.uri, &resource).first->second;
  if (holder != &resource) report(duplicate_id(where, *holder));
  return resource;
}

void UnitReader::read_id(const yaml::Node& id, Subschema& out, ReadContext& context) {
  if (!id.is_string()) return report(wrong_value("$id", id, "a URI"));
  if (!UriParts::of(id.text).fragment.value_or("").empty()) {
    return report(wrong_value("$id", id, "a URI without a fragment")
                      .with_hint("remove it, or name the subschema with `$anchor`"));
  }
  const bool follows_file = context.resource->follows_file && !UriParts::of(id.text).scheme;
  context.resource = &open_resource(out, resolve_uri(context.resource->uri, id.text), id.where());
  context.resource->follows_file = follows_file;
  out.resource = context.resource;
}

void UnitReader::refer(std::optional<Reference>& slot, std::string_view written, Location where,
                       ReadContext context) {
  slot = Reference{.written = std::string{written},
                   .where = std::move(where),
                   .uri = resolve_uri(context.resource->uri, written),
                   .fragment = decode_percent(UriParts::of(written).fragment.value_or(""))};
  references_.push_back(&*slot);
}

const Pattern* UnitReader::pattern(const yaml::Node& text) {
  auto found = patterns_.find(text.text);
  if (found == patterns_.end()) {
    found = patterns_.emplace(text.text, Pattern::compile(text.text)).first;
  }
  if (found->second) return &*found->second;
  Diagnostic fault = found->second.error();
  fault.where = text.where();
  report(std::move(fault));
  return nullptr;
}

void UnitReader::resolve_local_references() {
  for (Reference* reference : references_) {
    if (reference->uri == kInferredSchemaUri) unit_.references_inferred = true;
    const auto resource = unit_.by_uri.find(reference->uri);
    if (resource == unit_.by_uri.end()) {
      unit_.outward.push_back(reference);
    } else if (auto target = find_fragment(*resource->second->root, *reference)) {
      reference->local_target = *target;
    } else {
      report(std::move(target.error()));
    }
  }
}

}  // namespace flowsim::schema
