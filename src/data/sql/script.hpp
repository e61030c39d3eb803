#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "data/sql/tokenizer.hpp"

namespace flowsim::sql {

/// One statement that a user wrote, from its first token to its semicolon.
struct StatementText {
  std::shared_ptr<const MappedText> block;
  std::size_t offset = 0;
  std::size_t length = 0;

  std::string_view text() const { return std::string_view{block->text()}.substr(offset, length); }
  /// `at` counts from the start of the statement.
  Location locate(std::size_t at = 0) const { return block->locate(offset + at); }
};

using Script = std::vector<StatementText>;

/// How a block must end. Flow wants a semicolon after the last statement, and nothing but white
/// space after that. SQL that only flowsim runs, such as a test's state query, may end in any way.
enum class Ending { Semicolon, Any };

/// Refuses what looks like white space and is not: SQL takes a no-break space for a letter, and
/// runs a comment on past a carriage return. The error has that `code`.
Status check_spacing(const MappedText& source, const std::vector<Token>& tokens,
                     const std::string& code);

/// Cuts a block at each semicolon that ends a statement, and drops the empty ones.
Result<Script> split_script(MappedText block, Ending ending);

}  // namespace flowsim::sql
