#pragma once

#include <string>

#include "base/files.hpp"
#include "catalog/spec/catalog.hpp"

/// Reads a Flow catalog from its YAML files into a Catalog (catalog.hpp), which keeps what was
/// written and where. Only the form is checked here; whether names resolve and schemas make sense
/// is left to ../collection and the planner.
///
/// `load` follows the imports, and hands each definition to its reader in grammar.hpp. files.hpp
/// reads the values that may name a file. A catalog file may have a *side file*, which flowctl
/// never reads, for what only flowsim understands.
namespace flowsim::spec {

/// `source` itself, or the `flow.yaml` in it if it is a folder.
std::string catalog_path(const std::string& source);

/// The side file of a catalog file: `flow.sim.yaml` for `flow.yaml`. A `flow.sim.yml` is loaded
/// too, but never written.
std::string side_file_path(const std::string& path);
/// Whether it has the name of one, in either spelling.
bool is_side_file(const std::string& path);

/// Loads a catalog file, what it imports, their side files, and the files that they name, apart
/// from schemas. Goes on after a fault, so the catalog holds whatever could be read. `files` must
/// outlive it.
Catalog load(const FileSource& files, const std::string& path, Diagnostics& diagnostics);

}  // namespace flowsim::spec
