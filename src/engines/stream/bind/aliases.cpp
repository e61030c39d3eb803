#include "engines/stream/bind/aliases.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.hpp"
#include "engines/stream/bind/functions.hpp"

namespace flowsim::stream {
namespace {

/// Each alias can double the size of the one before.
constexpr std::size_t kMostExpandedNodes = 100'000;
constexpr std::size_t kMostExpandedDepth = 1'200;

class Expander {
 public:
  Expander(const Script& script, const Node& core, std::size_t& nodes)
      : script_{script}, core_{core}, nodes_{nodes} {}

  Result<Node> expand(const Node& node, Scope scope, std::size_t depth = 0) {
    if (++nodes_ > kMostExpandedNodes || depth > kMostExpandedDepth) {
      return script_.fault("nesting-limit", node, "with its aliases written out, this is too long");
    }
    if (node.is(Node::Kind::Select)) return node;
    if (node.is(Node::Kind::Column)) return expand_name(node, scope, depth);
    Node copy = node;
    copy.children.clear();
    if (node.is(Node::Kind::ResultColumn)) defining_.push_back(&node);
    for (const Node& child : node.children) {
      copy.children.push_back(
          TRY(expand(child, is_aggregate_call(node) ? Scope::Rows : scope, depth + 1)));
    }
    if (node.is(Node::Kind::ResultColumn)) defining_.pop_back();
    return copy;
  }

 private:
  Result<Node> expand_name(const Node& column, Scope scope, std::size_t depth) {
    const Node* alias = column.qualifier.empty() ? find_alias(core_, column.name) : nullptr;
    if (!alias || (!defining_.empty() && defining_.back() == alias) ||
        (scope == Scope::Rows && has_aggregate(*alias))) {
      return column;
    }
    if (std::find(defining_.begin(), defining_.end(), alias) != defining_.end()) {
      return script_
          .fault("bad-query", column,
                 fmt::format("`{}` is defined in terms of itself", column.name))
          .with_hint("rename one of the aliases");
    }
    Node use{Node::Kind::Alias, column.first, column.last, column.name};
    use.children = TRY(expand(*alias, scope, depth + 1)).children;
    return use;
  }

  const Script& script_;
  const Node& core_;
  std::vector<const Node*> defining_;
  std::size_t& nodes_;
};

}  // namespace

Result<Node> expand_aliases(const Script& script, const Node& core, const Node& expression,
                            Scope scope, std::size_t& nodes) {
  Node expanded = TRY(Expander{script, core, nodes}.expand(expression, scope));
  if (expanded.is(Node::Kind::ResultColumn)) return std::move(expanded.children.front());
  return expanded;
}

const Node* find_alias(const Node& core, std::string_view name) {
  for (const Node& column : core.children) {
    if (column.is(Node::Kind::ResultColumn) && column.alias == name) return &column;
  }
  return nullptr;
}

bool has_aggregate(const Node& expression) {
  bool found = false;
  walk(expression, [&](const Node& node) {
    found = found || is_aggregate_call(node);
    return !found && !node.is(Node::Kind::Select);
  });
  return found;
}

}  // namespace flowsim::stream
