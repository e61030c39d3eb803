#pragma once

#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "data/sql/tokenizer.hpp"

/// This folder answers questions about a user's statement without running it: can it ever have an
/// effect, does it always give a row, which tables does it scan? There is no parser here. SQLite
/// has already accepted the statement, so it is enough to find its clauses by their keywords, one
/// level of parentheses at a time. That is an outline. What the text cannot tell, such as what a
/// view or a trigger does, bytecode.hpp reads from SQLite's compiled form.
namespace flowsim::sql {

using Tokens = std::span<const Token>;

/// A token, or a `(` with all that it encloses.
struct Piece : Token {
  Tokens inside;
};

using Pieces = std::span<const Piece>;
using Words = std::initializer_list<std::string_view>;

/// The outermost level of `tokens`, without semicolons. The parentheses must balance.
std::vector<Piece> outline(Tokens tokens);

/// From the first of these words or symbols on. Empty if there is none.
Pieces from_first(Pieces pieces, Words words);
/// What comes before that.
Pieces until_first(Pieces pieces, Words words);
inline bool has_any(Pieces pieces, Words words) { return !from_first(pieces, words).empty(); }
/// The parts between those words. There is always at least one.
std::vector<Pieces> split_at(Pieces pieces, Words words);

/// What follows the first SELECT, up to its next clause.
Pieces select_list(Pieces pieces);

}  // namespace flowsim::sql
