#pragma once

#include <initializer_list>

#include "data/doc/json_writer.hpp"
#include "data/yaml/tree.hpp"
#include "support/check.hpp"

namespace flowsim::yaml {

using Cases = std::initializer_list<std::pair<std::string, std::string>>;

inline Result<Tree> parse_text(std::string text, MergeKeys merge_keys = MergeKeys::Apply) {
  return Tree::parse(SourceFile::make("f", std::move(text)), merge_keys);
}

/// `text` as JSON, or `line:column: code`.
inline std::string read_text(std::string text, MergeKeys merge_keys = MergeKeys::Apply) {
  const auto tree = parse_text(std::move(text), merge_keys);
  if (tree) return doc::to_json(to_document(tree->root()).root());
  CHECK_FALSE(tree.error().hint.empty());
  return test::fault_of(tree).substr(2);
}

inline void check_readings(Cases cases) {
  for (const auto& one : cases) {
    INFO(one.first.substr(0, 200));
    CHECK(read_text(one.first) == one.second);
  }
}

}  // namespace flowsim::yaml
