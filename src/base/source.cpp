#include "base/source.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/assert.hpp"
#include "base/text.hpp"

namespace flowsim {

std::size_t Location::line() const { return file ? file->line_of(offset) : 0; }

std::size_t Location::column() const {
  if (!file) return 0;
  const std::size_t line_start = file->start_of_line(line());
  return file->code_points_before(offset) - file->code_points_before(line_start) + 1;
}

std::string Location::file_and_line() const {
  return file ? fmt::format("{}:{}", file->path(), line()) : std::string{};
}

std::shared_ptr<const SourceFile> SourceFile::make(std::string path, std::string text,
                                                   std::size_t first_line) {
  return std::make_shared<const SourceFile>(std::move(path), std::move(text), first_line);
}

SourceFile::SourceFile(std::string path, std::string text, std::size_t first_line)
    : path_{std::move(path)}, text_{std::move(text)}, first_line_{first_line}, line_starts_{0} {
  for (auto end = text_.find('\n'); end != std::string::npos; end = text_.find('\n', end + 1)) {
    line_starts_.push_back(end + 1);
  }
  for (std::size_t at = 0, count = 0; at <= text_.size(); at += kStride) {
    code_points_.push_back(count);
    count += count_code_points(std::string_view{text_}.substr(at, kStride));
  }
}

std::size_t SourceFile::code_points_before(std::size_t offset) const {
  offset = std::min(offset, text_.size());
  const std::size_t rest = offset % kStride;
  return code_points_[offset / kStride] +
         count_code_points(std::string_view{text_}.substr(offset - rest, rest));
}

std::size_t SourceFile::line_of(std::size_t offset) const {
  const auto next = std::upper_bound(line_starts_.begin(), line_starts_.end(), offset);
  return first_line_ + static_cast<std::size_t>(next - line_starts_.begin()) - 1;
}

std::size_t SourceFile::start_of_line(std::size_t line) const {
  const bool held = line >= first_line_ && line - first_line_ < line_starts_.size();
  return held ? line_starts_[line - first_line_] : text_.size();
}

std::string_view SourceFile::line_text(std::size_t line) const {
  const std::size_t start = start_of_line(line);
  const std::size_t end = std::max(start, start_of_line(line + 1));
  std::string_view text = std::string_view{text_}.substr(start, end - start);
  if (text.ends_with('\n')) text.remove_suffix(1);
  return text;
}

Origin Origin::of(const Location& location, std::size_t document) {
  if (!location) return {};
  return {location.file->path(), location.line(), static_cast<std::uint32_t>(document)};
}

std::string Origin::describe() const {
  // What was invented is in no file, and has only a name.
  const std::string place = line == 0 ? std::string{file} : fmt::format("{}:{}", file, line);
  return document == 0 ? place : fmt::format("{} (document {})", place, document);
}

Location Origin::location() const {
  // The input is no longer held, so the location is in an empty excerpt that starts at the line.
  return file.empty() ? Location{} : SourceFile::make(std::string{file}, "", line)->at(0);
}

MappedText::MappedText(std::shared_ptr<const SourceFile> file)
    : text_{file->text()}, file_{std::move(file)}, runs_{{0, 0}} {}

MappedText::MappedText(std::string text, std::shared_ptr<const SourceFile> file,
                       std::vector<Run> runs)
    : text_{std::move(text)}, file_{std::move(file)}, runs_{std::move(runs)} {}

Location MappedText::locate(std::size_t offset) const {
  if (!file_) return {};
  const auto next = std::partition_point(runs_.begin(), runs_.end(),
                                         [&](const Run& run) { return run.text_offset <= offset; });
  ASSERT(next != runs_.begin());
  const Run& run = *std::prev(next);
  return file_->at(std::min(run.file_offset + offset - run.text_offset, file_->text().size()));
}

}  // namespace flowsim
