#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/limits.hpp"
#include "base/result.hpp"
#include "sim/input/fixture_reader.hpp"

/// `flowsim generate` writes what a catalog lacks before it can run here. A SQL file or a module
/// that is named and missing gets a stub, and a module gets the files that an editor needs. A
/// source collection that is defined elsewhere, such as by a capture, gets a stand-in: a definition
/// inferred from a fixture, kept in the side file, which Flow never sees.
namespace flowsim::author {

struct GenerateOptions {
  /// The catalog file.
  std::string catalog;
  /// What stand-ins are inferred from.
  std::vector<sim::InputFile> samples;
  Limits limits;
};

struct Generated {
  /// The paths of the SQL files and modules written.
  std::vector<std::string> stubs;
  /// The paths of the modules' types and settings that were written.
  std::vector<std::string> editor_files;
  std::string side_file;
  /// What was added to the side file, as a `collections` section. Empty if nothing was.
  std::string stand_ins;
  /// Collections that are still undefined, since no input has a document of theirs.
  std::vector<std::string> undefined;
  /// The catalog's errors, now that it has its stubs.
  std::size_t errors = 0;
};

/// Reads the catalog from `files`, and writes to disk. If it adds an error to `diagnostics`, it has
/// written nothing and gives nothing.
std::optional<Generated> generate(const FileSource& files, const GenerateOptions& options,
                                  Diagnostics& diagnostics);

}  // namespace flowsim::author
