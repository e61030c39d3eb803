#include "yaml/tree.hpp"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "yaml/scalar.hpp"
#include "yaml/spans.hpp"

namespace flowsim::yaml {
namespace {

constexpr std::string_view kCoreTag = "tag:yaml.org,2002:";

Diagnostic unclosed_quote(Location where) {
  return error("bad-yaml", std::move(where), "this quote is never closed")
      .with_hint("end the string with the same quote");
}

Diagnostic tab_indentation(Location where) {
  return error("bad-yaml", std::move(where), "this line is indented with a tab")
      .with_hint("YAML is indented with spaces");
}

std::optional<std::size_t> find_indenting_tab(const SourceFile& file, std::size_t offset) {
  const std::size_t start = file.start_of_line(file.line_of(offset));
  const auto first = file.text().find_first_not_of(' ', start);
  if (first == std::string::npos || file.text()[first] != '\t') return std::nullopt;
  return first;
}

/// Builds nodes from yaml-cpp's events. It refuses a file by throwing the Diagnostic, since
/// nothing else stops the parser.
class TreeBuilder final : public YAML::EventHandler {
 public:
  TreeBuilder(const SourceFile& file, MergeKeys merge_keys, std::deque<Node>& nodes)
      : file_{file}, text_{file.text()}, merge_keys_{merge_keys}, nodes_{nodes} {}

  const Node* root() { return root_ ? root_ : &create(0); }
  /// Where the last node ended.
  std::size_t progress() const { return progress_; }

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (!root_) return;
    refuse(error("bad-yaml", file_.at(offset_of(mark)), "a second YAML document starts here")
               .with_hint("a file holds one document; move this one to a file of its own"));
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // An omitted value is marked at whatever follows it, which may be a key spelt `null`.
    const std::size_t start = skip_properties(text_, offset_of(mark));
    const std::string_view word = text_.substr(start, text_[start] == '~' ? 1 : 4);
    const std::size_t end = start + word.size();
    const bool is_key = !open_.empty() && open_.back().node->is_object() && !open_.back().key;
    const bool spelt = (word == "~" || equal_ignoring_case(word, "null")) &&
                       (is_key || end_of_name(text_, start) == end);
    Node& node = create(spelt ? start : end_of_omitted());
    if (spelt) node.text = word;
    node.end += node.text.size();
    attach(node, anchor, {});
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      refuse(error("bad-yaml", file_.at(offset_of(mark)), "this alias is inside its own anchor"));
    }
    const auto [original, extent] = found->second;
    original->is_aliased = true;
    Node& node = nodes_.emplace_back(*original);
    node.is_alias = true;
    node.anchor = original;
    node.begin = offset_of(mark);
    node.end = end_of_name(text_, node.begin);
    count_nodes(extent.nodes, node);
    check_depth(extent.levels, node);
    attach(node, YAML::NullAnchor, extent);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    Node& node = create(skip_properties(text_, offset_of(mark)));
    node.text = value;
    node.kind = doc::Kind::String;
    find_span(node);
    check_tag(tag, node);
    const bool typed = tag.starts_with(kCoreTag) ? !tag.ends_with(":str") : tag == "?";
    if (typed) {
      auto scalar = type_plain_scalar(value);
      if (!scalar) {
        scalar.error().where = node.where();
        refuse(std::move(scalar.error()));
      }
      node.scalar = std::move(*scalar);
      if (node.scalar) node.kind = node.scalar.root().kind();
    }
    attach(node, anchor, {});
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open(doc::Kind::Array, mark, tag, anchor, style);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(doc::Kind::Object, mark, tag, anchor, style);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  /// How big a node is with its aliases expanded.
  struct Extent {
    std::size_t nodes = 1;
    std::size_t levels = 0;
  };
  struct Open {
    Node* node;
    YAML::anchor_t anchor;
    Extent extent{1, 1};
    const Node* key = nullptr;
    std::map<std::string_view, const Node*> keys;
  };

