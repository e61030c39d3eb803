#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <type_traits>
#include <vector>

#include "base/open_file.hpp"
#include "base/result.hpp"

namespace flowsim::explain {

/// A list of small entries of several kinds, written forwards and then read backwards. All but its
/// last block is in a temporary file, so it takes the same memory however long it grows.
template <typename... Kinds>
class Tape {
 public:
  template <typename Kind>
  Status append(const Kind& entry) {
    static_assert(std::is_trivially_copyable_v<Kind>);
    if (used_ + sizeof entry + 1 > kBlockBytes) TRY(write_block());
    std::memcpy(block_.data() + used_, &entry, sizeof entry);
    used_ += sizeof entry;
    // The tag follows the entry, so that a reader coming from the end meets it first.
    block_[used_++] = tag_of<Kind>();
    return {};
  }

  /// Calls `reader.take(entry)` for each, the latest first, and leaves the tape empty.
  template <typename Reader>
  Status unwind(Reader& reader) {
    while (true) {
      while (used_ > 0) {
        const char tag = block_[--used_];
        (give_if_tagged<Kinds>(tag, reader), ...);
      }
      if (!file_ || written_.empty()) return {};
      used_ = written_.back();
      written_.pop_back();
      TRY(file_->read_at(written_.size() * kBlockBytes, block_));
    }
  }

 private:
  static constexpr std::size_t kBlockBytes = std::size_t{128} << 10;

  /// Its position among `Kinds`.
  template <typename Kind>
  static consteval char tag_of() {
    char tag = 0;
    for (const bool is_it : {std::is_same_v<Kind, Kinds>...}) {
      if (is_it) break;
      ++tag;
    }
    return tag;
  }

  template <typename Kind, typename Reader>
  void give_if_tagged(char tag, Reader& reader) {
    if (tag != tag_of<Kind>()) return;
    Kind entry{};
    used_ -= sizeof entry;
    std::memcpy(&entry, block_.data() + used_, sizeof entry);
    reader.take(entry);
  }

  Status write_block() {
    if (!file_) file_ = OpenFile::temporary();
    if (!file_) return cannot_write("a temporary file");
    TRY(file_->append({block_.data(), block_.size()}));
    written_.push_back(used_);
    used_ = 0;
    return {};
  }

  std::vector<char> block_ = std::vector<char>(kBlockBytes);
  std::size_t used_ = 0;
  std::optional<OpenFile> file_;
  /// How much of each block in the file is used.
  std::vector<std::size_t> written_;
};

}  // namespace flowsim::explain
