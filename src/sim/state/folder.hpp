#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/function_ref.hpp"
#include "base/open_file.hpp"
#include "sim/state/manifest.hpp"

namespace flowsim::sim {

/// A folder of saved state, locked for as long as this lives.
///
/// Each save writes its files into a new subfolder, `generation-N`, and then renames a new manifest
/// over `state.json`. The manifest names the one generation that counts, so that rename replaces
/// the whole state at once, and a crash on either side of it leaves a state that is whole.
class StateFolder {
 public:
  enum class Access { Read, ReadWrite };

  /// The files of a save in progress.
  class Draft {
   public:
    explicit Draft(std::string folder) : folder_{std::move(folder)} {}
    /// `fill` writes the file. `label` and `extension` only help people to find it.
    Result<SavedFile> add(std::string_view label, std::string_view extension,
                          FunctionRef<Status(OpenFile&)> fill);

   private:
    std::string folder_;
    std::size_t count_ = 0;
  };
  /// Adds the files of a save to the draft, and returns a manifest that lists them.
  using Writer = FunctionRef<Result<Manifest>(Draft&)>;

  /// Changes nothing on disk. For writing, the folder may be empty or not exist. One that does not
  /// exist is made and locked only on saving, so that a first run that fails leaves nothing behind.
  /// Of two first runs at once, the later to save fails with `state-busy`.
  static Result<StateFolder> open(std::string path, Access access);

  const std::string& path() const { return path_; }
  /// Empty if nothing has been saved yet.
  const std::optional<Manifest>& manifest() const { return manifest_; }
  /// Fails unless the bytes are those that were saved.
  Result<OpenFile> open_saved(const SavedFile& file) const;

  /// Makes what `write` gives the saved state. After a failure or a crash the old one is whole.
  Status replace(Writer write);

 private:
  explicit StateFolder(std::string path) : path_{std::move(path)} {}

  std::string inside(std::string_view name) const;
  Status lock(Access access);
  Status check_can_create() const;
  Status load_manifest();
  /// Fails unless a folder with no manifest is empty, but for what an interrupted save left.
  Status check_unused() const;
  Status create_and_write(const std::vector<std::string>& missing, Writer write);
  Status write_generation(Writer write);
  Result<Manifest> write_and_switch(std::uint64_t generation, Writer write) const;
  void remove_generations_but(std::uint64_t kept) const;

  std::string path_;
  /// The folder itself, held open to keep its lock. Unset until the folder exists.
  Descriptor lock_;
  std::optional<Manifest> manifest_;
};

}  // namespace flowsim::sim
