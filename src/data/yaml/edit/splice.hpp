#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

/// Changing parts of a user's file, and no other byte of it.
namespace flowsim::edit {

/// Replaces a range of a SourceFile's text.
struct Splice {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;
};
/// They do not overlap. Insertions at one place are made in the order listed.
using Splices = std::vector<Splice>;

std::string spliced(std::string_view text, Splices splices);

/// What `file` should be saved as. Its encoding and line ends stay, and a new line ends as the one
/// before it does. Fails if `files` no longer holds the text that was loaded.
Result<std::string> spliced_bytes(const FileSource& files, const SourceFile& file, Splices splices);

std::size_t line_start(std::string_view text, std::size_t at);
/// At the line feed, or at the end of the text.
std::size_t line_end(std::string_view text, std::size_t at);
/// Whether only blanks are before `at` on its line.
bool starts_line(std::string_view text, std::size_t at);
/// Whether only blanks and a comment are after it.
bool ends_line(std::string_view text, std::size_t at);
/// As many spaces as put text in the column of `at`.
std::string indent_to(std::string_view text, std::size_t at);
/// Adds `lines`, the last of which has no line feed, below the line that holds `at`.
Splice insert_below(std::string_view text, std::size_t at, const std::string& lines);

}  // namespace flowsim::edit
