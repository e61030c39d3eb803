#include "catalog/spec/stray_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string_view>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "catalog/spec/load.hpp"

namespace flowsim::spec {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 3> kExtensions{".yaml", ".yml", ".json"};

/// One spelling for a file, whatever links lead to it.
fs::path identity_of(const fs::path& path) {
  std::error_code fault;
  const fs::path canonical = fs::weakly_canonical(absolute_path(path.string()), fault);
  return fault ? path : canonical;
}

/// Takes `suffix` off the end of `name`, in whatever case it is there.
bool take_suffix(std::string& name, std::string_view suffix) {
  if (!to_lower(name).ends_with(suffix)) return false;
  name.resize(name.size() - suffix.size());
  return true;
}

bool take_extension(std::string& name) {
  return std::any_of(kExtensions.begin(), kExtensions.end(),
                     [&](std::string_view extension) { return take_suffix(name, extension); });
}

/// `flow` for such names as `flow.sim.json`, `flow.yaml.sim`, `flow.SIM.yaml` and `flow-sim.yaml`.
std::optional<std::string> stem_of_side_file(std::string name) {
  const bool had_extension = take_extension(name);
  if (!take_suffix(name, ".sim") && !take_suffix(name, "-sim") && !take_suffix(name, "_sim")) {
    return std::nullopt;
  }
  if (!take_extension(name) && !had_extension) return std::nullopt;
  return name;
}

/// A folder that cannot be listed has none.
std::set<std::string> names_in(const std::string& folder) {
  std::set<std::string> names;
  std::error_code fault;
  for (fs::directory_iterator entry{folder.empty() ? "." : folder, fault};
       !fault && entry != fs::directory_iterator{}; entry.increment(fault)) {
    const std::string name = entry->path().filename().string();
    // Editors hide their locks and backups.
    if (!name.starts_with('.')) names.insert(name);
  }
  return names;
}

class StrayFinder {
 public:
  StrayFinder(const yaml::Library& library, const std::vector<std::string>& catalog_files)
      : library_{library} {
    for (const std::string& path : library.paths()) seen_.insert(identity_of(path));
    for (const std::string& path : catalog_files) loaded_.emplace(identity_of(path), path);
  }

  void look_in(const std::string& folder, Diagnostics& diagnostics) {
    const std::set<std::string> names = names_in(folder);
    for (const std::string& name : names) {
      const auto stem = stem_of_side_file(name);
      const std::string path = join_path(folder, name);
      // The catalog need not come from the disk, as a baseline in git does not.
      if (!stem || !seen_.insert(identity_of(path)).second || !library_.exists(path)) continue;

      const Location where = SourceFile::make(path, "")->at(0);
      bool has_owner = false;
      for (const std::string_view extension : kExtensions) {
        const std::string owner = *stem + std::string{extension};
        if (!names.contains(owner)) continue;
        has_owner = true;
        // If its catalog file was not loaded either, it is part of another catalog.
        const auto loaded = loaded_.find(identity_of(join_path(folder, owner)));
        if (loaded == loaded_.end()) continue;
        diagnostics.add(warning("side-file-not-loaded", where,
                                fmt::format("{} was not loaded, since the side file of {} is {}",
                                            path, loaded->second, side_file_path(loaded->second)))
                            .with_hint("give it that name, or make that a link to it"));
      }
      if (has_owner || !is_side_file(path)) continue;
      diagnostics.add(note("side-file-not-loaded", where,
                           fmt::format("{} was not loaded, since no catalog file is called {}",
                                       path, *stem + ".yaml"))
                          .with_hint("name it after a catalog file, or import it in a side file"));
    }
  }

 private:
  const yaml::Library& library_;
  /// The files that were read, or are judged already.
  std::set<fs::path> seen_;
  /// The catalog files, with the names that they were loaded under.
  std::map<fs::path, std::string> loaded_;
};

}  // namespace

void report_stray_side_files(const yaml::Library& library,
                             const std::vector<std::string>& catalog_files,
                             Diagnostics& diagnostics) {
  std::set<std::string> folders;
  for (const std::string& path : catalog_files) {
    folders.insert(folder_of(path));
    folders.insert(folder_of(follow_links(path)));
  }
  StrayFinder finder{library, catalog_files};
  for (const std::string& folder : folders) finder.look_in(folder, diagnostics);
}

}  // namespace flowsim::spec
