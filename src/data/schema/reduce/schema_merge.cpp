#include "data/schema/reduce/schema_merge.hpp"

#include <algorithm>
#include <deque>
#include <map>

#include "data/schema/compiler.hpp"
#include "data/schema/inference/algebra.hpp"

namespace flowsim::schema {
namespace {

constexpr std::string_view kGeneration = "x-collection-generation-id";
constexpr std::int64_t kDefaultComplexity = 1000;
constexpr std::int64_t kMaxComplexity = 100'000;
/// Each level of a shape takes two of a document's, and the document has to stay readable.
constexpr std::size_t kMaxWrittenLevels = 48;

/// A schema inside a document may not reach any file.
class NoFiles final : public FileSource {
 public:
  bool exists(const std::string& /*path*/) const override { return false; }
  Result<std::string> read(const std::string& /*path*/, std::size_t /*limit*/) const override {
    return error("unresolved-ref", {}, "a schema in a document cannot refer to a file");
  }
};

/// Compiles schemas that are values of a document.
class ValueCompiler {
 public:
  Result<const Shape*> shape_of(doc::Value value) {
    const auto refuse = [](const std::string& why) {
      return error("reduction-failed", {}, "it takes JSON schemas, and " + why);
    };
    if (value.is_string()) return refuse("a string is not one");
    Diagnostics faults;
    // The compiler keeps the shape alive.
    const auto schema = compiler_.compile(*node_of(value), nullptr, faults);
    if (!schema) return refuse(faults.all().front().message);
    return &schema->shape();
  }

 private:
  yaml::Node& add_node(doc::Kind kind, std::string_view text) {
    return nodes_.emplace_back(
        yaml::Node{.kind = kind, .file = file_.get(), .text = std::string{text}});
  }

  const yaml::Node* node_of(doc::Value value) {
    yaml::Node& node = add_node(value.kind(), value.is_string() ? value.as_string() : "");
    if (value.is_array()) {
      for (const doc::Value item : value.items()) node.items.push_back(node_of(item));
    } else if (value.is_object()) {
      for (const auto [name, member] : value.members()) {
        node.entries.push_back({&add_node(doc::Kind::String, name), node_of(member)});
      }
    } else if (!value.is_string()) {
      node.scalar = doc::Document{value};
    }
    return &node;
  }

  std::shared_ptr<const SourceFile> file_ = SourceFile::make("/document", "");
  std::deque<yaml::Node> nodes_;
  NoFiles files_;
  yaml::Library library_{files_};
  Compiler compiler_{library_};
};

/// How many whole levels below `root` fit in `limit` locations. Shapes are shared, so each level
/// maps a shape to the number of locations that have it, and is never spelt out.
std::size_t levels_within(const Shape& root, std::size_t limit) {
  std::map<const Shape*, std::size_t> level{{&root, 1}};
  std::size_t total = 0;
  for (std::size_t depth = 0; depth < kMaxWrittenLevels; ++depth) {
    std::map<const Shape*, std::size_t> next;
    for (const auto& entry : level) {
      const auto add = [&](const Shape* child) {
        if (!child || child->types.empty()) return;
        next[child] += entry.second;
        total += entry.second;
      };
      const Shape& shape = *entry.first;
      for (const Shape::Property& property : shape.properties) add(property.shape);
      for (const Shape::PatternProperty& pattern : shape.patterns) add(pattern.shape);
      std::ranges::for_each(shape.tuple, add);
      add(shape.additional_properties);
      add(shape.additional_items);
    }
    if (total > limit) return depth;
    level = std::move(next);
  }
  return kMaxWrittenLevels;
}

/// Writes shapes as the keywords of draft 2019-09.
class ShapeWriter {
 public:
  explicit ShapeWriter(doc::Builder& out) : out_{out} {}

  /// Into an open object. What is more than `levels` below is left unconstrained.
  void write_keywords(const Shape& shape, std::size_t levels) {
    write_types(shape.types);
    write_annotations(shape);
    if (shape.values) write_list("enum", *shape.values, [&](doc::Value v) { out_.value(v); });
    if (shape.types.overlaps(Types::kNumber)) {
      write_if("minimum", shape.minimum);
      write_if("maximum", shape.maximum);
    }
    if (shape.types.overlaps(Types::kString)) {
      if (shape.format) out_.key("format").string(shape.format->name);
      write_range("minLength", "maxLength", shape.length);
      write_if("contentEncoding", shape.content_encoding);
      write_if("contentMediaType", shape.content_media_type);
    }
    if (shape.types.overlaps(Types::kArray)) {
      write_range("minItems", "maxItems", shape.item_count);
      if (levels > 0) write_items(shape, levels - 1);
    }
    if (shape.types.overlaps(Types::kObject) && levels > 0) write_properties(shape, levels - 1);
  }

