#include "data/yaml/tree.hpp"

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
#include "data/yaml/quirks.hpp"
#include "data/yaml/scalar.hpp"
#include "data/yaml/spans.hpp"
#include "data/yaml/syntax.hpp"
#include "data/yaml/tabs.hpp"

namespace flowsim::yaml {
namespace {

constexpr std::string_view kCoreTag = "tag:yaml.org,2002:";
/// A few aliases of long strings can fill memory without being many nodes.
constexpr std::size_t kMaxExpandedBytes = 8 * kMaxSpecBytes;

/// Builds nodes from yaml-cpp's events. It refuses a file by throwing the Diagnostic, since
/// nothing else stops the parser.
///
/// Where no tag is written, yaml-cpp reports `?` for an unquoted value, whose type depends on its
/// spelling, and `!` for a quoted or block string.
class TreeBuilder final : public YAML::EventHandler {
 public:
  TreeBuilder(const SourceFile& file, MergeKeys merge_keys, std::deque<Node>& nodes)
      : file_{file}, text_{file.text()}, merge_keys_{merge_keys}, nodes_{nodes} {}

  const Node* root() { return root_ != nullptr ? root_ : &create(0); }

  Diagnostic describe(const YAML::Exception& fault) const {
    Location bracket;
    for (const Open& outer : open_) {
      if (is_bracketed(*outer.node)) bracket = outer.node->where();
    }
    return explain({fault.msg, file_.at(offset_of(fault.mark)), progress_, bracket});
  }

  // Without this refusal, yaml-cpp would read a stray `,` as empty documents for ever.
  void OnDocumentStart(const YAML::Mark& mark) override {
    if (root_) refuse(text_after_document(file_.at(offset_of(mark)), progress_));
  }
  void OnDocumentEnd() override {}

  void OnAnchor(const YAML::Mark& mark, const std::string& name) override {
    require(check_anchor_name(name, file_.at(offset_of(mark))));
  }

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const std::size_t start = skip_properties(text_, offset_of(mark));
    const std::string_view word = null_spelt_at(start);
    if (word.empty() && anchor == YAML::NullAnchor && in_flow() && open_.back().node->is_array()) {
      refuse(error("bad-yaml", file_.at(start), "an item is missing before this comma")
                 .with_hint("remove the comma, or write `null`"));
    }
    Node& node = create(word.empty() ? end_of_omitted() : start);
    node.text = word;
    node.end += word.size();
    attach(node, anchor, {});
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      refuse(error("bad-yaml", file_.at(offset_of(mark)), "this alias is inside its own anchor")
                 .with_hint("a value cannot contain itself"));
    }
    const auto [original, extent] = found->second;
    original->is_aliased = true;
    count(extent, offset_of(mark));
    Node& node = nodes_.emplace_back(*original);
    node.is_alias = true;
    node.anchor = original;
    node.begin = offset_of(mark);
    node.end = end_of_name(text_, node.begin);
    check_depth(extent.levels, node);
    attach(node, YAML::NullAnchor, extent);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    Node& node = create(skip_properties(text_, offset_of(mark)));
    node.text = undisguise(value);
    node.kind = doc::Kind::String;
    find_span(node, tag);
    restore_white_space(node);
    check_tag(tag, node);
    assign_type(node, tag);
    count({.nodes = 0, .bytes = value.size()}, node.begin);
    attach(node, anchor, {.bytes = value.size()});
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
    std::size_t bytes = 0;
  };
  /// A list or mapping whose end has not come yet.
  struct Open {
    Node* node;
    YAML::anchor_t anchor;
    Extent extent{1, 1};
    /// The key whose value comes next, or null if a key does.
    const Node* key = nullptr;
    /// Every key so far, to find one that repeats.
    std::map<std::string_view, const Node*> keys;
  };

  [[noreturn]] static void refuse(Diagnostic diagnostic) { throw std::move(diagnostic); }
  static void require(Status status) {
    if (!status) refuse(std::move(status.error()));
  }

  bool in_flow() const { return !open_.empty() && open_.back().node->style == Style::Flow; }
  bool awaits_key() const {
    return !open_.empty() && open_.back().node->is_object() && open_.back().key == nullptr;
  }

  std::size_t offset_of(const YAML::Mark& mark) const {
    return std::min(static_cast<std::size_t>(std::max(mark.pos, 0)), text_.size());
  }

