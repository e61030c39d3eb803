#include "data/yaml/edit/rewrite.hpp"

#include <array>

#include "base/encoding.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "data/doc/json_parser.hpp"
#include "data/doc/json_writer.hpp"
#include "data/yaml/edit/spelling.hpp"
#include "jobs/test/diff.hpp"
#include "jobs/test/revise.hpp"
#include "support/check.hpp"

namespace flowsim::testing {
namespace {

using test::must;

const doc::Key kById{{*doc::Pointer::parse("/id")}};

yaml::Tree parse_tree(const std::string& path, const std::string& text) {
  return must(yaml::Tree::parse(SourceFile::make(path, text), yaml::MergeKeys::Apply));
}

/// The documents are the whole file, or its `list`.
const yaml::Node& list_in(const yaml::Tree& tree) {
  return tree.root().is_array() ? tree.root() : *tree.root().find("list");
}

std::vector<doc::Document> items_of(const doc::Document& array) {
  std::vector<doc::Document> items;
  for (const doc::Value item : array.root().items()) items.emplace_back(item);
  return items;
}

/// The new text, or the place and code of a refusal.
std::string updated(const std::string& text, const std::string& actual,
                    const std::string& path = "t.yaml") {
  const auto tree = parse_tree(path, text);
  const yaml::Node& list = list_in(tree);
  const auto items = revise_expectation(items_of(yaml::to_document(list)),
                                        items_of(must(doc::parse_json(actual))), kById);
  const auto splices =
      edit::rewrite_lists(tree.root(), yaml::MergeKeys::Apply, {{&list, items, kById}});
  return splices ? edit::spliced(text, *splices) : test::fault_of(splices);
}

TEST_CASE("a value keeps its quotes, and gains them where it needs them") {
  CHECK(updated("- {a: 'x', b: \"x\",  c: x, d: x}  # note\n",
                R"([{"a": "it's", "b": "y", "c": "true", "d": "y z", "e": 1}])") ==
        "- {a: 'it''s', b: \"y\",  c: \"true\", d: y z}  # note\n");
  CHECK(updated("- a:\n  b: !!str 5\n  c: |\n    x\n  d: {e}\n",
                R"([{"a": 1, "b": 6, "c": "y\n", "d": {"e": 2}}])") ==
        "- a: 1\n  b: 6\n  c: \"y\\n\"\n  d: {e: 2}\n");
}

TEST_CASE("what matches stays as it is spelt") {
  CHECK(updated("- {a: 0x10, b: 0.3, _meta: {uuid: flow-uuid}, c: 1}",
                R"([{"a": 16, "b": 0.30000000000000004, "_meta": {"uuid": "u"}, "c": 2}])") ==
        "- {a: 0x10, b: 0.3, _meta: {uuid: flow-uuid}, c: 2}");
}

TEST_CASE("fields and documents come and go in the layout of their neighbours") {
  CHECK(updated("- gone: 1\n  id: 2\n# why\n- id: 3\n",
                R"([{"id": 1, "a": [1], "_meta": {}}, {"id": 2}])") ==
        "- id: 1\n  a: [1]\n- id: 2\n# why\n");
  CHECK(updated("list:\n- id: 1\n- id: 2\nnext: 1\n", "[]") == "list: []\nnext: 1\n");
  CHECK(updated("list: []  # todo\nnext: 1\n", R"([{"id": 1}, {"id": 2}])") ==
        "list:  # todo\n  - {id: 1}\n  - {id: 2}\nnext: 1\n");
  CHECK(
      updated("[\n  {\n    \"id\": 1\n  }\n]\n", R"([{"id": 1}, {"id": 2, "a": "b"}])", "t.json") ==
      "[\n  {\n    \"id\": 1\n  },\n  {\n    \"id\": 2,\n    \"a\": \"b\"\n  }\n]\n");
}

TEST_CASE("what an alias or a merge shares is refused only if it has to change") {
  const std::string merged = "base: &b {a: 1}\nlist:\n- {<<: *b, c: 1}\n";
  CHECK(updated(merged, R"([{"a": 1, "c": 2}])") == replace_all(merged, "c: 1", "c: 2"));
  CHECK(updated(merged, R"([{"a": 2, "c": 1}])") == "t.yaml:3:3: cannot-update");
  CHECK(updated("list: [{a: &n 1}]\nother: *n\n", R"([{"a": 2}])") == "t.yaml:1:15: cannot-update");
  CHECK(updated("list: [{a: &n 1}]\nother: *n\n", "[]") == "t.yaml:1:15: cannot-update");
  CHECK(updated("list: [{a: &n 1}]\n", R"([{"a": 2}])") == "list: [{a: &n 2}]\n");
}

TEST_CASE("a file keeps its encoding and each of its line ends") {
  for (const auto encoding :
       {Encoding::Utf8, Encoding::Utf8WithMark, Encoding::Utf16Little, Encoding::Utf16Big}) {
    test::MemoryFiles files{{"t.yaml", encode_text("é\r\nb\nc\r\n", encoding)}};
    const auto file = must(load_text(files, "t.yaml"));
    const edit::Splices splices{{3, 3, "x\n"}, {5, 6, "y\nz"}};
    CHECK(must(edit::spliced_bytes(files, *file, splices)) ==
          encode_text("é\r\nx\r\nb\ny\nz\r\n", encoding));
    files.add("t.yaml", "edited");
    CHECK(test::fault_of(edit::spliced_bytes(files, *file, splices)) == "file-changed");
  }
}

/// Makes documents, and writes them in many layouts.
class Scribe {
 public:
  explicit Scribe(std::uint64_t seed) : random_{seed} {}

  bool chance(int in) { return random_.below(in) == 0; }
  const std::vector<std::string>& comments() const { return comments_; }

  std::string documents() {
    std::vector<std::string> parts;
    for (int id = 0; id < 5; ++id) {
      if (chance(2)) parts.push_back(object(2, {"\"id\": " + std::to_string(id)}));
    }
    return "[" + join(parts, ",") + "]";
  }

  /// What follows a colon or a dash whose line is indented by `indent`.
  std::string block(doc::Value value, const std::string& indent, int depth) {
    const bool has_children = (value.is_array() || value.is_object()) && value.size() > 0;
    if (!has_children || chance(3)) {
      if (value.is_null() && chance(2)) return "\n";
      return " " + flow(value, indent + "  ", edit::Syntax::Yaml) +
             (chance(4) ? " # beside\n" : "\n");
    }
    const bool after_dash = depth % 2 == 1;
    const bool is_compact = after_dash && chance(2);
    const std::string inner = value.is_array() && !after_dash && chance(2) ? indent : indent + "  ";
    std::string text = is_compact ? " " : "\n";
    for (std::size_t i = 0; i < value.size(); ++i) {
      if (depth == 0 && chance(3)) {
        text += inner + comments_.emplace_back("# c" + std::to_string(comments_.size())) + "\n";
      }
      if (i > 0 && chance(6)) text += chance(2) ? "\n" : inner + "# inside\n";
      if (i > 0 || !is_compact) text += inner;
      text += value.is_array() ? "-" + block(value.item(i), inner, 1)
                               : edit::spell_string(value.member(i).name) + ":" +
                                     block(value.member(i).value, inner, 2);
    }
    return text;
  }

  std::string flow(doc::Value value, const std::string& indent, edit::Syntax syntax) {
    if (!value.is_array() && !value.is_object()) {
      return edit::spell(value, chance(3) ? edit::Syntax::Json : syntax);
    }
    const bool is_yaml = syntax == edit::Syntax::Yaml;
    const auto gap = [&]() -> std::string {
      if (chance(3)) return (is_yaml && chance(3) ? " # beside\n" : "\n") + indent;
      return chance(2) ? " " : "";
    };
    std::string text = value.is_array() ? "[" : "{";
    for (std::size_t i = 0; i < value.size(); ++i) {
      text += gap();
      if (value.is_object()) text += edit::spell_string(value.member(i).name, syntax) + ": ";
      text += flow(value.is_array() ? value.item(i) : value.member(i).value, indent + " ", syntax);
      if (i + 1 < value.size() || (is_yaml && chance(4))) text += (chance(8) ? gap() : "") + ",";
    }
    return text + gap() + (value.is_array() ? "]" : "}");
  }

 private:
  std::string object(int depth, std::vector<std::string> members) {
    for (const std::string name : {"a", "n", "x: y", "true"}) {
      if (chance(2)) members.push_back("\"" + name + "\": " + value(depth));
    }
    return "{" + join(members, ",") + "}";
  }

  std::string value(int depth) {
    static constexpr std::array kScalars{"null",        "true",        "-7",
                                         "0.5",         "1e300",       "18446744073709551615",
                                         R"("")",       R"("word")",   R"("two w")",
                                         R"("12")",     R"("null")",   R"("a: b")",
                                         R"("a #b")",   R"(" pad ")",  R"("l\nf")",
                                         R"("it's")",   R"("[,]")",    R"("é😀")",
                                         R"("\u0085")", R"("\u2028")", R"("\ufeff")",
                                         R"("\u007f")", R"("\u0000")", R"("*a")",
                                         R"("- a")",    R"("\\\"")",   R"("nullify")",
                                         R"("a\u00a0")"};
    if (depth == 0 || chance(2)) return kScalars.at(random_.below(kScalars.size()));
    if (chance(2)) return object(depth - 1, {});
    std::vector<std::string> items(random_.below(4));
    for (std::string& item : items) item = value(depth - 1);
    return "[" + join(items, ",") + "]";
  }

  Random random_;
  std::vector<std::string> comments_;
};

TEST_CASE("in any layout, an update matches, keeps comments and neighbours, and is then done") {
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    Scribe scribe{seed};
    const doc::Document expected = must(doc::parse_json(scribe.documents()));
    const std::string actual = scribe.documents();
    const bool is_json = scribe.chance(4);
    const std::string path = is_json ? "t.json" : "t.yaml";
    const std::string tail = is_json || scribe.chance(2) ? "" : "next:   1";
    std::string text = is_json ? scribe.flow(expected.root(), "", edit::Syntax::Json)
                               : "list:" + scribe.block(expected.root(), "", 0) + tail;
    if (text.ends_with('\n') && scribe.chance(2)) text.pop_back();

    const std::string result = updated(text, actual, path);
    INFO("seed " << seed << "\n" << text << "\nto hold " << actual << "\nbecame\n" << result);
    REQUIRE(!contains(result, "cannot-update"));
    const auto now = items_of(yaml::to_document(list_in(parse_tree(path, result))));
    REQUIRE(Differ{}.compare(now, items_of(must(doc::parse_json(actual))), kById, "").empty());
    REQUIRE(result.ends_with(tail));
    for (const std::string& comment : scribe.comments()) REQUIRE(contains(result, comment));
    if (is_json) REQUIRE(test::fault_of(doc::parse_json(result)) == "no fault");
    REQUIRE(updated(result, actual, path) == result);
  }
}

}  // namespace
}  // namespace flowsim::testing
