#include "base/paths.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <filesystem>

#include "base/bytes.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace flowsim {

namespace fs = std::filesystem;

std::string join_path(std::string_view folder, std::string_view name) {
  return (fs::path{folder} / name).lexically_normal().string();
}

std::string folder_of(std::string_view path) { return fs::path{path}.parent_path().string(); }

std::string absolute_path(std::string_view path) {
  std::error_code ignored;
  return join_path(fs::current_path(ignored).string(), path);
}

std::string follow_links(const std::string& path) {
  std::error_code fault;
  if (!fs::is_symlink(path, fault)) return path;
  const fs::path target = fs::canonical(path, fault);
  return fault ? path : target.string();
}

bool is_folder(const std::string& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

Status create_folders(const std::string& path) {
  std::error_code fault;
  if (!path.empty()) fs::create_directories(path, fault);
  if (!fault) return {};
  errno = fault.value();  // `cannot_write` takes the reason from there.
  return cannot_write(path);
}

Result<std::string> resolve_file_url(std::string_view url, const Location& where) {
  constexpr std::string_view kFileScheme = "file://";
  if (url.starts_with(kFileScheme)) {
    url.remove_prefix(kFileScheme.size());
  } else if (contains(url, "://")) {
    return error("remote-url", where, fmt::format("flowsim is offline, and cannot fetch {}", url))
        .with_hint("save the file beside this one, and name it by a relative path");
  }
  return join_path(where ? folder_of(where.file->path()) : "", decode_percent(url));
}

}  // namespace flowsim
