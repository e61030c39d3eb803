#include "catalog/spec/files.hpp"

#include <algorithm>

#include "base/paths.hpp"
#include "base/text.hpp"

namespace flowsim::spec {
namespace {

constexpr const char* kStubHint = "check the path, or run `flowsim generate` to write a stub";

/// Flow tells a path from inline text by its characters alone, and never by whether the file
/// exists.
bool names_a_file(const yaml::Node& value) {
  return value.is_string() && !value.text.empty() &&
         std::none_of(value.text.begin(), value.text.end(),
                      [](char c) { return is_space(c) || c == '"' || c == '\\'; });
}

/// Whether the file is read as YAML or JSON, and not as plain text.
bool is_parsed(const std::string& path) {
  const std::string lowered = to_lower(path);
  return lowered.ends_with("yaml") || lowered.ends_with("yml") || lowered.ends_with("json");
}

std::optional<MappedText> text_of(const yaml::Node* value) {
  if (!value || !value->is_string()) return std::nullopt;
  return yaml::mapped_text(*value);
}

}  // namespace

std::optional<std::string> Files::path_of(const Field& url) {
  if (contains(url.node()->text, "#")) {
    url.report(error("bad-value", url.where(), "only the URL of a schema may have a `#` fragment")
                   .with_hint("write a `#` that is part of a file's name as %23"));
    return std::nullopt;
  }
  return collect(resolve_file_url(url.node()->text, url.where()), diagnostics_);
}

std::string Files::existing_path(const Field& url) {
  const auto path = url.string() ? path_of(url) : std::nullopt;
  if (path && !catalog_.library->exists(*path)) {
    url.report(error("missing-file", url.where(), "there is no file " + *path)
                   .with_hint("a path starts from the folder of the file that names it"));
  }
  return path.value_or("");
}

const yaml::Node* Files::parse_file(const Field& value, const std::string& path) {
  const auto root = collect(catalog_.library->tree(path, value.where()), diagnostics_);
  if (root) catalog_.file_contents[value.node()] = *root;
  return root.value_or(nullptr);
}

Result<MappedText> Files::read_text(const Field& value, const std::string& path) {
  const auto file = TRY(catalog_.library->text(path, value.where()));
  catalog_.file_contents[value.node()] = file;
  return MappedText{file};
}

std::optional<MappedText> Files::opaque(const Field& value, std::optional<MissingSql::Role> role) {
  if (!value || !names_a_file(*value.node())) return text_of(value.node());
  const auto path = path_of(value);
  if (!path) return std::nullopt;
  if (is_parsed(*path)) return text_of(parse_file(value, *path));

  auto file = read_text(value, *path);
  if (file) return std::move(*file);
  if (file.error().code == "missing-file" && path->ends_with(';')) {
    file.error().hint = "text with no white space names a file; add a space to make it inline SQL";
  } else if (file.error().code == "missing-file" && role) {
    file.error().hint = kStubHint;
    catalog_.missing_sql.push_back({*role, *path});
  }
  value.report(std::move(file.error()));
  return std::nullopt;
}

MappedText Files::text(const Field& value, std::optional<MissingSql::Role> role) {
  const std::size_t errors_before = diagnostics_.error_count();
  auto found = opaque(value, role);
  if (value && !found && diagnostics_.error_count() == errors_before) {
    value.mismatch("SQL, or the name of a file of SQL");
  }
  return std::move(found).value_or(MappedText{});
}

UsingModule Files::module(const Field& value) {
  if (!value) return {};
  if (!value.node()->is_string()) value.mismatch("a module's source, or the name of its file");
  if (!names_a_file(*value.node())) return {.source = text_of(value.node())};
  const auto path = path_of(value);
  if (!path) return {};
  auto file = read_text(value, *path);
  if (file) return {.source = std::move(*file)};
  const bool is_missing = file.error().code == "missing-file";
  if (is_missing) file.error().hint = kStubHint;
  value.report(std::move(file.error()));
  return {.missing_path = is_missing ? *path : ""};
}

Field Files::parsed(const Field& value, std::string label) const {
  const auto found = catalog_.file_contents.find(value.node());
  if (found == catalog_.file_contents.end()) return value;
  const auto* root = std::get_if<const yaml::Node*>(&found->second);
  return root ? Field{*root, std::move(label), diagnostics_} : value;
}

Documents Files::documents(const Field& value) {
  const yaml::Node* list = value.node();
  if (list && list->is_string()) {
    const auto path = path_of(value);
    list = path ? parse_file(value, *path) : nullptr;
  }
  for (const Field& document : Field{list, "the documents", diagnostics_}.list()) {
    if (!document.node()->is_object()) document.mismatch("a mapping");
  }
  return {value.node(), list};
}

}  // namespace flowsim::spec