  /// The `~` or `null` at `start`, or empty if the value was left out. yaml-cpp places a value that
  /// was left out at whatever follows it, so `nullable: true` on the next line must not count.
  std::string_view null_spelt_at(std::size_t start) const {
    const std::string_view word = text_.substr(start, text_.substr(start).starts_with('~') ? 1 : 4);
    if (word != "~" && !equal_ignoring_case(word, "null")) return {};
    if (awaits_key() || in_flow()) return word;
    const std::size_t end = start + word.size();
    const auto next = text_.find_first_not_of(" \t", end);
    const bool ends_line =
        next == std::string_view::npos || text_[next] == '\n' || (text_[next] == '#' && next > end);
    return ends_line ? word : std::string_view{};
  }

  /// Just after the `:` or `-` that has no value.
  std::size_t end_of_omitted() const {
    const std::size_t next = skip_properties(text_, skip_blanks(text_, progress_));
    const bool introduced = next < text_.size() && (text_[next] == ':' || text_[next] == '-');
    if (awaits_key()) return next;
    return introduced ? next + 1 : progress_;
  }

  Node& create(std::size_t begin) {
    Node& node = nodes_.emplace_back();
    node.file = &file_;
    node.begin = node.end = begin;
    count({}, begin);
    return node;
  }

  /// Adds to the size that the file would have with its aliases expanded, and enforces the limits.
  void count(const Extent& extent, std::size_t at) {
    total_.nodes += extent.nodes;
    total_.bytes += extent.bytes;
    if (total_.nodes <= kMaxYamlNodes && total_.bytes <= kMaxExpandedBytes) return;
    const std::string limit = total_.nodes > kMaxYamlNodes ? count_of(kMaxYamlNodes, "node")
                                                           : format_size(kMaxExpandedBytes);
    refuse(error("node-limit", file_.at(at),
                 "with its aliases expanded, this file is over the limit of " + limit)
               .with_hint("split the file, or repeat less"));
  }

  void check_depth(std::size_t levels, const Node& node) const {
    if (open_.size() + levels <= kMaxNesting) return;
    refuse(error("nesting-limit", node.where(),
                 fmt::format("this value nests deeper than the limit of {}", kMaxNesting))
               .with_hint("flatten the value, or close the brackets before it"));
  }

  static void check_tag(const std::string& tag, const Node& node) {
    if (tag.empty() || tag == "?" || tag == "!" || tag.starts_with(kCoreTag)) return;
    refuse(error("bad-yaml", node.where(), fmt::format("Flow does not read the tag `{}`", tag))
               .with_hint("remove the tag, or quote the value"));
  }

  static void assign_type(Node& scalar, const std::string& tag) {
    if (tag != "?" && !tag.starts_with(kCoreTag)) return;
    auto value = tag == "?" ? type_plain_scalar(scalar.text)
                            : type_tagged_scalar(scalar.text, tag.substr(kCoreTag.size()));
    if (!value) refuse(std::move(value).at(scalar.where()).error());
    scalar.scalar = std::move(*value);
    if (scalar.scalar) scalar.kind = scalar.scalar.root().kind();
  }

  /// Sets the style and the end of a scalar, from the file's text at its start.
  void find_span(Node& scalar, const std::string& tag) const {
    const std::string_view start = text_.substr(scalar.begin, 2);
    if (start.starts_with('|') || start.starts_with('>')) {
      scalar.style = Style::Block;
      scalar.end = trim(scalar.text).empty()
                       ? end_of_name(text_, scalar.begin)
                       : end_of_unescaped(text_, text_.find('\n', scalar.begin), scalar.text);
    } else if (scalar.text.empty() && tag != "!" && start != "\"\"" && start != "''") {
      // Only a tag was written, and what follows is the next node.
      scalar.begin = scalar.end = end_of_omitted();
    } else if (start.starts_with('"') || start.starts_with('\'')) {
      require(check_quoted(scalar));
      scalar.style = Style::Quoted;
      scalar.end = *end_of_quoted(text_, scalar.begin);
    } else {
      scalar.end = end_of_unescaped(text_, scalar.begin, scalar.text);
      require(check_plain(scalar));
    }
  }

