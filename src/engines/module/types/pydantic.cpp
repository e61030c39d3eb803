#include "engines/module/types/pydantic.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <string_view>
#include <utility>

#include "base/text.hpp"
#include "data/doc/json_writer.hpp"
#include "engines/module/names.hpp"

namespace flowsim::module {
namespace {

/// A field may hide these, and pydantic only warns.
constexpr auto kOldModelMethods = std::to_array<std::string_view>(
    {"construct", "copy", "dict", "from_orm", "json", "parse_file", "parse_obj", "parse_raw",
     "schema", "schema_json", "update_forward_refs", "validate"});

/// No field or nested class can have these names.
constexpr auto kReservedInModels = std::to_array<std::string_view>({"Config",
                                                                    "False",
                                                                    "None",
                                                                    "True",
                                                                    "model_computed_fields",
                                                                    "model_config",
                                                                    "model_construct",
                                                                    "model_copy",
                                                                    "model_dump",
                                                                    "model_dump_json",
                                                                    "model_extra",
                                                                    "model_fields",
                                                                    "model_fields_set",
                                                                    "model_json_schema",
                                                                    "model_parametrized_name",
                                                                    "model_post_init",
                                                                    "model_rebuild",
                                                                    "model_validate",
                                                                    "model_validate_json",
                                                                    "model_validate_strings"});

/// JSON's escapes are all Python's too.
std::string python_string(std::string_view text) {
  std::string quoted;
  doc::write_json_string(text, quoted);
  return quoted;
}

std::string python_literal(doc::Value value) {
  if (value.is_null()) return "None";
  if (value.is(doc::Kind::Boolean)) return value.as_boolean() ? "True" : "False";
  return doc::to_json(value);
}

std::string python_union(const std::vector<std::string>& choices) {
  if (choices.size() == 1) return choices.front();
  return fmt::format("_typing.Union[{}]", join(choices, ", "));
}

/// The module, or the body of a class.
struct Scope {
  std::string indent;
  /// The classes that it holds, which come before whatever uses them.
  std::string classes;
  std::set<std::string> taken;
  /// The field or declaration whose type is being written, which may give a class its own name.
  std::string owner;
};

class ModelWriter {
 public:
  PydanticModels write(const std::vector<Declaration>& declarations, bool has_open_source) && {
    out_.is_lenient = has_open_source;
    for (const Declaration& declared : declarations) declared_.insert(declared.name);
    Scope top{.taken = declared_};
    bool has_recursion = false;
    for (const Declaration& declared : declarations) {
      out_.text += fmt::format("# {}\n", printable_line(declared.purpose));
      const bool is_published = declared.name.starts_with("Document");
      base_ = has_open_source && is_published ? "_Published" : "_pydantic.BaseModel";
      declare(declared, top);
      finished_.insert(declared.name);
      has_recursion = has_recursion || declared.is_recursive;
    }
    if (has_recursion) {
      out_.text += "# Some of these were declared before a type that they use.\n";
      for (const std::string& path : paths_) out_.text += path + ".model_rebuild()\n";
      out_.text += "\n\n";
    }
    return std::move(out_);
  }

 private:
  void declare(const Declaration& declared, Scope& top) {
    if (declared.type.kind == Type::Kind::Open) {
      out_.is_lenient = true;
      out_.text += fmt::format("{}: _typing.TypeAlias = _Unknown\n\n\n", declared.name);
      return;
    }
    top.owner = declared.name;
    const std::string type = spell(declared.type, declared.name, top);
    out_.text += std::exchange(top.classes, {});
    if (declared.is_recursive && declared.type.kind != Type::Kind::Object) {
      // Only this form of alias may hold itself.
      out_.text += fmt::format("type {} = {}\n\n", declared.name, type);
    } else if (declared.type.kind != Type::Kind::Object) {
      out_.text += fmt::format("{}: _typing.TypeAlias = {}\n\n", declared.name, type);
    }
    out_.text += '\n';
  }

  /// A field called `str` or `list` hides that name from the rest of its class.
  static std::string builtin(const std::string& name, const Scope& scope) {
    return scope.taken.contains(name) ? "_builtins." + name : name;
  }

  /// Any class that it needs is added to `scope`, under a name that starts with `name`.
  std::string spell(const Type& type, const std::string& name, Scope& scope) {
    switch (type.kind) {
      case Type::Kind::Any: return "_typing.Any";
      case Type::Kind::Open: out_.is_lenient = true; return "_Open";
      // pydantic has no validator for `Never`.
      case Type::Kind::Never: return R"(_typing.Literal["the schema allows no value here"])";
      case Type::Kind::Null: return "None";
      case Type::Kind::Boolean: return builtin("bool", scope);
      case Type::Kind::Integer: return builtin("int", scope);
      case Type::Kind::Fractional: return builtin("float", scope);
      case Type::Kind::String: return builtin("str", scope);
      case Type::Kind::Literals: return literals(type, name, scope);
      case Type::Kind::Array:
        return fmt::format("{}[{}]", builtin("list", scope),
                           spell(*type.rest, name + "Item", scope));
      case Type::Kind::Tuple: return tuple(type, name, scope);
      case Type::Kind::Object: return model(type, name, scope);
      case Type::Kind::Union: return choice(type, name, scope);
      case Type::Kind::Named: break;
    }
    return finished_.contains(type.name) ? type.name : python_string(type.name);
  }

  std::string choice(const Type& type, const std::string& name, Scope& scope) {
    std::vector<std::string> choices;
    choices.reserve(type.parts.size());
    for (const Type& part : type.parts) {
      choices.push_back(
          spell(part, part.kind == Type::Kind::Object ? name + "Object" : name, scope));
    }
    return python_union(choices);
  }

