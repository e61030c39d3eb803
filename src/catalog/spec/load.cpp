#include "catalog/spec/load.hpp"

#include <deque>
#include <set>
#include <vector>

#include "base/paths.hpp"
#include "catalog/spec/grammar.hpp"
#include "catalog/spec/stray_files.hpp"

namespace flowsim::spec {
namespace {

constexpr std::string_view kSideSuffix = ".sim.yaml";
constexpr std::string_view kShortSideSuffix = ".sim.yml";

std::string without_extension(const std::string& path) {
  const auto dot = path.find_last_of("./");
  const bool has_extension = dot != std::string::npos && path[dot] == '.';
  return path.substr(0, has_extension ? dot : path.size());
}

/// Reads the files of a catalog breadth first, each once, so imports may repeat or form a cycle.
class Loader {
 public:
  Loader(Catalog& catalog, Diagnostics& diagnostics)
      : catalog_{catalog}, diagnostics_{diagnostics}, files_{catalog, diagnostics} {}

  // What flowctl would see loads first, so that whatever loads later is known to be hidden from it.
  void load_all() {
    imports_.push_back({catalog_.root_path, {}});
    load_imports(false);
    while (!side_files_.empty()) {
      imports_ = std::exchange(side_files_, {});
      load_imports(true);
    }
    // After an error, a file may be unread only because its import could not be followed.
    if (!catalog_.incomplete) report_stray_side_files(*catalog_.library, loaded_, diagnostics_);
  }

 private:
  void load_imports(bool in_side_file) {
    for (; !imports_.empty(); imports_.pop_front()) {
      const auto [path, referrer] = imports_.front();
      if (!seen_.insert(absolute_path(path)).second) continue;
      load_file(path, referrer, in_side_file);
      loaded_.push_back(path);
      for (const std::string_view suffix : {kSideSuffix, kShortSideSuffix}) {
        const std::string side = without_extension(path).append(suffix);
        if (catalog_.library->exists(side)) side_files_.push_back({side, {}});
      }
    }
  }

  void load_file(const std::string& path, const Location& referrer, bool in_side_file) {
    auto tree = catalog_.library->tree(path, referrer, yaml::MergeKeys::Apply);
    if (!tree && path == catalog_.root_path && tree.error().code == "missing-file")
      tree.error().hint = "name the catalog with --source PATH, or start one with `flowsim init`";
    const auto root = collect(std::move(tree), diagnostics_);
    // A side file may be empty.
    if (root && (*root)->is_null() && is_side_file(path)) return;
    const Field file{root.value_or(nullptr), "a catalog", diagnostics_};
    if (!file.object({"$schema", "import", "captures", "collections", "materializations", "tests",
                      "assume"})) {
      catalog_.incomplete = true;
      return;
    }
    file.optional("$schema").or_null().string();
    const yaml::Node* imports = file.optional("import").node();
    const yaml::Node* collections = file.optional("collections").node();
    if ((imports && !imports->is_array()) || (collections && !collections->is_object())) {
      catalog_.incomplete = true;
    }
    for (const Field& import : file.optional("import").list()) queue_import(import);
    read_each(file.optional("collections"), catalog_.collections, read_collection, in_side_file);
    read_each(file.optional("captures"), catalog_.captures, read_capture, in_side_file);
    read_each(file.optional("materializations"), catalog_.materializations, read_materialization,
              in_side_file);
    read_each(file.optional("tests"), catalog_.tests, read_test, in_side_file);
    for (const auto& [name, field] : file.optional("assume").map()) {
      Assumption& assumed = catalog_.assumptions.emplace_back(read_assumption(field));
      assumed.collection = name;
      assumed.in_side_file = in_side_file;
    }
  }

  void queue_import(const Field& import) {
    const auto path = import.string() ? files_.path_of(import) : std::nullopt;
    if (path) imports_.push_back({*path, import.where()});
    catalog_.incomplete = catalog_.incomplete || !path;
  }

  template <typename T>
  void read_each(const Field& section, std::vector<T>& entities, T (*read)(const Field&, Files&),
                 bool in_side_file) {
    for (const auto& [name, field] : section.map()) {
      const std::size_t errors_before = diagnostics_.error_count();
      T& entity = entities.emplace_back(read(field, files_));
      entity.name = name;
      entity.node = field.node();
      entity.in_side_file = in_side_file;
      read_publication_fields(field, entity);
      entity.broken = diagnostics_.error_count() > errors_before;
    }
  }

  Catalog& catalog_;
  Diagnostics& diagnostics_;
  Files files_;
  std::deque<Located<std::string>> imports_;
  std::deque<Located<std::string>> side_files_;
  std::set<std::string> seen_;
  std::vector<std::string> loaded_;
};

}  // namespace

std::string catalog_path(const std::string& source) {
  return is_folder(source) ? join_path(source, "flow.yaml") : source;
}

std::string side_file_path(const std::string& path) {
  return without_extension(path).append(kSideSuffix);
}

bool is_side_file(const std::string& path) {
  return path.ends_with(kSideSuffix) || path.ends_with(kShortSideSuffix);
}

Catalog load(const FileSource& files, const std::string& path, Diagnostics& diagnostics) {
  Catalog catalog{std::make_unique<yaml::Library>(files), path};
  Loader{catalog, diagnostics}.load_all();
  return catalog;
}

}  // namespace flowsim::spec
