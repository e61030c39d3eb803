#include "data/sql/analysis/comparisons.hpp"

#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "data/doc/builder.hpp"

namespace flowsim::sql {
namespace {

/// SQLite may accept parentheses nested without limit, which following all the way would overflow
/// the stack.
constexpr std::size_t kDeepestParentheses = 100;

/// A parameter or a literal, perhaps in parentheses.
struct Operand {
  std::string_view parameter;
  doc::Document literal;
  std::string written;
  /// How many pieces it takes.
  std::size_t length = 1;
};

/// Empty for a number that is spelt in a rare way, as in hexadecimal.
doc::Document number_from(const std::string& text) {
  doc::Builder number;
  if (const auto whole = parse_number<std::int64_t>(text)) {
    number.integer(*whole);
  } else if (const auto real = parse_number<double>(text); real && std::isfinite(*real)) {
    number.real(*real);
  } else {
    return {};
  }
  return number.finish();
}

std::optional<Operand> whole_operand(Pieces pieces);

/// The operand that `pieces` starts with.
std::optional<Operand> first_operand(Pieces pieces) {
  if (pieces.empty()) return std::nullopt;
  const Piece& first = pieces.front();
  Operand operand{.written = std::string{first.text}};
  if (first.is("(")) {
    // Room for a signed number in a few pairs of parentheses.
    constexpr std::size_t kLongestOperand = 8;
    if (first.inside.size() > kLongestOperand) return std::nullopt;
    auto inner = whole_operand(outline(first.inside));
    if (inner) inner->length = 1;
    return inner;
  }
  if (first.kind == TokenKind::Parameter) {
    operand.parameter = first.text;
    return operand;
  }
  if (first.kind == TokenKind::String) {
    doc::Builder text;
    text.string(first.unquoted());
    operand.literal = text.finish();
  } else if (first.is_any_of({"true", "false"})) {
    operand.literal = number_from(first.is("true") ? "1" : "0");
  } else if (first.kind == TokenKind::Number) {
    operand.literal = number_from(operand.written);
  } else if (first.is("-") && pieces.size() > 1 && pieces[1].kind == TokenKind::Number) {
    operand.literal = number_from(operand.written.append(pieces[1].text));
    operand.length = 2;
  }
  return operand.literal ? std::optional{std::move(operand)} : std::nullopt;
}

std::optional<Operand> whole_operand(Pieces pieces) {
  auto operand = first_operand(pieces);
  return operand && operand->length == pieces.size() ? operand : std::nullopt;
}

/// Whether an expression starts at `at`, so that no operator before it has a claim on it.
bool starts_expression(Pieces pieces, std::size_t at) {
  if (at == 0) return true;
  const Piece& before = pieces[at - 1];
  const auto earlier_is = [&](std::size_t distance, Words words) {
    return at >= distance && pieces[at - distance].is_any_of(words);
  };
  if (before.is("not")) return !earlier_is(2, {"is"});
  // The `=` of an assignment: `SET name = …`.
  if (before.is("=")) return earlier_is(3, {"set", ","}) && pieces[at - 2].is_name();
  return before.is_any_of({",", "all", "and", "by", "case", "distinct", "else", "having", "on",
                           "or", "returning", "select", "then", "when", "where"});
}

/// Whether `rest` starts with an operator that binds more tightly than a comparison does.
bool continues_operand(Pieces rest) {
  return !rest.empty() &&
         rest.front().is_any_of({"||", "->", "->>", "*", "/", "%", "+", "-", "&", "|", "<<", ">>",
                                 "<", "<=", ">", ">=", "collate"});
}

struct ComparingOperator {
  Comparison::Kind kind;
  std::size_t length;
  bool takes_list = false;
};

std::optional<ComparingOperator> first_operator(Pieces pieces) {
  using enum Comparison::Kind;
  const auto word_is = [&](std::size_t at, Words words) {
    return at < pieces.size() && pieces[at].is_any_of(words);
  };
  if (word_is(0, {"=", "=="})) return ComparingOperator{Equal, 1};
  if (word_is(0, {"!=", "<>"})) return ComparingOperator{Unequal, 1};
  if (word_is(0, {">"})) return ComparingOperator{Above, 1};
  if (word_is(0, {"<"})) return ComparingOperator{Below, 1};
  if (word_is(0, {">=", "<=", "between", "like", "glob"})) return ComparingOperator{Around, 1};
  if (word_is(0, {"in"})) return ComparingOperator{Equal, 1, true};
  if (word_is(0, {"not"}) && word_is(1, {"in"})) return ComparingOperator{Unequal, 2, true};
  if (!word_is(0, {"is"})) return std::nullopt;
  const bool is_negated = word_is(1, {"not"});
  std::size_t length = is_negated ? 2 : 1;
  const bool is_distinct = word_is(length, {"distinct"});
  if (is_distinct) length += 2;
  // `IS TRUE` holds for any value but 0, so it compares with nothing.
  if (word_is(length, {"true", "false"})) return std::nullopt;
  return ComparingOperator{is_negated == is_distinct ? Equal : Unequal, length};
}

void add_if_mixed(const Operand& left, Comparison::Kind kind, const Operand& right,
                  std::vector<Comparison>& found) {
  using enum Comparison::Kind;
  if (!left.parameter.empty() && right.literal) {
    found.push_back({left.parameter, kind, right.literal, right.written});
  } else if (left.literal && !right.parameter.empty()) {
    if (kind == Above || kind == Below) kind = kind == Above ? Below : Above;
    found.push_back({right.parameter, kind, left.literal, left.written});
  }
}

/// Adds the test that `pieces` starts with, if it starts with one.
void add_test(Pieces pieces, std::vector<Comparison>& found) {
  const auto left = first_operand(pieces);
  if (!left) return;
  const auto test = first_operator(pieces.subspan(left->length));
  if (!test || left->length + test->length >= pieces.size()) return;
  const Pieces rest = pieces.subspan(left->length + test->length);
  if (!test->takes_list) {
    const auto right = first_operand(rest);
    if (right && !continues_operand(rest.subspan(right->length))) {
      add_if_mixed(*left, test->kind, *right, found);
    }
    return;
  }
  const std::vector<Piece> list = outline(rest.front().inside);
  if (has_any(list, {"select"})) return;
  for (const Pieces item : split_at(list, {","})) {
    if (const auto right = whole_operand(item)) add_if_mixed(*left, test->kind, *right, found);
  }
}

/// Adds the tests of `CASE a WHEN b`. `pieces` starts just after the CASE.
void add_case(Pieces pieces, std::vector<Comparison>& found) {
  const auto subject = whole_operand(until_first(pieces, {"when"}));
  if (!subject) return;
  std::size_t inner_cases = 0;
  for (std::size_t at = 0; at < pieces.size(); ++at) {
    if (pieces[at].is("case")) ++inner_cases;
    if (pieces[at].is("end") && inner_cases-- == 0) return;
    if (inner_cases > 0 || !pieces[at].is("when")) continue;
    if (const auto value = whole_operand(until_first(pieces.subspan(at + 1), {"then"}))) {
      add_if_mixed(*subject, Comparison::Kind::Equal, *value, found);
    }
  }
}

void add_comparisons(Tokens tokens, std::size_t depth, std::vector<Comparison>& found) {
  if (depth > kDeepestParentheses) return;
  const std::vector<Piece> level = outline(tokens);
  const Pieces pieces{level};
  for (std::size_t at = 0; at < pieces.size(); ++at) {
    if (starts_expression(pieces, at)) add_test(pieces.subspan(at), found);
    if (pieces[at].is("case")) add_case(pieces.subspan(at + 1), found);
    if (pieces[at].is("(")) add_comparisons(pieces[at].inside, depth + 1, found);
  }
}

}  // namespace

std::vector<Comparison> find_comparisons(Tokens statement) {
  std::vector<Comparison> found;
  add_comparisons(statement, 0, found);
  return found;
}

}  // namespace flowsim::sql
