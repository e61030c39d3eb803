#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/limits.hpp"
#include "base/result.hpp"
#include "data/doc/builder.hpp"

namespace flowsim::doc {

/// Why a text is not JSON that flowsim takes, and where in the text.
struct JsonFault {
  enum class Kind {
    /// The text ends inside a string.
    UnclosedString,
    /// Any other break of JSON's grammar, or a number too large for a double.
    Syntax,
    TooDeep,
    BadEncoding,
  };

  Kind kind = Kind::Syntax;
  std::size_t offset = 0;
  std::string code;
  std::string message;
  std::string hint;

  /// As an error in `file`, where the parsed text began at `start`.
  Diagnostic in(const SourceFile& file, std::size_t start = 0) const;
};

/// Parses one JSON value at a time. Keep one: it reuses its buffers.
class JsonParser {
 public:
  JsonParser();
  JsonParser(JsonParser&& other) noexcept;
  JsonParser& operator=(JsonParser&& other) noexcept;
  ~JsonParser();

  /// Clears `out` and packs `text` into it, or says what is wrong. An integer beyond 64 bits
  /// becomes a float, as in Flow. After a fault, `out` holds no finished value.
  std::optional<JsonFault> parse(std::string_view text, Builder& out,
                                 std::size_t max_nesting = kMaxNesting);
  /// The quick half of `parse`: false for anything wrong or unusual, without saying why.
  /// `spare` is how many bytes after `text` are safe to read. With enough, `text` is not copied.
  bool try_parse(std::string_view text, Builder& out, std::size_t max_nesting = kMaxNesting,
                 std::size_t spare = 0);

 private:
  struct Simd;
  std::unique_ptr<Simd> simd_;
};

/// Parses arrays and objects that follow one another, as in a file of JSON lines. Over short values
/// that is quicker than `JsonParser`, which starts afresh for each. It gives up at anything wrong
/// or unusual, perhaps before it gets there, and leaves saying why to `JsonParser`.
class JsonRun {
 public:
  /// How many bytes after the text must be safe to read.
  static constexpr std::size_t kSpare = 64;

  JsonRun();
  JsonRun(JsonRun&& other) noexcept;
  JsonRun& operator=(JsonRun&& other) noexcept;
  ~JsonRun();

  /// Borrows `text` until the next `start` or `stop`.
  void start(std::string_view text);
  void stop() { is_running_ = false; }
  /// Clears `out`, packs the next value into it, and gives its text. Empty once it has stopped.
  std::string_view next(Builder& out, std::size_t max_nesting);

 private:
  struct Simd;
  std::unique_ptr<Simd> simd_;
  bool is_running_ = false;
};

/// For one-off texts. A fault is located in a file called `name`.
Result<Document> parse_json(std::string_view text, std::string name = "JSON");

}  // namespace flowsim::doc
