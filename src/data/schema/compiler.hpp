#pragma once

#include <memory>
#include <optional>

#include "base/diagnostic.hpp"
#include "data/schema/schema.hpp"
#include "data/yaml/library.hpp"

namespace flowsim::schema {

struct SchemaStore;

/// Compiles the schemas of one catalog. A file is compiled once however many collections use it,
/// yet each collection has its own `$id`s.
class Compiler {
 public:
  /// Borrows `library`, which must outlive the compiler.
  explicit Compiler(yaml::Library& library);

  /// `node` is an inline schema, or a string that names a file, with an optional `#fragment`.
  /// `write` is given for a read schema only, and comes from this compiler. Reports all the errors
  /// that it can.
  std::optional<Schema> compile(const yaml::Node& node, const Schema* write,
                                Diagnostics& diagnostics);

 private:
  yaml::Library& library_;
  std::shared_ptr<SchemaStore> store_;
};

}  // namespace flowsim::schema