  void open(doc::Kind kind, const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
            YAML::EmitterStyle::value style) {
    // Skip only the anchor and the tag that are the collection's own. Any others there belong to
    // its first key, and so lie inside it.
    std::size_t begin = offset_of(mark);
    for (const bool is_written : {anchor != YAML::NullAnchor, !tag.empty() && tag != "?"}) {
      if (is_written) begin = skip_blanks(text_, end_of_name(text_, begin));
    }
    Node& node = create(begin);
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

  /// Only blanks, comments and a trailing comma can lie between the last child and the bracket.
  std::size_t past_closing_bracket(std::size_t at, char bracket) const {
    at = skip_blanks(text_, at);
    while (at < text_.size() && text_[at] != bracket) at = skip_blanks(text_, at + 1);
    return std::min(at + 1, text_.size());
  }

  void close() {
    ASSERT(!open_.empty());
    Open closed = std::move(open_.back());
    open_.pop_back();
    Node& node = *closed.node;
    node.end = progress_;
    if (is_bracketed(node)) {
      node.end = past_closing_bracket(progress_, node.is_array() ? ']' : '}');
    }
    if (merge_keys_ == MergeKeys::Apply && closed.keys.contains("<<")) merge(closed);
    attach(node, closed.anchor, closed.extent);
  }

  /// Replaces the `<<` entry with the entries that it names. A key that is already there wins.
  static void merge(Open& mapping) {
    Node& node = *mapping.node;
    const Node& merged = *node.find("<<");
    std::erase_if(node.entries, [](const Entry& entry) { return entry.name() == "<<"; });
    for (const Node* source : merged.is_array() ? merged.items : std::vector{&merged}) {
      if (!source->is_object()) {
        refuse(error("bad-yaml", source->where(), "`<<` merges a mapping, or a list of mappings")
                   .with_hint("write `<<: *name`, where `&name` marks a mapping"));
      }
      for (const Entry& entry : source->entries) {
        if (mapping.keys.emplace(entry.name(), entry.key).second) {
          node.entries.push_back({entry.key, entry.value, true});
        }
      }
    }
  }

  /// Gives a finished node to the innermost open collection, as an item, a key or a value.
  void attach(Node& node, YAML::anchor_t anchor, Extent extent) {
    const std::size_t previous_end = std::exchange(progress_, node.end);
    if (anchor != YAML::NullAnchor) anchors_[anchor] = {&node, extent};
    if (open_.empty()) {
      root_ = &node;
      return;
    }
    Open& parent = open_.back();
    if (parent.node->style == Style::Block) require(check_indentation(node));
    parent.extent.nodes += extent.nodes;
    parent.extent.bytes += extent.bytes;
    parent.extent.levels = std::max(parent.extent.levels, extent.levels + 1);
    if (parent.node->is_array()) {
      parent.node->items.push_back(&node);
    } else if (parent.key) {
      parent.node->entries.push_back({std::exchange(parent.key, nullptr), &node});
    } else {
      require(check_key(node, *parent.node, previous_end));
      take_key(parent, node);
    }
  }

  static void take_key(Open& mapping, const Node& key) {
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
  Extent total_{.nodes = 0};
  /// Where the last node ended.
  std::size_t progress_ = 0;
};

/// The root of what yaml-cpp makes of `text`, whose offsets are those of `file`.
Result<const Node*> build(const SourceFile& file, std::string_view text, MergeKeys merge_keys,
                          std::deque<Node>& nodes) {
  TreeBuilder builder{file, merge_keys, nodes};
  try {
    std::istringstream stream{disguise(text)};
    YAML::Parser parser{stream};
    while (parser.HandleNextDocument(builder)) {
    }
    return builder.root();
  } catch (Diagnostic& refusal) {
    return std::move(refusal);
  } catch (const YAML::Exception& fault) {
    return builder.describe(fault);
  }
}

}  // namespace

Result<Tree> Tree::parse(std::shared_ptr<const SourceFile> file, MergeKeys merge_keys) {
  TRY(check_characters(*file));
  if (const auto start = start_past_a_limit(file->text())) {
    // The cut text may be wrong in other ways, so only a limit that it meets is believed.
    std::deque<Node> discarded;
    auto trial = build(*file, *start, merge_keys, discarded);
    if (!trial && trial.error().code.ends_with("-limit")) return std::move(trial).failure();
  }
  Tree tree;
  tree.root_ = TRY(build(*file, file->text(), merge_keys, tree.nodes_));
  TRY(check_tabs(*file, tree.nodes_));
  tree.file_ = std::move(file);
  return tree;
}

}  // namespace flowsim::yaml