  [[noreturn]] static void refuse(Diagnostic diagnostic) { throw std::move(diagnostic); }

  std::size_t offset_of(const YAML::Mark& mark) const {
    return std::min(static_cast<std::size_t>(std::max(mark.pos, 0)), text_.size());
  }

  std::size_t end_of_omitted() const {
    const std::size_t next = skip_blanks(text_, progress_);
    return next < text_.size() && (text_[next] == ':' || text_[next] == '-') ? next + 1 : progress_;
  }

  Node& create(std::size_t begin) {
    Node& node = nodes_.emplace_back();
    node.file = &file_;
    node.begin = node.end = begin;
    count_nodes(1, node);
    return node;
  }

  void count_nodes(std::size_t count, const Node& node) {
    if ((node_count_ += count) <= kMaxYamlNodes) return;
    refuse(error("node-limit", node.where(),
                 fmt::format("with its aliases expanded, this file is over the limit of {} nodes",
                             kMaxYamlNodes))
               .with_hint("split the file, or repeat less"));
  }

  void check_depth(std::size_t levels, const Node& node) const {
    if (open_.size() + levels <= kMaxNesting) return;
    refuse(error("nesting-limit", node.where(),
                 fmt::format("this value nests deeper than the limit of {}", kMaxNesting)));
  }

  static void check_tag(const std::string& tag, const Node& node) {
    if (tag.empty() || tag == "?" || tag == "!" || tag.starts_with(kCoreTag)) return;
    refuse(error("bad-yaml", node.where(), fmt::format("Flow does not read the tag `{}`", tag))
               .with_hint("remove the tag, or quote the value"));
  }

  void find_span(Node& scalar) const {
    const char first = scalar.begin < text_.size() ? text_[scalar.begin] : '\0';
    if (first == '"' || first == '\'') {
      const auto end = end_of_quoted(text_, scalar.begin);
      if (!end || find_unclosed_quote(text_, scalar.begin, scalar.begin + 1)) {
        refuse(unclosed_quote(scalar.where()));
      }
      scalar.style = Style::Quoted;
      scalar.end = *end;
    } else if (first == '|' || first == '>') {
      scalar.style = Style::Block;
      scalar.end = end_of_unescaped(text_, text_.find('\n', scalar.begin), scalar.text);
    } else {
      scalar.end = end_of_unescaped(text_, scalar.begin, scalar.text);
    }
  }

  void open(doc::Kind kind, const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
            YAML::EmitterStyle::value style) {
    Node& node = create(skip_properties(text_, offset_of(mark)));
    node.kind = kind;
    node.style = style == YAML::EmitterStyle::Flow ? Style::Flow : Style::Block;
    check_tag(tag, node);
    check_depth(1, node);
    progress_ = node.begin + (is_bracketed(node) ? 1 : 0);
    open_.push_back({&node, anchor});
  }

  /// `[a: 1]` holds a mapping in flow style that has no brackets of its own.
  bool is_bracketed(const Node& node) const {
    return node.style == Style::Flow && node.begin < text_.size() &&
           text_[node.begin] == (node.is_array() ? '[' : '{');
  }

  void close() {
    Open closed = std::move(open_.back());
    open_.pop_back();
    Node& node = *closed.node;
    node.end = progress_;
    if (is_bracketed(node)) {
      while ((node.end = skip_blanks(text_, node.end)) < text_.size()) {
        if (text_[node.end++] == (node.is_array() ? ']' : '}')) break;
      }
    }
    if (merge_keys_ == MergeKeys::Apply && closed.keys.contains("<<")) merge(closed);
    attach(node, closed.anchor, closed.extent);
  }

