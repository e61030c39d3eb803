#pragma once

#include <deque>
#include <memory>

#include "base/result.hpp"
#include "data/yaml/node.hpp"

namespace flowsim::yaml {

/// Flow honours `<<` in catalog files only.
enum class MergeKeys { Apply, Keep };

/// One parsed YAML or JSON file. Its nodes stay where they are when it moves.
class Tree {
 public:
  /// Reads YAML as Flow does: a repeated key, a second document and a custom tag are errors.
  /// An empty file is null.
  static Result<Tree> parse(std::shared_ptr<const SourceFile> file, MergeKeys merge_keys);

  Tree(Tree&&) = default;
  Tree& operator=(Tree&&) = default;

  const Node& root() const { return *root_; }

 private:
  Tree() = default;

  std::shared_ptr<const SourceFile> file_;
  std::deque<Node> nodes_;
  const Node* root_ = nullptr;
};

}  // namespace flowsim::yaml
