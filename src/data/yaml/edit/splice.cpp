#include "data/yaml/edit/splice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "base/encoding.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace flowsim::edit {
namespace {

/// Moves splices from a text with LF line ends to the text as it was saved.
void restore_line_ends(std::string_view saved, Splices& splices) {
  // Where each CRLF is in the LF text. An offset moves on by one for each of them before it.
  std::vector<std::size_t> shortened;
  for (auto at = saved.find("\r\n"); at != std::string_view::npos;
       at = saved.find("\r\n", at + 2)) {
    shortened.push_back(at - shortened.size());
  }
  const auto restore = [&](std::size_t& offset) {
    offset += std::lower_bound(shortened.begin(), shortened.end(), offset) - shortened.begin();
  };
  for (Splice& splice : splices) {
    restore(splice.begin);
    restore(splice.end);
    if (!contains(splice.text, "\n")) continue;
    // A file may mix its line ends, so new lines end as the line above does.
    const std::size_t line = line_start(saved, splice.begin);
    const std::size_t feed = line > 0 ? line - 1 : line_end(saved, 0);
    if (feed > 0 && saved[feed - 1] == '\r') splice.text = replace_all(splice.text, "\n", "\r\n");
  }
}

}  // namespace

std::string spliced(std::string_view text, Splices splices) {
  std::stable_sort(splices.begin(), splices.end(), [](const Splice& a, const Splice& b) {
    return std::tie(a.begin, a.end) < std::tie(b.begin, b.end);
  });
  std::string result;
  std::size_t done = 0;
  for (const Splice& splice : splices) {
    result.append(text.substr(done, splice.begin - done)).append(splice.text);
    done = splice.end;
  }
  return result.append(text.substr(done));
}

Result<std::string> spliced_bytes(const FileSource& files, const SourceFile& file,
                                  Splices splices) {
  std::string saved;
  TextDecoder decoder;
  decoder.decode(TRY(files.read(file.path(), kMaxSpecBytes + 1)), saved);
  decoder.finish(saved);
  if (replace_all(saved, "\r\n", "\n") != file.text()) {
    return error("file-changed", {}, fmt::format("{} changed after it was read", file.path()))
        .with_hint("run the command again");
  }
  restore_line_ends(saved, splices);
  std::string bytes = encode_text(spliced(saved, std::move(splices)), decoder.encoding());
  if (bytes.size() <= kMaxSpecBytes) return bytes;
  return error("file-too-large", file.at(0),
               fmt::format("this file would grow over the limit of {}", format_size(kMaxSpecBytes)))
      .with_hint("split it into several files");
}

std::size_t line_start(std::string_view text, std::size_t at) {
  const std::size_t feed = text.substr(0, at).rfind('\n');
  return feed == std::string_view::npos ? 0 : feed + 1;
}

std::size_t line_end(std::string_view text, std::size_t at) {
  return std::min(text.find('\n', at), text.size());
}

bool starts_line(std::string_view text, std::size_t at) {
  const auto before = text.substr(0, at).find_last_not_of(" \t");
  return before == std::string_view::npos || text[before] == '\n';
}

bool ends_line(std::string_view text, std::size_t at) {
  const auto next = text.find_first_not_of(" \t", at);
  return next == std::string_view::npos || text[next] == '\n' || text[next] == '#';
}

std::string indent_to(std::string_view text, std::size_t at) {
  const std::size_t start = line_start(text, at);
  std::string indent{text.substr(start, at - start)};
  std::replace_if(
      indent.begin(), indent.end(), [](char c) { return c != '\t'; }, ' ');
  return indent;
}

Splice insert_below(std::string_view text, std::size_t at, const std::string& lines) {
  const std::size_t end = line_end(text, at);
  if (end == text.size()) return {end, end, "\n" + lines};
  return {end + 1, end + 1, lines + "\n"};
}

}  // namespace flowsim::edit
