#pragma once

#include <string>

#include "base/files.hpp"
#include "catalog/spec/catalog.hpp"

namespace flowsim::spec {

/// `source` itself, or the `flow.yaml` in it if it is a folder.
std::string catalog_path(const std::string& source);

/// The side file of a catalog file: `flow.sim.yaml` for `flow.yaml`.
std::string side_file_path(const std::string& path);

/// Loads a catalog file, what it imports, their side files, and the files that they name, apart
/// from schemas. Goes on after a fault, so the catalog holds whatever could be read. `files` must
/// outlive it.
Catalog load(const FileSource& files, const std::string& path, Diagnostics& diagnostics);

}  // namespace flowsim::spec
