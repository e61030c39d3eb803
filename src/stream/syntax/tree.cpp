#include "stream/syntax/tree.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "stream/syntax/parser.hpp"

namespace flowsim::stream {
namespace {

/// Refuses what looks like white space and is not: SQL takes a no-break space for a letter, and
/// runs a comment on past a carriage return.
Status check_spacing(const Script& script) {
  const std::string_view text = script.source.text();
  const auto refuse = [&](std::string_view at, std::string message, std::string hint) {
    return error("query-syntax", script.source.locate(at.data() - text.data()), std::move(message))
        .with_hint(std::move(hint));
  };
  const auto check_gap = [&](std::string_view gap) -> Status {
    for (const std::string_view line : split(gap, '\n')) {
      const auto comment = trim(line.substr(std::min(line.find("--"), line.size())));
      if (contains(comment, "\r"))
        return refuse(comment, "this comment runs on past a carriage return",
                      "end lines with LF or CRLF");
    }
    return {};
  };
  std::size_t end = 0;
  for (const sql::Token& token : script.tokens) {
    TRY(check_gap(text.substr(end, token.offset - end)));
    end = token.end();
    const auto space = token.text.find("\u00a0");
    if (token.kind == sql::TokenKind::Word && space != std::string_view::npos)
      return refuse(token.text.substr(space), "this is a no-break space",
                    "retype it as a plain space");
  }
  return check_gap(text.substr(end));
}

}  // namespace

const Node* Node::find(Kind wanted) const {
  for (const Node& child : children) {
    if (child.is(wanted)) return &child;
  }
  return nullptr;
}

std::vector<const Node*> Node::find_all(Kind wanted) const {
  std::vector<const Node*> found;
  for (const Node& child : children) {
    if (child.is(wanted)) found.push_back(&child);
  }
  return found;
}

const Node& Node::bare() const {
  return is(Kind::Alias) || is(Kind::Parenthesis) ? children.front().bare() : *this;
}

void walk(const Node& node, FunctionRef<bool(const Node&)> visit) {
  if (!visit(node)) return;
  for (const Node& child : node.children) walk(child, visit);
}

Location Script::locate(std::size_t token) const {
  if (token < tokens.size()) return source.locate(tokens[token].offset);
  return source.locate(tokens.empty() ? 0 : tokens.back().end());
}

std::string Script::text_of(const Node& node) const {
  const std::size_t start = tokens[node.first].offset;
  return source.text().substr(start, tokens[node.last - 1].end() - start);
}

Result<std::shared_ptr<const Script>> parse_script(MappedText source) {
  const auto script = std::make_shared<Script>();
  script->source = std::move(source);
  script->tokens = sql::tokenize(script->source.text(), sql::Brackets::Symbols);
  TRY(check_spacing(*script));
  script->statements = TRY(Parser{*script}.statements());
  return script;
}

std::optional<Interval> parse_interval(std::string_view text) {
  const auto digits = text.substr(0, text.find_first_not_of("0123456789"));
  const auto count = parse_number<std::int64_t>(digits);
  for (const UnitSpelling& spelling : kUnitSpellings) {
    if (count && text.substr(digits.size()) == spelling.suffix)
      return Interval{*count, spelling.unit};
  }
  return std::nullopt;
}

std::optional<Interval::Unit> parse_unit_name(std::string_view name) {
  const std::string lowered = to_lower(name);
  for (const UnitSpelling& spelling : kUnitSpellings) {
    if (lowered == spelling.name || lowered == std::string{spelling.name} + "s")
      return spelling.unit;
  }
  return std::nullopt;
}

}  // namespace flowsim::stream
