#include "data/schema/bundle.hpp"

#include <fmt/core.h>

#include "data/schema/compile/linked.hpp"
#include "data/schema/compile/uri.hpp"

namespace flowsim::schema {
namespace {

/// Respells a file's URI by its place relative to the catalog file, at `catalog`.
std::string portable_id(std::string_view uri, std::string_view catalog) {
  std::string_view folder = catalog.substr(0, catalog.rfind('/') + 1);
  std::size_t levels_up = 0;
  for (; !uri.starts_with(folder); ++levels_up) {
    folder = folder.substr(0, folder.rfind('/', folder.size() - 2) + 1);
  }
  uri.remove_prefix(folder.size());
  if (levels_up == 0) return fmt::format("file:///catalog/{}", uri);
  return fmt::format("file:///catalog-up-{}/{}", levels_up, uri);
}

/// Copies a schema's YAML to JSON, walking the compiled subschemas alongside it. They tell which
/// mappings are schemas, whose `$id` and `$ref` must be respelt, and which are only data, such as a
/// `default` that happens to have a `$ref` property.
class Bundler {
 public:
  explicit Bundler(const Linked& linked) : linked_{linked} { name_resources(); }

  doc::Document write() && {
    // A whole file, named as the schema, is the root itself.
    const Reference* file = linked_.file_reference();
    const auto root = linked_.units.begin() + (file && file->fragment.empty() ? 1 : 0);
    if (root + 1 == linked_.units.end()) {
      write_schema(*(*root)->source, (*root)->root());
      return out_.finish();
    }

    out_.begin_object();
    write_keywords(*(*root)->source, (*root)->root());
    // The last of two equal keys wins, so this replaces a `$defs` that was just written.
    out_.key("$defs").begin_object();
    const yaml::Node* own = (*root)->source->find("$defs");
    if (own) write_entries(*own, (*root)->root(), "$defs");
    std::size_t number = 0;
    for (auto unit = root + 1; unit != linked_.units.end(); ++unit) {
      std::string name;
      do {
        name = fmt::format("__flowInline{}", ++number);
      } while (own != nullptr && own->find(name) != nullptr);
      out_.key(name);
      write_schema(*(*unit)->source, (*unit)->root());
    }
    out_.end();
    out_.end();
    return out_.finish();
  }

 private:
  /// Chooses the `$id` that each resource has in the bundle. The inline schema itself needs none.
  void name_resources() {
    const Unit& given = *linked_.units.front();
    for (const Unit* unit : linked_.units) {
      for (const Resource& resource : unit->resources) {
        if (resource.uri == given.uri) continue;
        ids_[&resource] =
            resource.follows_file ? portable_id(resource.uri, given.uri) : resource.uri;
      }
    }
  }

  /// The reference as the bundle must write it, to reach its target under the new `$id`.
  std::string respell(const Reference& reference) const {
    const auto resource = linked_.by_uri.find(reference.uri);
    if (resource == linked_.by_uri.end() || reference.written.starts_with('#')) {
      return reference.written;
    }
    const auto id = ids_.find(resource->second);
    const auto fragment = UriParts::of(reference.written).fragment;
    return (id == ids_.end() ? "" : id->second) + (fragment ? "#" + std::string{*fragment} : "");
  }

  void write_schema(const yaml::Node& node, const Subschema& schema) {
    const bool needs_id = schema.resource->root == &schema && ids_.contains(schema.resource);
    if (!needs_id && schema.keywords.empty() && !node.is_string()) return yaml::pack(node, out_);
    out_.begin_object();
    write_keywords(node, schema);
    out_.end();
  }

  void write_keywords(const yaml::Node& node, const Subschema& schema) {
    for (const yaml::Entry& entry : node.entries) {
      out_.key(entry.name());
      write_keyword(*entry.value, schema, entry.name());
    }
    if (node.is_boolean() && schema.types.empty()) {
      // An `$id` needs a mapping to sit in.
      out_.key("allOf").begin_array();
      out_.boolean(false);
      out_.end();
    }
    if (const auto id = ids_.find(schema.resource);
        id != ids_.end() && schema.resource->root == &schema) {
      out_.key("$id").string(id->second);
    }
    if (!schema.logic) return;
    if (schema.logic->ref) out_.key("$ref").string(respell(*schema.logic->ref));
    if (schema.logic->dynamic_ref) {
      out_.key("$dynamicRef").string(respell(*schema.logic->dynamic_ref));
    }
  }

  /// A keyword holds one subschema, several by name or position, or none.
  void write_keyword(const yaml::Node& value, const Subschema& schema, const std::string& keyword) {
    const auto next = schema.children.lower_bound(keyword + "/");
    const bool holds_several = schema.has(keyword) && next != schema.children.end() &&
                               next->first.starts_with(keyword + "/");
    if (schema.children.contains(keyword)) {
      write_schema(value, *schema.children.at(keyword));
    } else if (!holds_several) {
      yaml::pack(value, out_);
    } else if (value.is_object()) {
      out_.begin_object();
      write_entries(value, schema, keyword);
      out_.end();
    } else {
      out_.begin_array();
      for (std::size_t i = 0; i < value.items.size(); ++i) {
        write_schema(*value.items[i], *schema.children.at(fmt::format("{}/{}", keyword, i)));
      }
      out_.end();
    }
  }

  void write_entries(const yaml::Node& mapping, const Subschema& schema, std::string_view keyword) {
    for (const yaml::Entry& entry : mapping.entries) {
      out_.key(entry.name());
      write_schema(*entry.value, *schema.children.at(fmt::format("{}/{}", keyword, entry.name())));
    }
  }

  const Linked& linked_;
  std::map<const Resource*, std::string> ids_;
  doc::Builder out_;
};

}  // namespace

doc::Document bundle(const Schema& schema) { return Bundler{schema.linked()}.write(); }

}  // namespace flowsim::schema
