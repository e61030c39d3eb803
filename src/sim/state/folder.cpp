#include "sim/state/folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>

#include "base/assert.hpp"
#include "base/os.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"

namespace flowsim::sim {
namespace {

constexpr std::string_view kManifestName = "state.json";
/// Made before a save's other files, so it also marks the remains of an interrupted first save.
constexpr std::string_view kDraftName = "state.json.new";
constexpr std::string_view kGenerationPrefix = "generation-";
constexpr std::size_t kMostLabelBytes = 120;

std::string generation_name(std::uint64_t number) {
  return fmt::format("{}{}", kGenerationPrefix, number);
}

bool is_generation(std::string_view name) {
  return name.starts_with(kGenerationPrefix) &&
         parse_number<std::uint64_t>(name.substr(kGenerationPrefix.size()));
}

Result<std::vector<std::string>> names_in(const std::string& folder) {
  std::vector<std::string> names;
  std::error_code fault;
  for (std::filesystem::directory_iterator entry{folder, fault}, end; !fault && entry != end;
       entry.increment(fault)) {
    names.push_back(entry->path().filename().string());
  }
  errno = fault.value();
  if (fault) return cannot_read(folder);
  return names;
}

/// Ignores failure: what is left behind is harmless, and the next save tries again.
void remove_tree(const std::string& path) {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

Descriptor open_folder(const std::string& path) {
  return Descriptor{::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
}

/// The folders that would have to be made for `path` to exist, innermost first.
std::vector<std::string> missing_folders(const std::string& path) {
  std::vector<std::string> missing;
  std::string folder = absolute_path(path);
  if (folder.size() > 1 && folder.ends_with('/')) folder.pop_back();
  for (; folder.size() > 1 && !disk().exists(folder); folder = folder_of(folder)) {
    missing.push_back(folder);
  }
  return missing;
}

Status write_durably(const std::string& path, std::string_view bytes) {
  OpenFile file = TRY(OpenFile::create(path));
  TRY(file.append(bytes));
  return file.sync();
}

Status sync_folder(const std::string& path) {
  const Descriptor folder = open_folder(path);
  // Some file systems cannot sync a folder, and say so with EINVAL.
  const bool synced = folder && (::fsync(folder.get()) == 0 || errno == EINVAL);
  return synced ? Status{} : cannot_write(path);
}

Diagnostic busy(std::string_view path) {
  return error("state-busy", {}, fmt::format("another run is using the state in {}", path))
      .with_hint("wait for it to end, or give each run a folder of its own");
}

Diagnostic no_saved_state(std::string_view path) {
  return error("no-saved-state", {}, fmt::format("there is no saved state in {}", path))
      .with_hint("check the path, or save some there with --state-dir");
}

}  // namespace

Result<SavedFile> StateFolder::Draft::add(std::string_view label, std::string_view extension,
                                          FunctionRef<Status(OpenFile&)> fill) {
  // The end of a long name is the part that tells it from others. The count keeps files distinct.
  std::string plain{label.substr(label.size() - std::min(label.size(), kMostLabelBytes))};
  std::replace_if(
      plain.begin(), plain.end(), [](char c) { return !is_letter(c) && !is_digit(c); }, '-');
  const std::string name = fmt::format("{}-{}.{}", ++count_, plain, extension);
  OpenFile file = TRY(OpenFile::create(folder_ + "/" + name));
  TRY(fill(file));
  TRY(file.sync());
  std::string checksum = TRY(file.sha256());
  return SavedFile{name, std::move(checksum)};
}

Result<StateFolder> StateFolder::open(std::string path, Access access) {
  StateFolder folder{std::move(path)};
  if (!disk().exists(folder.path_)) {
    if (access == Access::Read) return no_saved_state(folder.path_);
    TRY(folder.check_can_create());
    return folder;
  }
  TRY(folder.lock(access));
  TRY(folder.load_manifest());
  if (access == Access::Read && !folder.manifest_) return no_saved_state(folder.path_);
  if (access == Access::ReadWrite && ::access(folder.path_.c_str(), W_OK) != 0) {
    return cannot_write(folder.path_);
  }
  return folder;
}

std::string StateFolder::inside(std::string_view name) const {
  return fmt::format("{}{}{}", path_, path_.ends_with('/') ? "" : "/", name);
}

Status StateFolder::lock(Access access) {
  lock_ = open_folder(path_);
  if (!lock_) return cannot_read(path_);
  const auto kind = access == Access::Read ? os::Lock::Shared : os::Lock::Exclusive;
  if (os::try_lock(lock_.get(), kind)) return {};
  return errno == EWOULDBLOCK ? busy(path_) : cannot_read(path_);
}

// Finding this out only on saving would waste the whole run.
Status StateFolder::check_can_create() const {
  const auto missing = missing_folders(path_);
  if (missing.empty()) return cannot_read(path_);
  const std::string parent = folder_of(missing.back());
  if (::access((parent + "/").c_str(), W_OK) != 0) return cannot_write(path_);
  return {};
}

Status StateFolder::load_manifest() {
  const std::string path = inside(kManifestName);
  if (!disk().exists(path)) return check_unused();
  manifest_ = TRY(read_manifest(TRY(disk().read(path, SIZE_MAX)), path));
  return {};
}

Status StateFolder::check_unused() const {
  const auto names = TRY(names_in(path_));
  const bool was_interrupted = disk().exists(inside(kDraftName));
  const auto is_left_over = [&](const std::string& name) {
    return was_interrupted && (name == kDraftName || name == generation_name(1));
  };
  if (std::all_of(names.begin(), names.end(), is_left_over)) return {};
  if (std::all_of(names.begin(), names.end(), is_generation)) {
    return damaged_state(path_, fmt::format("its {} is missing", kManifestName));
  }
  return error("not-a-state-folder", {},
               fmt::format("{} has other files in it, and no {}", path_, kManifestName))
      .with_hint("name a folder that flowsim saved, an empty one, or a new one");
}

Result<OpenFile> StateFolder::open_saved(const SavedFile& file) const {
  ASSERT(manifest_);
  const std::string path = inside(generation_name(manifest_->generation) + "/" + file.name);
  if (!disk().exists(path)) return damaged_state(path_, path + " is missing");
  OpenFile opened = TRY(OpenFile::read_only(path));
  if (TRY(opened.sha256()) == file.sha256) return opened;
  return damaged_state(path, "it has changed since it was saved");
}

Status StateFolder::replace(Writer write) {
  if (lock_) return write_generation(write);
  const auto missing = missing_folders(path_);
  Status saved = create_and_write(missing, write);
  // Take back the folders that were made for a failed save, unless another run now has them.
  if (saved || saved.error().code == "state-busy") return saved;
  for (const std::string& folder : missing) ::rmdir(folder.c_str());
  return saved;
}

Status StateFolder::create_and_write(const std::vector<std::string>& missing, Writer write) {
  TRY(create_folders(path_));
  TRY(lock(Access::ReadWrite));
  // Another run has saved here since this one found no folder.
  if (disk().exists(inside(kManifestName))) return busy(path_);
  TRY(check_unused());
  for (const std::string& folder : missing) TRY(sync_folder(folder_of(folder)));
  return write_generation(write);
}

Status StateFolder::write_generation(Writer write) {
  ASSERT(lock_);
  const std::uint64_t generation = manifest_ ? manifest_->generation + 1 : 1;
  auto written = write_and_switch(generation, write);
  if (!written) {
    remove_tree(inside(generation_name(generation)));
    remove_tree(inside(kDraftName));
    written.error().details.push_back(fmt::format("nothing was saved in {}", path_));
    return std::move(written).failure();
  }
  manifest_ = std::move(*written);
  // Until the rename is on the disk, a power cut could bring back the old manifest, which needs
  // the old generation.
  if (sync_folder(path_)) remove_generations_but(generation);
  return {};
}

Result<Manifest> StateFolder::write_and_switch(std::uint64_t generation, Writer write) const {
  const std::string draft_path = inside(kDraftName);
  const std::string files = inside(generation_name(generation));
  TRY(write_durably(draft_path, ""));
  remove_tree(files);  // An interrupted save may have left some.
  TRY(create_folders(files));

  Draft draft{files};
  Manifest manifest = TRY(write(draft));
  manifest.generation = generation;
  TRY(write_durably(draft_path, write_manifest(manifest)));
  // All that the new manifest names must be on the disk before it takes effect.
  TRY(sync_folder(files));
  TRY(sync_folder(path_));
  const std::string target = inside(kManifestName);
  if (std::rename(draft_path.c_str(), target.c_str()) != 0) return cannot_write(target);
  return manifest;
}

void StateFolder::remove_generations_but(std::uint64_t kept) const {
  const auto names = names_in(path_);
  if (!names) return;
  for (const std::string& name : *names) {
    if (is_generation(name) && name != generation_name(kept)) remove_tree(inside(name));
  }
}

}  // namespace flowsim::sim
