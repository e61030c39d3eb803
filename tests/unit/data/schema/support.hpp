#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "data/doc/json_parser.hpp"
#include "data/doc/json_writer.hpp"
#include "data/schema/compiler.hpp"
#include "data/schema/reduce/combiner.hpp"
#include "data/schema/validate/validator.hpp"
#include "support/check.hpp"

namespace flowsim::schema {

/// A value written as YAML.
inline doc::Document value_of(const std::string& text) {
  const auto tree = test::must(yaml::Tree::parse(SourceFile::make("value", text), {}));
  return yaml::to_document(tree.root());
}

/// Files in memory, and a compiler over them.
struct Workbench {
  test::MemoryFiles files{};
  yaml::Library library{files};
  Compiler compiler{library};
  Diagnostics diagnostics;
  int count = 0;

  /// The first schema is written in flow.yaml, and later ones in flow2.yaml and so on.
  std::optional<Schema> try_compile(const std::string& text, const Schema* write = nullptr) {
    const std::string path = ++count == 1 ? "flow.yaml" : "flow" + std::to_string(count) + ".yaml";
    files.add(path, text);
    return compiler.compile(*test::must(library.tree(path, {})), write, diagnostics);
  }

  Schema compile(const std::string& text, const Schema* write = nullptr) {
    auto schema = try_compile(text, write);
    if (!schema) FAIL(faults() << ": " << diagnostics.all().front().message);
    return *schema;
  }

  /// Each diagnostic's place and code.
  std::string faults() const {
    std::vector<std::string> lines;
    for (const Diagnostic& fault : diagnostics.sorted()) {
      lines.push_back(test::place_and_code(fault));
    }
    return join(lines, "; ");
  }
};

inline Schema schema_of(const std::string& text) { return Workbench{}.compile(text); }

/// "valid", or the violation's message.
inline std::string verdict(const Schema& schema, const std::string& value) {
  const Status status = Validator{schema}.validate(value_of(value).root());
  return status ? "valid" : status.error().message;
}

inline bool accepts(const Schema& schema, const std::string& value) {
  return verdict(schema, value) == "valid";
}

inline doc::Pointer pointer_of(std::string_view text) { return doc::Pointer::parse(text).value(); }

/// What a combiner keyed on `/id` makes of a YAML list of documents: JSON, or a failure's message.
inline std::string combined(const Schema& schema, Combiner::Mode mode, const std::string& documents,
                            std::optional<std::string> salt = {}) {
  Combiner combiner{schema, {{pointer_of("/id")}}, mode, std::move(salt)};
  const doc::Document list = value_of(documents);
  for (const doc::Value document : list.root().items()) {
    const Status status = combiner.add(doc::Document{document}, {});
    if (!status) return status.error().message;
  }
  std::vector<Combined> out;
  if (const Status status = combiner.drain(out); !status) return status.error().message;
  std::vector<std::string> lines;
  lines.reserve(out.size());
  for (const Combined& one : out) {
    lines.push_back((one.deleted ? "deleted " : "") + doc::to_json(one.document.root()));
  }
  return join(lines, " ");
}

}  // namespace flowsim::schema
