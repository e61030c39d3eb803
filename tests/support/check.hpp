#pragma once

#include <doctest/doctest.h>

#include <map>
#include <ostream>
#include <string>

#include "base/files.hpp"
#include "base/paths.hpp"
#include "base/result.hpp"

namespace flowsim::test {

/// `path:line:column: code`, which is what most tests pin of a diagnostic.
inline std::string place_and_code(const Diagnostic& diagnostic) {
  if (!diagnostic.where) return diagnostic.code;
  return diagnostic.where.file_and_line() + ":" + std::to_string(diagnostic.where.column()) + ": " +
         diagnostic.code;
}

/// The value of a result that has to have one.
template <typename T>
T must(Result<T> result) {
  if (!result) FAIL(place_and_code(result.error()) << ": " << result.error().message);
  return std::move(result).take();
}

/// Where and why a result failed, or "no fault".
template <typename T>
std::string fault_of(const Result<T>& result) {
  return result ? "no fault" : place_and_code(result.error());
}

/// Files that exist only in a test.
class MemoryFiles final : public FileSource {
 public:
  MemoryFiles(std::initializer_list<std::pair<const std::string, std::string>> files) {
    for (const auto& [path, bytes] : files) add(path, bytes);
  }

  void add(const std::string& path, std::string bytes) {
    files_[absolute_path(path)] = std::move(bytes);
  }
  bool exists(const std::string& path) const override {
    return files_.contains(absolute_path(path));
  }
  Result<std::string> read(const std::string& path, std::size_t limit) const override {
    if (!exists(path)) return error("missing-file", {}, "cannot read " + path);
    return files_.at(absolute_path(path)).substr(0, limit);
  }

 private:
  std::map<std::string, std::string> files_;
};

}  // namespace flowsim::test
