#include "base/text.hpp"
#include "unit/data/yaml/reading.hpp"

namespace flowsim::yaml {
namespace {

/// Appends the file's text from `copied` to the end of `node`, with «» around each node.
void mark_spans(const Node& node, std::size_t& copied, std::string& marked) {
  const auto copy_to = [&](std::size_t offset, std::string_view mark) {
    REQUIRE(copied <= offset);
    marked.append(node.file->text(), copied, offset - copied).append(mark);
    copied = offset;
  };
  copy_to(node.begin, "«");
  if (!node.is_alias) {
    for (const Node* item : node.items) mark_spans(*item, copied, marked);
    for (const Entry& entry : node.entries) {
      mark_spans(*entry.key, copied, marked);
      mark_spans(*entry.value, copied, marked);
    }
  }
  copy_to(node.end, "»");
}

TEST_CASE("a node spans its own bytes") {
  for (const std::string wanted : {
           "««é»: «x\n  y» # c\n«'b'''»: «\"\\\"\"»»\n",
           "«[«1», «[ ]», «{«a»: «~»}», ««b»: «2»», # ]\n]» # c",
           "««a»:\n«- «1»\n- «- «null»»»\n«b»: «2»»\n\n",
           "««a»:«»\n«null»:«» # c\n«b»: «{«c»:«» , «d»: «1»}»»",
           "«-«»\n-«» &x\n-«»\n- «*x»»",
           "««a»: &x !!str «1»\n«b»: !!seq &y «[«*x»]»\n«c»: «*y»»",
           "««a»: &m # c\n  «&k «b»: «1»»»",
           "«- «&k «a»: «1»»\n- &m «{&j «b»: «2»}»»",
           "««a»:«» !!str\n«'b'»: «\"\"»»",
           "««a»: «|- # c\n  x\n\n  # y»\n\n«b»: «>» # c\n«c»: «>2\n    z»»\n",
           "«? «a»\n: «1»»",
       }) {
    const std::string text = replace_all(replace_all(wanted, "«", ""), "»", "");
    const Tree tree = test::must(parse_text(text));
    std::size_t copied = 0;
    std::string marked;
    mark_spans(tree.root(), copied, marked);
    CHECK(marked + text.substr(copied) == wanted);
  }
}

TEST_CASE("each byte of a string knows its place in the file") {
  for (const std::string text : {
           "a: x Q é\n  y\n\n  Z",
           "a: 'it''s Q\n   ''Z'",
           R"(a: "\"\\\n\tQ\u00e9\xe9\U0001F600\_Z")",
           R"(a: "x\u000a\x20Q\ Z")",
           "a: \"Q\\\n   \\  Z\"",
           "a: | # c\n\n  x\n    Q\n\n  # Z\n",
           "a: >-\n  x?\n  Q\n\n   Z\n",
           "b: &x !!str Q Z\na: *x",
       }) {
    INFO(text);
    const Tree tree = test::must(parse_text(text));
    const MappedText mapped = mapped_text(*tree.root().find("a"));
    CHECK(mapped.locate(mapped.text().find('Q')).offset == text.find('Q'));
    CHECK(mapped.locate(mapped.text().find('Z')).offset == text.find('Z'));
  }
}

TEST_CASE("aliases and merged entries say that they are written elsewhere") {
  const Tree tree = test::must(parse_text("- &x {a: 1}\n- *x\n- {b: 2, <<: *x}"));
  const auto& items = tree.root().items;
  CHECK(items[0]->is_aliased);
  CHECK(items[1]->anchor == items[0]);
  CHECK_FALSE(items[2]->entries.at(0).merged);
  CHECK(items[2]->entries.at(1).merged);
}

}  // namespace
}  // namespace flowsim::yaml
