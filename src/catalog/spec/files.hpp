#pragma once

#include <optional>
#include <string>

#include "catalog/spec/catalog.hpp"

namespace flowsim::spec {

using yaml::Field;

/// Reads the values of a catalog that may be written inline or name a file.
class Files {
 public:
  Files(Catalog& catalog, Diagnostics& diagnostics)
      : catalog_{catalog}, diagnostics_{diagnostics} {}

  /// The file that a string names.
  std::optional<std::string> path_of(const Field& url);
  /// The same, for a file that is too large to read now. It is an error if there is none.
  std::string existing_path(const Field& url);

  /// A lambda, module, config or resource: a file if it is a string with no white space.
  /// Gives its text, if it is text. A missing file that has a `role` is recorded in the catalog.
  std::optional<MappedText> opaque(const Field& value,
                                   std::optional<MissingSql::Role> role = std::nullopt);
  /// As `opaque`, where anything but text is an error.
  MappedText text(const Field& value, std::optional<MissingSql::Role> role = std::nullopt);
  /// The source of a TypeScript or Python module, without its dependencies.
  UsingModule module(const Field& value);
  /// The value itself, or what the YAML or JSON file that it names holds, once `opaque` has read
  /// it.
  Field parsed(const Field& value, std::string label) const;
  /// A list of objects, or any string, which names the file that holds one.
  Documents documents(const Field& value);

 private:
  const yaml::Node* parse_file(const Field& value, const std::string& path);
  Result<MappedText> read_text(const Field& value, const std::string& path);

  Catalog& catalog_;
  Diagnostics& diagnostics_;
};

}  // namespace flowsim::spec
