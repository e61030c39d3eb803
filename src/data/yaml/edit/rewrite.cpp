#include "data/yaml/edit/rewrite.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "data/doc/json_parser.hpp"
#include "data/doc/order.hpp"
#include "data/yaml/edit/container.hpp"
#include "data/yaml/edit/spelling.hpp"

namespace flowsim::edit {
namespace {

using yaml::Node;
using yaml::Style;

Diagnostic shared_by_alias(const Node& node) {
  return error("cannot-update", node.where(),
               "this needs to change, but an alias or a merge shares it with another place")
      .with_hint("write the value out in each place, or edit it yourself");
}

/// A node can be removed unless it is an alias itself, or holds an anchor that some alias needs.
Status check_removable(const Node& node, bool is_outermost = true) {
  if (node.is_alias) return is_outermost ? shared_by_alias(node) : Status{};
  if (node.is_aliased) return shared_by_alias(node);
  for (const Node* item : node.items) TRY(check_removable(*item, false));
  for (const yaml::Entry& entry : node.entries) {
    if (!entry.merged) TRY(check_removable(*entry.value, false));
  }
  return {};
}

/// Works out the smallest splices that give a file its revised lists. It also packs the value that
/// the whole file should then have, so that the caller can parse the result and compare.
class Rewriter {
 public:
  Rewriter(const SourceFile& file, const std::vector<ListRevision>& revisions)
      : text_{file.text()},
        syntax_{to_lower(file.path()).ends_with("json") ? Syntax::Json : Syntax::Yaml} {
    for (const ListRevision& revision : revisions) revisions_[revision.list] = &revision;
  }

  /// Packs what `node` is to hold, and revises the lists in it on the way.
  Status visit(const Node& node, const Node* parent, bool is_shared, doc::Builder& intended) {
    is_shared = is_shared || node.is_alias || node.is_aliased;
    if (const auto found = revisions_.find(&node); found != revisions_.end()) {
      if (is_shared) return shared_by_alias(node);
      intended.begin_array();
      for (const Revised& item : found->second->items) intended.value(item.value.root());
      intended.end();
      return revise_documents(*found->second, parent);
    }
    if (!node.is_array() && !node.is_object()) {
      yaml::pack(node, intended);
      return {};
    }
    if (node.is_array()) {
      intended.begin_array();
    } else {
      intended.begin_object();
    }
    for (const Node* item : node.items) TRY(visit(*item, &node, is_shared, intended));
    for (const yaml::Entry& entry : node.entries) {
      TRY(visit(*entry.value, &node, is_shared || entry.merged, intended.key(entry.name())));
    }
    intended.end();
    return {};
  }

  Syntax syntax() const { return syntax_; }
  const Splices& splices() const { return splices_; }

 private:
  /// An empty `[]` has no layout to follow, so its documents get a line each where there is room.
  Status revise_documents(const ListRevision& revision, const Node* parent) {
    const Node& list = *revision.list;
    const bool has_room =
        parent == nullptr || (parent->style == Style::Block && syntax_ == Syntax::Yaml);
    if (!has_room || text_.substr(list.begin, list.end - list.begin) != "[]") {
      return revise_list(revision);
    }
    std::vector<std::string> lines;
    lines.reserve(revision.items.size());
    for (const Revised& item : revision.items) lines.push_back(spell_item(item, revision));
    if (lines.empty()) return {};
    if (!parent) {
      splices_.push_back({list.begin + 1, list.begin + 1, "\n  " + join(lines, ",\n  ") + "\n"});
      return {};
    }
    const std::string dash = indent_to(text_, parent->begin) + "  - ";
    splices_.push_back({text_.find_last_not_of(" \t", list.begin - 1) + 1, list.end, ""});
    splices_.push_back(insert_below(text_, list.end, dash + join(lines, "\n" + dash)));
    return {};
  }

  Status revise_list(const ListRevision& revision) {
    const Node& list = *revision.list;
    std::vector<Child> children;
    std::vector<bool> stays(list.items.size());
    for (const Revised& item : revision.items) {
      children.push_back({item.was, item.was ? "" : spell_item(item, revision)});
      if (!item.was) continue;
      stays[*item.was] = true;
      TRY(revise(*list.items[*item.was], item.value.root()));
    }
    for (std::size_t i = 0; i < stays.size(); ++i) {
      if (!stays[i]) TRY(check_removable(*list.items[i]));
    }
    Container{list, splices_}.arrange(children);
    return {};
  }

  /// A new mapping is laid out as the list's last one is.
  std::string spell_item(const Revised& item, const ListRevision& revision) const {
    const doc::Value value = item.value.root();
    if (!value.is_object() || value.size() == 0) return spell(value, syntax_);
    const auto members = spell_members(value, syntax_, revision.key);
    const Node* model = revision.list->items.empty() ? nullptr : revision.list->items.back();
    if (model && !model->is_alias && !model->entries.empty() && !model->entries.front().merged) {
      if (model->style == Style::Block) return join(members, "\n");
      const std::size_t name = model->entries.front().key->begin;
      if (starts_line(text_, model->begin) && starts_line(text_, name)) {
        const std::string inner = indent_to(text_, name);
        const std::size_t outer = std::min(indent_to(text_, model->begin).size(), inner.size());
        const std::string gap = "\n" + inner.substr(outer);
        return "{" + gap + join(members, "," + gap) + "\n}";
      }
    }
    return "{" + join(members, ", ") + "}";
  }

