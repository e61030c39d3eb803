#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace flowsim {

class SourceFile;

/// A place in a user's file. Empty when a fault belongs to no file.
struct Location {
  std::shared_ptr<const SourceFile> file;
  std::size_t offset = 0;

  explicit operator bool() const { return file != nullptr; }
  /// One-based, and 0 when empty. Columns count code points.
  std::size_t line() const;
  std::size_t column() const;
  /// `path:line`.
  std::string file_and_line() const;
};

/// The text of a file as UTF-8 with LF line ends, or an excerpt of one that is too big to keep.
class SourceFile : public std::enable_shared_from_this<SourceFile> {
 public:
  /// For an excerpt, `first_line` is the line of the real file at which `text` starts.
  static std::shared_ptr<const SourceFile> make(std::string path, std::string text,
                                                std::size_t first_line = 1);
  /// Use `make`: locations share ownership of the file.
  SourceFile(std::string path, std::string text, std::size_t first_line);

  const std::string& path() const { return path_; }
  const std::string& text() const { return text_; }
  Location at(std::size_t offset) const { return {shared_from_this(), offset}; }

  /// Lines count from 1, and offsets are in bytes of `text`.
  std::size_t line_of(std::size_t offset) const;
  std::size_t start_of_line(std::size_t line) const;
  std::size_t code_points_before(std::size_t offset) const;
  /// Without its line end; empty for a line that the text does not hold.
  std::string_view line_text(std::size_t line) const;

 private:
  std::string path_;
  std::string text_;
  std::size_t first_line_;
  std::vector<std::size_t> line_starts_;
  static constexpr std::size_t kStride = 1024;
  /// Entry `i` counts the code points before byte `i * kStride`. Counting a column from the start
  /// of its line would be slow where one line holds a whole minified file.
  std::vector<std::size_t> code_points_;
};

/// The input line or test step that a document descends from. `file` is borrowed from whatever
/// named the input, which outlives the run.
struct Origin {
  std::string_view file;
  std::uint64_t line = 0;
  /// Which of a test step's documents it is, from 1, if the step has several.
  std::uint32_t document = 0;

  static Origin of(const Location& location, std::size_t document = 0);
  /// `path:line`, and which document there.
  std::string describe() const;
  Location location() const;
};

/// Text cut out of a file, such as SQL inside YAML, that remembers where each byte came from.
class MappedText {
 public:
  /// From `text_offset` on, the text is the file's from `file_offset` on.
  struct Run {
    std::size_t text_offset;
    std::size_t file_offset;
  };

  MappedText() = default;
  /// A whole file.
  explicit MappedText(std::shared_ptr<const SourceFile> file);
  /// `runs` ascend, and the first starts at 0.
  MappedText(std::string text, std::shared_ptr<const SourceFile> file, std::vector<Run> runs);

  const std::string& text() const { return text_; }
  Location locate(std::size_t offset) const;

 private:
  std::string text_;
  std::shared_ptr<const SourceFile> file_;
  std::vector<Run> runs_;
};

}  // namespace flowsim
