#pragma once

#include <optional>
#include <string>

#include "base/files.hpp"
#include "base/limits.hpp"
#include "data/doc/document.hpp"

/// The commands that write catalogs rather than run them. `init` (templates.hpp) starts a project
/// from an example, `generate` (generate/) writes the files that a catalog lacks, and `bundle`
/// turns a catalog into one that flowctl can publish. None of them overwrites what a user wrote.
namespace flowsim::author {

/// The catalog file at `path` as one plain Flow catalog: every file inlined, and side files and
/// tests with flowsim's own steps left out. Adds the catalog's warnings and errors to
/// `diagnostics`. Gives nothing if there is an error, or something of flowsim's cannot be left out.
std::optional<doc::Document> bundle(const FileSource& files, const std::string& path,
                                    const Limits& limits, Diagnostics& diagnostics);

}  // namespace flowsim::author
