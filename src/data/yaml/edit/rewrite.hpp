#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "data/doc/pointer.hpp"
#include "data/yaml/edit/splice.hpp"
#include "data/yaml/tree.hpp"

namespace flowsim::edit {

/// An item that a list is to have.
struct Revised {
  /// The item that it was, unless it is new. These ascend, and a mapping gains no key.
  std::optional<std::size_t> was;
  doc::Document value;
};

struct ListRevision {
  const yaml::Node* list = nullptr;
  std::vector<Revised> items;
  /// Its fields are written first in a new item.
  doc::Key key;
};

/// The least changes that revise some lists of one file, whose root is `root`. It has checked that
/// the new text reads as intended. Refuses to change what an alias or a merge shares.
Result<Splices> rewrite_lists(const yaml::Node& root, yaml::MergeKeys merge_keys,
                              const std::vector<ListRevision>& revisions);

/// Whether `file` holds `intended` once it is spliced.
bool reads_as(const SourceFile& file, const Splices& splices, yaml::MergeKeys merge_keys,
              doc::Value intended);

}  // namespace flowsim::edit
