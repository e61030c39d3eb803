#include "engines/stream/syntax/tree.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "data/sql/script.hpp"
#include "engines/stream/syntax/parser.hpp"

namespace flowsim::stream {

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

const Node& Node::bare() const { return is(Kind::Parenthesis) ? children.front().bare() : *this; }

std::span<const Node> Node::arguments() const {
  const auto is_clause = [](const Node& child) {
    return child.is(Kind::OrderBy) || child.is(Kind::Where) || child.is(Kind::Over);
  };
  return {children.begin(), std::find_if(children.begin(), children.end(), is_clause)};
}

const Node* window_of(const Node& select) {
  const auto cores = select.find_all(Node::Kind::Core);
  const Node* from = cores.size() == 1 ? cores.front()->find(Node::Kind::From) : nullptr;
  if (from == nullptr) return nullptr;
  return from->children.front().find(Node::Kind::WindowSource);
}

bool aggregates_as_it_streams(const Node& select) {
  return window_of(select) != nullptr || select.find(Node::Kind::Emit) != nullptr;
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
  auto script = std::make_shared<Script>();
  script->source = std::move(source);
  script->tokens = sql::tokenize(script->source.text(), sql::Dialect::Stream);
  TRY(sql::check_spacing(script->source, script->tokens, "query-syntax"));
  script->statements = TRY(Parser{*script}.statements());
  for (const Node& statement : script->statements) {
    if (statement.is(Node::Kind::CreatePlainView)) script->plain_views.push_back(&statement);
  }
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
