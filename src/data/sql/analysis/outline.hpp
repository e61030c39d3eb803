#pragma once

#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "data/sql/tokenizer.hpp"

/// The clauses of a statement that SQLite has accepted, one level of parentheses at a time.
namespace flowsim::sql {

using Tokens = std::span<const Token>;

/// A token, or a `(` with all that it encloses.
struct Piece : Token {
  Tokens inside;
};

using Pieces = std::span<const Piece>;
using Words = std::initializer_list<std::string_view>;

std::vector<Piece> outline(Tokens tokens);

/// From the first of these words or symbols on. Empty if there is none.
Pieces from_first(Pieces pieces, Words words);
/// What comes before that.
Pieces until_first(Pieces pieces, Words words);
inline bool has_any(Pieces pieces, Words words) { return !from_first(pieces, words).empty(); }
std::vector<Pieces> split_at(Pieces pieces, Words words);

/// What follows the first SELECT, up to its next clause.
Pieces select_list(Pieces pieces);

}  // namespace flowsim::sql
