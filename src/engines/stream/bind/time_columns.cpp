#include "engines/stream/bind/time_columns.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "engines/stream/bind/column_type.hpp"
#include "engines/stream/bind/times.hpp"

namespace flowsim::stream {
namespace {

/// The columns that hold times, in lower case.
using TimeNames = std::set<std::string>;

class TimeMarker {
 public:
  void declare(const Node& created) {
    TimeNames& times = declared_[created.name];
    for (const Node* column : created.find_all(Node::Kind::ColumnDefinition)) {
      if (column_type_named(column->type_name) == ColumnType::DateTime)
        times.insert(to_lower(column->name));
    }
  }

  void mark_view(Node& view) {
    of_views_[view.name] = of_views_[view.target] = mark_select(view.children.front());
  }

  /// Gives the times among its results.
  TimeNames mark_select(Node& select) {
    const std::size_t outer_tables = common_tables_.size();
    const std::size_t outer_sources = std::exchange(own_sources_, sources_.size());
    TimeNames results;
    for (Node& part : select.children) {
      if (part.is(Node::Kind::With)) {
        add_common_tables(part);
      } else if (part.is(Node::Kind::Core)) {
        results.merge(mark_core(part));
      } else {
        mark_expression(part);
      }
    }
    sources_.resize(std::exchange(own_sources_, outer_sources));
    common_tables_.resize(outer_tables);
    return results;
  }

 private:
  struct Table {
    std::string name;
    TimeNames times;
  };

  void add_common_tables(Node& with) {
    for (Node& common : with.children) {
      TimeNames times = mark_select(common.children.front());
      // A list of columns renames them.
      common_tables_.push_back(
          {common.name, common.lists_columns ? TimeNames{} : std::move(times)});
    }
  }

  TimeNames mark_core(Node& core) {
    sources_.resize(own_sources_);
    for (Node& part : core.children) {
      if (part.is(Node::Kind::From)) add_sources(part);
    }
    TimeNames results;
    const std::size_t aliases = sources_.size();
    sources_.emplace_back();
    for (Node& part : core.children) {
      if (!part.is(Node::Kind::From)) mark_expression(part);
      if (part.is(Node::Kind::ResultColumn) && is_time(part.children.front())) {
        results.insert(to_lower(part.name));
        sources_[aliases].times.insert(to_lower(part.name));
      }
      for (std::size_t i = own_sources_; part.is(Node::Kind::Star) && i < aliases; ++i)
        results.insert(sources_[i].times.begin(), sources_[i].times.end());
    }
    return results;
  }

  void add_sources(Node& from) {
    for (Node& part : from.children) {
      if (part.is(Node::Kind::WindowSource)) {
        TimeNames times = times_of(part.children.front());
        times.insert({"window_start", "window_end"});
        sources_.push_back({part.children.front().name, times});
        sources_.push_back({part.alias, times});
      } else if (part.is(Node::Kind::Table) ||
                 (part.is(Node::Kind::Other) && part.find(Node::Kind::Select) != nullptr)) {
        TimeNames times = times_of(part);
        sources_.push_back({part.alias.empty() ? part.name : part.alias, std::move(times)});
      } else if (part.find(Node::Kind::From) != nullptr) {
        add_sources(part.children.front());
      } else {
        mark_expression(part);
      }
    }
  }

  /// Of a name, or of a SELECT or a name in parentheses.
  TimeNames times_of(Node& source) {
    if (source.is(Node::Kind::Select)) return mark_select(source);
    if (!source.children.empty()) return times_of(source.children.front());
    const auto is_named = [&](const Table& table) {
      return equal_ignoring_case(table.name, source.name);
    };
    const auto common = std::find_if(common_tables_.rbegin(), common_tables_.rend(), is_named);
    if (common != common_tables_.rend()) return common->times;
    const auto declared = declared_.find(source.name);
    return declared != declared_.end() ? declared->second : of_views_[source.name];
  }

  void mark_expression(Node& node) {
    if (node.is(Node::Kind::Select)) {
      mark_select(node);
    } else if (node.is(Node::Kind::Column)) {
      node.holds_times = holds_times(node);
    } else {
      for (Node& child : node.children) mark_expression(child);
    }
  }

  /// Only a qualified name is followed out of its own SELECT, whose columns may not all be known.
  bool holds_times(const Node& column) const {
    const std::string name = to_lower(column.name);
    const bool is_qualified = !column.qualifier.empty();
    for (std::size_t i = sources_.size(); i-- > (is_qualified ? 0 : own_sources_);) {
      const bool has_it = sources_[i].times.contains(name);
      if (is_qualified ? equal_ignoring_case(sources_[i].name, column.qualifier) : has_it)
        return has_it;
    }
    return false;
  }

  std::map<std::string, TimeNames> declared_;
  std::map<std::string, TimeNames> of_views_;
  /// Those in scope, outermost first.
  std::vector<Table> common_tables_;
  std::vector<Table> sources_;
  /// Where those of the innermost SELECT start.
  std::size_t own_sources_ = 0;
};

}  // namespace

void mark_time_columns(std::vector<Node>& statements) {
  TimeMarker marker;
  for (const Node& statement : statements) {
    if (statement.find(Node::Kind::ColumnDefinition) != nullptr) marker.declare(statement);
  }
  for (Node& statement : statements) {
    if (statement.is(Node::Kind::CreateView)) marker.mark_view(statement);
  }
  for (Node& statement : statements) {
    // Again, for a view that reads one written after it.
    if (statement.is(Node::Kind::CreateView)) marker.mark_view(statement);
    if (statement.is(Node::Kind::Select)) marker.mark_select(statement);
  }
}

}  // namespace flowsim::stream