  std::string tuple(const Type& type, const std::string& name, Scope& scope) {
    std::vector<std::string> items;
    items.reserve(type.parts.size());
    for (const Type& part : type.parts) {
      items.push_back(spell(part, fmt::format("{}Tuple{}", name, items.size()), scope));
    }
    return fmt::format("{}[{}]", builtin("tuple", scope), items.empty() ? "()" : join(items, ", "));
  }

  /// `Literal` cannot hold a float, an array or an object, so those widen to their types.
  std::string literals(const Type& type, const std::string& name, Scope& scope) {
    std::vector<std::string> plain;
    std::set<doc::Kind> widened;
    for (const doc::Value value : type.values) {
      if (value.is_object() || value.is_array() || value.is(doc::Kind::Float)) {
        widened.insert(value.kind());
      } else {
        plain.push_back(python_literal(value));
      }
    }
    std::vector<std::string> choices;
    if (!plain.empty()) choices.push_back(fmt::format("_typing.Literal[{}]", join(plain, ", ")));
    const auto anything = std::make_shared<const Type>();
    if (widened.contains(doc::Kind::Object)) {
      choices.push_back(
          spell({.kind = Type::Kind::Object, .rest = anything}, name + "Object", scope));
    }
    if (widened.contains(doc::Kind::Array)) {
      choices.push_back(spell({.kind = Type::Kind::Array, .rest = anything}, name, scope));
    }
    if (widened.contains(doc::Kind::Float)) choices.push_back(builtin("float", scope));
    return python_union(choices);
  }

  /// A property that needs no renaming has first claim on its name.
  static std::vector<std::string> name_fields(const Type& type, Scope& body) {
    std::vector<std::string> fields(type.properties.size());
    for (const bool takes_renamed : {false, true}) {
      for (std::size_t index = 0; index < fields.size(); ++index) {
        const std::string& property = type.properties[index].name;
        const std::string wanted = python_field(property);
        if ((wanted != property) == takes_renamed) fields[index] = claim_name(wanted, body.taken);
      }
    }
    return fields;
  }

  std::string field(const Type::Property& property, const std::string& name, Scope& body) {
    if (std::ranges::count(kOldModelMethods, name) > 0) out_.shadows_methods = true;

    // Python normalises a name that is not ASCII, after which it may no longer be the property's.
    const bool has_alias = name != property.name || count_code_points(name) != name.size();
    // As in Flow, an optional field called `Address` hides its own class, and so takes only null.
    body.owner = property.required || has_alias ? "" : name;
    std::string type = spell(property.type, pascal_case(name), body);
    if (!property.required) type = fmt::format("_typing.Optional[{}]", type);

    std::string value = property.required ? "" : " = None";
    if (has_alias) {
      value = fmt::format(" = _pydantic.Field({}alias={})",
                          property.required ? "" : "default=None, ", python_string(property.name));
    }
    return fmt::format("{}{}: {}{}\n", body.indent, name, type, value) +
           docstring(property.type, body);
  }

  static std::string docstring(const Type& type, const Scope& body) {
    return type.comment.empty() ? "" : body.indent + python_string(type.comment) + "\n";
  }

  std::string model(const Type& type, const std::string& wanted, Scope& scope) {
    const bool shares_name = wanted == scope.owner;
    const std::string name = shares_name ? wanted : claim_name(wanted, scope.taken);
    const bool is_nested = !scope.indent.empty();
    const bool is_lenient = type.rest && type.rest->kind == Type::Kind::Open;
    out_.is_lenient = out_.is_lenient || is_lenient;

    Scope body{.indent = scope.indent + "    ", .taken = declared_};
    for (const std::string_view reserved : kReservedInModels) body.taken.emplace(reserved);
    const std::size_t first_inner = paths_.size();
    const std::vector<std::string> names = name_fields(type, body);
    std::string fields;
    if (type.rest && type.rest->kind != Type::Kind::Any && !is_lenient) {
      fields = fmt::format(
          "{}__pydantic_extra__: {}[{}, {}] = _pydantic.Field(init=False)  # type: ignore\n",
          body.indent, builtin("dict", body), builtin("str", body),
          spell(*type.rest, "PydanticExtra", body));
    }
    for (std::size_t index = 0; index < names.size(); ++index) {
      fields += field(type.properties[index], names[index], body);
    }
    scope.classes += fmt::format(
        "{}class {}({}):\n{}{}{}model_config = _pydantic.ConfigDict(extra=\"{}\")\n{}\n",
        scope.indent, name, is_lenient ? "_Lenient" : base_, docstring(type, body), body.classes,
        body.indent, type.rest ? "allow" : "ignore", fields);

    paths_.emplace_back();
    for (std::size_t index = first_inner; index < paths_.size(); ++index) {
      paths_[index] = paths_[index].empty() ? name : name + "." + paths_[index];
    }
    // A class that its field hides cannot be reached by a path.
    if (is_nested && shares_name) paths_.resize(first_inner);
    return is_nested && shares_name ? python_string(name) : name;
  }

  PydanticModels out_;
  /// For the classes of the declaration that is being written.
  std::string_view base_;
  std::set<std::string> declared_;
  std::set<std::string> finished_;
  /// Every class so far, from the scope that is being written.
  std::vector<std::string> paths_;
};

}  // namespace

PydanticModels write_models(const std::vector<Declaration>& declarations, bool has_open_source) {
  return ModelWriter{}.write(declarations, has_open_source);
}

}  // namespace flowsim::module
