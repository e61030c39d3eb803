#include <algorithm>

#include "base/text.hpp"
#include "engines/stream/bind/times.hpp"
#include "engines/stream/streaming/select.hpp"
#include "engines/stream/tables/tables.hpp"

namespace flowsim::stream {

const Node* find_common_table(const CommonTables& in_scope, std::string_view name) {
  const auto found = std::find_if(in_scope.rbegin(), in_scope.rend(), [&](const Node* common) {
    return equal_ignoring_case(common->name, name);
  });
  return found == in_scope.rend() ? nullptr : *found;
}

void find_sources(const Node& node, CommonTables& in_scope,
                  FunctionRef<void(const Node&, const CommonTables&)> visit) {
  const std::size_t outer = in_scope.size();
  if (const Node* with = node.find(Node::Kind::With)) {
    for (const Node& common : with->children) in_scope.push_back(&common);
  }
  if (node.is(Node::Kind::Table) ? !find_common_table(in_scope, node.name)
                                 : node.is(Node::Kind::Select) && window_of(node) != nullptr) {
    visit(node, in_scope);
  } else {
    for (const Node& child : node.children) find_sources(child, in_scope, visit);
  }
  in_scope.resize(outer);
}

std::set<std::string> TableSelect::tables() const {
  std::set<std::string> names;
  CommonTables in_scope;
  find_sources(*select, in_scope, [&](const Node& source, const CommonTables&) {
    const auto stand_in = stand_ins.find(&source);
    names.insert(stand_in == stand_ins.end() ? source.name : stand_in->second);
  });
  return names;
}

Location TableSelect::windows_by_clock(const Rows& input) const {
  const Node* clock = find_windowed_clock(*select);
  if (clock == nullptr || input.rows.empty() || input.rows.front().root().find(kTimeColumn))
    return {};
  return script->locate(*clock);
}

}  // namespace flowsim::stream
