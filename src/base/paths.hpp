#pragma once

#include <string>
#include <string_view>

#include "base/result.hpp"

/// Paths are plain strings, spelt as the user would type them, since diagnostics show them.
namespace flowsim {

/// `name` inside `folder`, or `name` itself if it is absolute, without `.` and `..` steps.
std::string join_path(std::string_view folder, std::string_view name);
/// Empty for a file in the working folder.
std::string folder_of(std::string_view path);
/// From the root, without `.` and `..` steps, so that paths can be compared. Links are not
/// followed.
std::string absolute_path(std::string_view path);
/// Where `path` leads, or `path` itself if it does not exist.
std::string follow_links(const std::string& path);
bool is_folder(const std::string& path);
Status create_folders(const std::string& path);

/// The path that `url`, written at `where`, names: relative to that file, or `file://`. Any other
/// scheme is refused, since flowsim is offline.
Result<std::string> resolve_file_url(std::string_view url, const Location& where);

}  // namespace flowsim
