#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

/// yaml-cpp tells only where a node starts. These functions find the rest in the file's text. Each
/// takes an offset into `text` and returns a later one.
namespace flowsim::yaml {

/// Past white space and comments.
std::size_t skip_blanks(std::string_view text, std::size_t at);
/// Past the anchor and the tag that may stand before a value.
std::size_t skip_properties(std::string_view text, std::size_t at);
/// Past the `&anchor`, `*alias` or `!tag` at `at`.
std::size_t end_of_name(std::string_view text, std::size_t at);
/// Past the quote that closes the one at `at`, if any does.
std::optional<std::size_t> end_of_quoted(std::string_view text, std::size_t at);
/// Past the last character of `content`, which is spelt from `at` on without escapes.
std::size_t end_of_unescaped(std::string_view text, std::size_t at, std::string_view content);

/// The first quote between `from` and `to` that opens a string and seems never to be closed.
std::optional<std::size_t> find_unclosed_quote(std::string_view text, std::size_t from,
                                               std::size_t to);

}  // namespace flowsim::yaml
