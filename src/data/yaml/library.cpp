#include "data/yaml/library.hpp"

#include "base/paths.hpp"

namespace flowsim::yaml {

Result<std::shared_ptr<const SourceFile>> Library::text(const std::string& path,
                                                        const Location& referrer) {
  const auto [slot, is_new] = texts_.try_emplace(absolute_path(path));
  if (is_new) paths_.push_back(path);
  // A failure to read is not kept, so that each place that names the file gets its own error.
  if (!slot->second) slot->second = TRY(load_text(files_, path, referrer));
  return slot->second;
}

Result<const Node*> Library::tree(const std::string& path, const Location& referrer,
                                  MergeKeys merge_keys) {
  const auto file = TRY(text(path, referrer));
  const std::pair key{file.get(), merge_keys};
  auto found = trees_.find(key);
  if (found == trees_.end()) found = trees_.emplace(key, Tree::parse(file, merge_keys)).first;
  if (!found->second) return found->second.error();
  return &found->second->root();
}

}  // namespace flowsim::yaml