  static void merge(Open& mapping) {
    Node& node = *mapping.node;
    const Node& merged = *node.find("<<");
    std::erase_if(node.entries, [](const Entry& entry) { return entry.name() == "<<"; });
    for (const Node* source : merged.is_array() ? merged.items : std::vector{&merged}) {
      if (!source->is_object()) {
        refuse(error("bad-yaml", source->where(), "`<<` merges a mapping, or a list of mappings"));
      }
      for (const Entry& entry : source->entries) {
        if (mapping.keys.emplace(entry.name(), entry.key).second) {
          node.entries.push_back({entry.key, entry.value, true});
        }
      }
    }
  }

  void attach(Node& node, YAML::anchor_t anchor, Extent extent) {
    progress_ = node.end;
    if (anchor != YAML::NullAnchor) anchors_[anchor] = {&node, extent};
    if (open_.empty()) {
      root_ = &node;
      return;
    }
    Open& parent = open_.back();
    parent.extent.nodes += extent.nodes;
    parent.extent.levels = std::max(parent.extent.levels, extent.levels + 1);
    if (parent.node->is_array()) {
      parent.node->items.push_back(&node);
    } else if (parent.key) {
      parent.node->entries.push_back({std::exchange(parent.key, nullptr), &node});
    } else {
      take_key(parent, node);
    }
  }

  void take_key(Open& mapping, const Node& key) const {
    if (key.is_array() || key.is_object()) {
      refuse(error("bad-yaml", key.where(), "a key must be a scalar")
                 .with_hint("quote it if it is meant as text"));
    }
    if (mapping.node->style == Style::Block) {
      if (const auto tab = find_indenting_tab(file_, key.begin)) {
        refuse(tab_indentation(file_.at(*tab)));
      }
    }
    if (const auto [first, is_new] = mapping.keys.emplace(key.text, &key); !is_new) {
      refuse(error("duplicate-key", key.where(), fmt::format("`{}` is given twice", key.text))
                 .with_detail("first at " + first->second->where().file_and_line())
                 .with_hint("remove or rename one of them"));
    }
    mapping.key = &key;
  }

  const SourceFile& file_;
  std::string_view text_;
  MergeKeys merge_keys_;
  std::deque<Node>& nodes_;
  const Node* root_ = nullptr;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, std::pair<Node*, Extent>> anchors_;
  std::size_t node_count_ = 0;
  std::size_t progress_ = 0;
};

Diagnostic explain(const YAML::Exception& fault, const SourceFile& file, std::size_t progress) {
  const std::size_t offset =
      std::min(static_cast<std::size_t>(std::max(fault.mark.pos, 0)), file.text().size());
  if (const auto quote = find_unclosed_quote(file.text(), progress, offset)) {
    return unclosed_quote(file.at(*quote));
  }
  if (const auto tab = find_indenting_tab(file, offset)) return tab_indentation(file.at(*tab));
  return error("bad-yaml", file.at(offset), "this is not valid YAML: " + fault.msg)
      .with_hint("check the indentation and brackets here, and quote text that holds `: ` or `#`");
}

}  // namespace

Result<Tree> Tree::parse(std::shared_ptr<const SourceFile> file, MergeKeys merge_keys) {
  const std::string& text = file->text();
  // yaml-cpp takes some control characters for the end of the file.
  const auto control = std::find_if(text.begin(), text.end(), [](char c) {
    return static_cast<unsigned char>(c) < 0x20 && c != '\n' && c != '\t';
  });
  if (control != text.end()) {
    return error("bad-yaml", file->at(control - text.begin()), "YAML allows no control character")
        .with_hint(*control == '\r' ? "end lines with LF or CRLF" : "escape it in double quotes");
  }

  Tree tree;
  TreeBuilder builder{*file, merge_keys, tree.nodes_};
  try {
    std::istringstream stream{text};
    YAML::Parser parser{stream};
    while (parser.HandleNextDocument(builder)) {
    }
    tree.root_ = builder.root();
  } catch (Diagnostic& refusal) {
    return std::move(refusal);
  } catch (const YAML::Exception& fault) {
    return explain(fault, *file, builder.progress());
  }
  tree.file_ = std::move(file);
  return tree;
}

}  // namespace flowsim::yaml