  /// Changes only the parts of `node` that differ from `value`. `key` is its key, if it has one.
  Status revise(const Node& node, doc::Value value, const Node* key = nullptr) {
    if (doc::equal(yaml::to_document(node).root(), value)) return {};
    if (node.is_alias || node.is_aliased) return shared_by_alias(node);
    // `[a: 1]` holds a mapping that has no brackets to edit between.
    const bool is_bare_pair =
        node.is_object() && node.style == Style::Flow && text_[node.begin] != '{';
    if (node.is_object() && value.is_object() && !is_bare_pair) return revise_mapping(node, value);
    if (!node.is_array() || !value.is_array()) return replace(node, value, key);
    ListRevision revision{&node};
    for (std::size_t i = 0; i < value.size(); ++i) {
      revision.items.push_back(
          {i < node.items.size() ? std::optional{i} : std::nullopt, doc::Document{value.item(i)}});
    }
    return revise_list(revision);
  }

  Status revise_mapping(const Node& mapping, doc::Value object) {
    std::vector<Child> children;
    for (std::size_t i = 0; i < mapping.entries.size(); ++i) {
      const yaml::Entry& entry = mapping.entries[i];
      const doc::Value value = object.find(entry.name());
      if (entry.merged && !doc::equal(yaml::to_document(*entry.value).root(), value)) {
        return shared_by_alias(mapping);
      }
      if (value) {
        TRY(revise(*entry.value, value, entry.key));
        children.push_back({i});
      } else {
        TRY(check_removable(*entry.value));
      }
    }
    if (children.size() == mapping.entries.size()) return {};
    if (mapping.entries.back().merged) return shared_by_alias(mapping);
    Container{mapping, splices_}.arrange(children);
    return {};
  }

  Status replace(const Node& node, doc::Value value, const Node* key) {
    TRY(check_removable(node));
    std::string text = value.is_string() && node.style == Style::Quoted
                           ? quoted_like(node, value.as_string())
                           : spell(value, syntax_);
    if (node.style == Style::Block && !node.is_string()) {
      Container{node, splices_}.collapse(text);
      return {};
    }
    // A value that was left out, or written right against its colon, needs separating from its key.
    if (node.begin == node.end) {
      text.insert(0, key && key->end == node.begin ? ": " : " ");
    } else if (key && key->end + 1 == node.begin && syntax_ == Syntax::Yaml) {
      text.insert(0, " ");
    }
    splices_.push_back({start_with_tag(node, key), node.end, std::move(text)});
    return {};
  }

  /// Keeps the single quotes of `old`, unless `text` needs an escape.
  std::string quoted_like(const Node& old, std::string_view text) const {
    std::string quoted = spell_string(text, Syntax::Json);
    if (text_[old.begin] == '"' || quoted.size() != text.size() + 2) return quoted;
    return "'" + replace_all(text, "'", "''") + "'";
  }

  /// Where the value starts, with any tag. A tag such as `!!int` must go with the old value, or it
  /// would force its type on the new one.
  std::size_t start_with_tag(const Node& node, const Node* key) const {
    if (node.begin == node.end) return node.begin;
    const std::size_t last = text_.find_last_not_of(" \t", node.begin - 1);
    const std::size_t word = text_.find_last_of(" \t\n[,", last) + 1;
    const bool is_tag = word <= last && text_[word] == '!' && (key == nullptr || word > key->end);
    return is_tag ? word : node.begin;
  }

  std::string_view text_;
  Syntax syntax_;
  std::map<const Node*, const ListRevision*> revisions_;
  Splices splices_;
};

}  // namespace

Result<Splices> rewrite_lists(const Node& root, yaml::MergeKeys merge_keys,
                              const std::vector<ListRevision>& revisions) {
  const SourceFile& file = *root.file;
  Rewriter rewriter{file, revisions};
  doc::Builder intended;
  TRY(rewriter.visit(root, nullptr, false, intended));
  const Splices& splices = rewriter.splices();
  // A file that was strict JSON must stay so, and any file must read back as intended.
  const bool spoils_json = rewriter.syntax() == Syntax::Json && doc::parse_json(file.text()) &&
                           !doc::parse_json(spliced(file.text(), splices));
  if (!spoils_json && reads_as(file, splices, merge_keys, intended.view())) return splices;
  return error("cannot-update", splices.empty() ? root.where() : file.at(splices.front().begin),
               "this file would not read back as intended if its expectations were rewritten")
      .with_hint("write them as plain lists and mappings, or edit them yourself");
}

bool reads_as(const SourceFile& file, const Splices& splices, yaml::MergeKeys merge_keys,
              doc::Value intended) {
  const auto tree =
      yaml::Tree::parse(SourceFile::make(file.path(), spliced(file.text(), splices)), merge_keys);
  return tree && doc::equal(yaml::to_document(tree->root()).root(), intended);
}

}  // namespace flowsim::edit
