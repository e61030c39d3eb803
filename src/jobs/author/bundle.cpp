#include "jobs/author/bundle.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "catalog/spec/load.hpp"
#include "data/schema/bundle.hpp"
#include "sim/plan/compile.hpp"
#include "sim/plan/extensions.hpp"

namespace flowsim::author {
namespace {

bool is_published(const spec::Entity& entity) { return !entity.in_side_file; }

bool is_published(const spec::Test& test) {
  const auto is_extension = [](const spec::Step& step) { return step.is_extension(); };
  return !test.in_side_file && std::none_of(test.steps.begin(), test.steps.end(), is_extension);
}

Status check_publishable(const spec::Collection& collection) {
  if (!is_published(collection) || !collection.derive ||
      collection.derive->kind.value != "stream") {
    return {};
  }
  return error("not-publishable", collection.derive->kind.where,
               "Flow cannot run a stream derivation")
      .with_hint(fmt::format("move {} to {}", collection.name.value,
                             spec::side_file_path(collection.name.where.file->path())));
}

/// Copies what was written, with the content of each file in the place of its name.
class Bundler {
 public:
  explicit Bundler(const plan::Plan& plan) : catalog_{*plan.catalog} {
    for (const collection::Collection& collection : plan.collections) {
      const spec::Collection* written = collection.spec;
      if (!written || !is_published(*written)) continue;
      schemas_.emplace(written->schema ? written->schema : written->write_schema,
                       &*collection.write_schema);
      if (written->read_schema) schemas_.emplace(written->read_schema, &*collection.read_schema);
    }
  }

  doc::Document bundle() && {
    out_.begin_object();
    add_section("captures", catalog_.captures);
    add_section("collections", catalog_.collections);
    add_section("materializations", catalog_.materializations);
    add_section("tests", catalog_.tests);
    out_.end();
    return out_.finish();
  }

 private:
  template <typename Entity>
  void add_section(std::string_view name, const std::vector<Entity>& entities) {
    const auto wanted = [](const Entity& entity) { return is_published(entity); };
    if (std::none_of(entities.begin(), entities.end(), wanted)) return;
    out_.key(name).begin_object();
    for (const Entity& entity : entities) {
      if (!wanted(entity)) continue;
      out_.key(entity.name.value);
      add(*entity.node);
    }
    out_.end();
  }

  void add(const yaml::Node& node) {
    if (const auto schema = schemas_.find(&node); schema != schemas_.end()) {
      out_.value(schema::bundle(*schema->second).root());
    } else if (const auto file = catalog_.file_contents.find(&node);
               file != catalog_.file_contents.end()) {
      std::visit([&](const auto& content) { add_content(*content); }, file->second);
    } else if (node.is_object()) {
      out_.begin_object();
      for (const yaml::Entry& entry : node.entries) {
        out_.key(entry.name());
        add(*entry.value);
      }
      out_.end();
    } else if (node.is_array()) {
      out_.begin_array();
      for (const yaml::Node* item : node.items) add(*item);
      out_.end();
    } else {
      yaml::pack(node, out_);
    }
  }

  void add_content(const yaml::Node& parsed) {
    if (parsed.is_string()) {
      add_text(parsed.text);
    } else {
      yaml::pack(parsed, out_);
    }
  }
  void add_content(const SourceFile& file) { add_text(file.text()); }

  /// Text with no white space would be taken for the name of a file.
  void add_text(const std::string& text) {
    out_.string(std::any_of(text.begin(), text.end(), is_space) ? text : text + "\n");
  }

  const spec::Catalog& catalog_;
  std::map<const yaml::Node*, const schema::Schema*> schemas_;
  doc::Builder out_;
};

}  // namespace

std::optional<doc::Document> bundle(const FileSource& files, const std::string& path,
                                    const Limits& limits, Diagnostics& diagnostics) {
  const plan::Compiled compiled = plan::compile(files, path, limits);
  diagnostics.add(compiled.diagnostics);
  if (compiled.diagnostics.has_errors()) return std::nullopt;
  for (const spec::Collection& collection : compiled.plan.catalog->collections) {
    if (!collect(check_publishable(collection), diagnostics)) return std::nullopt;
  }
  for (Diagnostic& read : plan::find_reads_of_extensions(compiled.plan)) {
    read.severity = Severity::Error;
    diagnostics.add(std::move(read));
  }
  if (diagnostics.has_errors()) return std::nullopt;
  return Bundler{compiled.plan}.bundle();
}

}  // namespace flowsim::author
