#include "base/files.hpp"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "base/encoding.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "support/check.hpp"
#include "support/property.hpp"

namespace flowsim {
namespace {

using namespace std::string_literals;

/// The text that `bytes` load as, or the fault.
std::string loaded(const std::string& bytes) {
  const auto file = load_text(test::MemoryFiles{{"f", bytes}}, "f");
  return file ? (*file)->text() : test::fault_of(file);
}

TEST_CASE("a file reads the same however it was saved") {
  CHECK(loaded("").empty());
  CHECK(loaded("\xEF\xBB\xBFx\r\ny") == "x\ny");
  CHECK(loaded("\xFF\xFEx\0\r\0\n\0\x3D\xD8\x00\xDE"s) == "x\n😀");
  CHECK(loaded("\xFE\xFF\0x\x20\xAC"s) == "x€");
}

TEST_CASE("what is not text is located") {
  CHECK(loaded("a\né\xE9") == "f:2:2: bad-encoding");
  CHECK(loaded("x\0y\0"s) == "f:1:2: bad-encoding");
  CHECK(loaded("\xFF\xFEx\0y"s) == "f:1:2: bad-encoding");
  CHECK(loaded("\xFF\xFEx\0\x3D\xD8y\0"s) == "f:1:2: bad-encoding");
  CHECK(loaded(std::string(kMaxSpecBytes + 1, ' ')) == "f:1:1: file-too-large");
}

TEST_CASE("decoding does not depend on where the bytes are cut") {
  test::check_property([] {
    const std::string text = join(*rc::gen::container<std::vector<std::string>>(
                                      rc::gen::element("a"s, "\n"s, "é"s, "€"s, "😀"s)),
                                  "");
    const auto encoding = *rc::gen::element(Encoding::Utf8, Encoding::Utf8WithMark,
                                            Encoding::Utf16Little, Encoding::Utf16Big);
    const std::string bytes = encode_text(text, encoding);
    TextDecoder decoder;
    std::string decoded;
    for (std::size_t at = 0, length = 0; at < bytes.size(); at += length) {
      length = *rc::gen::element(1, 2, 3, 5);
      decoder.decode(bytes.substr(at, length), decoded);
    }
    decoder.finish(decoded);
    RC_ASSERT(decoded == text);
    RC_ASSERT(decoder.encoding() == encoding);
  });
}

TEST_CASE("locations count lines from the excerpt's first, and columns in code points") {
  const auto file = SourceFile::make("f", "a\néb\n", 10);
  CHECK(test::place_and_code(error("x", file->at(4), "")) == "f:11:2: x");
  CHECK(test::place_and_code(error("x", file->at(6), "")) == "f:12:1: x");
  CHECK(file->line_text(11) == "éb");
  CHECK(file->line_text(9).empty());
}

TEST_CASE("diagnostics sort by place, without repeats") {
  const auto file = SourceFile::make("f", "a\nb");
  Diagnostics found;
  found.add(error("late", file->at(2), ""));
  found.add(warning("early", file->at(0), ""));
  found.add(error("late", file->at(2), ""));
  const auto sorted = found.sorted();
  REQUIRE(sorted.size() == 2);
  CHECK(sorted.front().code == "early");
  CHECK(found.error_count() == 2);
}

TEST_CASE("a URL names a file beside the one that holds it") {
  const Location where = SourceFile::make("a/b/flow.yaml", "")->at(0);
  CHECK(test::must(resolve_file_url("../my%20x.sql", where)) == "a/my x.sql");
  CHECK(test::must(resolve_file_url("file:///x.sql", where)) == "/x.sql");
  CHECK(test::fault_of(resolve_file_url("https://example.com/x", where)) ==
        "a/b/flow.yaml:1:1: remote-url");
}

TEST_CASE("replacing a file keeps its mode and the links to it") {
  namespace fs = std::filesystem;
  std::string folder = fs::temp_directory_path() / "flowsim-XXXXXX";
  REQUIRE(::mkdtemp(folder.data()) != nullptr);
  const std::string file = folder + "/file";
  test::must(replace_file(file, "old"));
  fs::permissions(file, fs::perms::owner_all);
  fs::create_symlink("file", folder + "/link");
  test::must(replace_file(folder + "/link", "newer"));

  CHECK(test::must(disk().read(file, 3)) == "new");
  CHECK(fs::status(file).permissions() == fs::perms::owner_all);
  CHECK(test::fault_of(disk().read(folder, 1)) == "unreadable-file");
  CHECK(test::fault_of(disk().read(folder + "/none", 1)) == "missing-file");
  CHECK(test::fault_of(replace_file(folder + "/none/file", "")) == "write-failed");
  // The folder, the file and the link: no draft is left.
  CHECK(fs::remove_all(folder) == 3);
}

}  // namespace
}  // namespace flowsim