 private:
  void write(const Shape& shape, std::size_t levels) {
    if (shape.types.empty()) return out_.boolean(false);
    out_.begin_object();
    write_keywords(shape, levels);
    out_.end();
  }

  void write_if(std::string_view name, doc::Value value) {
    if (value) out_.key(name).value(value);
  }

  void write_range(std::string_view least, std::string_view most, CountRange range) {
    if (range.least > 0) out_.key(least).unsigned_integer(range.least);
    if (range.most != CountRange::kUnbounded) out_.key(most).unsigned_integer(range.most);
  }

  template <typename Items, typename Write>
  void write_list(std::string_view name, const Items& items, const Write& write_item) {
    out_.key(name).begin_array();
    for (const auto& item : items) write_item(item);
    out_.end();
  }

  void write_names(std::string_view keyword, const std::vector<std::string_view>& names) {
    write_list(keyword, names, [&](std::string_view name) { out_.string(name); });
  }

  void write_types(Types types) {
    const std::vector<std::string_view> names = types.names();
    if (names.size() == 1) return out_.key("type").string(names.front());
    if (types != Types::kAny) write_names("type", names);
  }

  void write_annotations(const Shape& shape) {
    write_if("title", shape.title);
    write_if("description", shape.description);
    write_if("default", shape.default_value.root());
    if (const Reduction* reduce = shape.mixed_reduce ? nullptr : shape.reduce) {
      out_.key("reduce").begin_object();
      out_.key("strategy").string(name_of(reduce->strategy));
      if (reduce->deletes) out_.key("delete").boolean(true);
      if (!reduce->associative) out_.key("associative").boolean(false);
      if (!reduce->key.empty()) {
        write_list("key", reduce->key, [&](const doc::Pointer& p) { out_.string(p.text()); });
      }
      out_.end();
    }
    if (shape.redact && !shape.mixed_redact) {
      const bool blocks = shape.redact->method == Redaction::Method::Block;
      out_.key("redact").begin_object();
      out_.key("strategy").string(blocks ? "block" : "sha256");
      out_.end();
    }
  }

  void write_items(const Shape& shape, std::size_t levels) {
    if (!shape.tuple.empty()) {
      write_list("items", shape.tuple, [&](const Shape* item) { write(*item, levels); });
    }
    if (!shape.additional_items) return;
    out_.key(shape.tuple.empty() ? "items" : "additionalItems");
    write(*shape.additional_items, levels);
  }

  void write_properties(const Shape& shape, std::size_t levels) {
    std::vector<std::string_view> required;
    if (!shape.properties.empty()) {
      out_.key("properties").begin_object();
      for (const Shape::Property& property : shape.properties) {
        if (property.required) required.push_back(property.name);
        out_.key(property.name);
        write(*property.shape, levels);
      }
      out_.end();
    }
    if (!required.empty()) write_names("required", required);
    if (!shape.patterns.empty()) {
      out_.key("patternProperties").begin_object();
      for (const auto [pattern, child] : shape.patterns) {
        out_.key(pattern->text());
        write(*child, levels);
      }
      out_.end();
    }
    if (!shape.additional_properties) return;
    out_.key("additionalProperties");
    write(*shape.additional_properties, levels);
  }

  doc::Builder& out_;
};

std::size_t complexity_limit(doc::Value schema) {
  const doc::Value limit = schema.find("x-complexity-limit");
  const bool is_set = limit.is(doc::Kind::Integer) && limit.as_integer() >= 1 &&
                      limit.as_integer() <= kMaxComplexity;
  return is_set ? limit.as_integer() : kDefaultComplexity;
}

}  // namespace

Result<doc::Document> unite_schemas(doc::Value left, doc::Value right) {
  ValueCompiler compiler;
  std::vector<const Shape*> shapes;
  if (left) shapes.push_back(TRY(compiler.shape_of(left)));
  shapes.push_back(TRY(compiler.shape_of(right)));

  // Schemas of different generations of a collection are not united: the later generation wins.
  const doc::Value earlier = left.find(kGeneration);
  doc::Value generation = right.find(kGeneration);
  if (earlier.is_string() && generation.is_string()) {
    const int order = earlier.as_string().compare(generation.as_string());
    if (order != 0) shapes = {order > 0 ? shapes.front() : shapes.back()};
    if (order > 0) generation = earlier;
  } else if (earlier.is_string()) {
    generation = earlier;
  }

  std::deque<Shape> arena;
  ShapeAlgebra algebra{arena};
  const Shape& united = *algebra.unite(shapes);
  if (algebra.exhausted()) return error("reduction-failed", {}, "the schemas are too complex");

  doc::Builder out;
  out.begin_object();
  out.key("$schema").string("https://json-schema.org/draft/2019-09/schema");
  if (generation.is_string()) out.key(kGeneration).value(generation);
  ShapeWriter{out}.write_keywords(united, levels_within(united, complexity_limit(right)));
  out.end();
  return out.finish();
}

}  // namespace flowsim::schema
