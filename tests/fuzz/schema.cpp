#include <vector>

#include "data/schema/compiler.hpp"
#include "data/schema/reduce/combiner.hpp"
#include "data/schema/validate/validator.hpp"
#include "fuzz/targets.hpp"
#include "support/memory_files.hpp"

namespace flowsim::fuzz {
namespace {

Status combine_valid_documents(const schema::Schema& schema, doc::Value documents,
                               schema::Combiner::Mode mode) {
  schema::Validator validator{schema};
  schema::Combiner combiner{schema, {}, mode, "salt"};
  for (const doc::Value document : documents.items()) {
    const Status valid = validator.validate(document);
    if (!valid) {
      require_sound(valid.error());
      continue;
    }
    require(schema.shape().types.overlaps(schema::Types::of(document)),
            "a shape admits what its schema does");
    TRY(combiner.add(doc::Document{document}, {}));
  }
  std::vector<schema::Combined> combined;
  return combiner.drain(combined);
}

}  // namespace

void try_schema(std::string_view bytes) {
  const test::MemoryFiles files{{"case.yaml", std::string{bytes}}};
  yaml::Library library{files};
  const auto tree = library.tree("case.yaml", {});
  if (!tree) return require_sound(tree.error());
  const yaml::Node& list = **tree;
  if (list.items.empty()) return;

  Diagnostics diagnostics;
  const auto schema = schema::Compiler{library}.compile(*list.items[0], nullptr, diagnostics);
  require_sound(diagnostics);
  require(schema || diagnostics.has_errors(), "a schema that is refused says why");
  if (!schema) return;
  const doc::Document documents = yaml::to_document(list);
  for (const auto mode : {schema::Combiner::Mode::Partial, schema::Combiner::Mode::Full}) {
    const Status combined = combine_valid_documents(*schema, documents.root(), mode);
    if (!combined) require_sound(combined.error());
  }
}

}  // namespace flowsim::fuzz
