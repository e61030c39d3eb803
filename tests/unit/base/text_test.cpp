#include "base/text.hpp"

#include "base/bytes.hpp"
#include "base/limits.hpp"
#include "base/random.hpp"
#include "base/suggest.hpp"
#include "support/check.hpp"
#include "support/property.hpp"

namespace flowsim {
namespace {

TEST_CASE("text is split, trimmed and replaced by bytes") {
  CHECK(join(split(",a,,b", ','), "|") == "|a||b");
  CHECK(trim(" \t a b\r\n") == "a b");
  CHECK(replace_all("aaa", "aa", "a") == "aa");
  CHECK(to_lower("AÉz") == "aÉz");
  CHECK_FALSE(equal_ignoring_case("ab", "ABC"));
  CHECK_FALSE(parse_number<int>("12x"));
}

TEST_CASE("a fraction is the whole text, in decimal, and within a double's range") {
  CHECK(parse_number<double>("-1.5e3") == -1500);
  CHECK(parse_number<double>(".5") == 0.5);
  CHECK(parse_number<double>("5e-324") == 5e-324);
  CHECK(parse_number<double>("0e-999") == 0);
  CHECK(parse_number<double>(std::string_view{"125"}.substr(0, 2)) == 12);
  CHECK(parse_number<double>("-inf") < -1e308);
  for (const char* text :
       {"", "-", " 1", "1 ", "+1", "- 1", "0x10", "1e", "1,5", "1e999", "1e-999"}) {
    CAPTURE(text);
    CHECK_FALSE(parse_number<double>(text));
  }
}

TEST_CASE("text is made safe to show") {
  CHECK(printable("a\x1b[\t\xff\xc2\x85é") == "a\\u001b[\t\\xff\\u0085é");
  CHECK(abbreviate("aéé", 4) == "aé…");
  CHECK(abbreviate("aéé", 5) == "aéé");
}

TEST_CASE("overlong, surrogate, cut and out-of-range UTF-8 is found") {
  CHECK_FALSE(find_invalid_utf8("aé€😀"));
  for (const std::string tail :
       {"\xc0\x80", "\xed\xa0\x80", "\xe2\x82", "\xf4\x90\x80\x80", "\x80"}) {
    CHECK(find_invalid_utf8("é" + tail) == 2);
  }
}

TEST_CASE("bytes are encoded and hashed as the standards say") {
  CHECK(encode_base64("f") == "Zg==");
  CHECK(encode_base64("\xfb\xff") == "+/8=");
  for (const std::string text : {"Zg", "Zh==", "Z===", "Zg==Zg==", "-_8="}) {
    CHECK_FALSE(decode_base64(text));
  }
  test::check_property(
      [](const std::string& bytes) { RC_ASSERT(decode_base64(encode_base64(bytes)) == bytes); });
  CHECK(decode_percent("%2Fa%zz%4%41") == "/a%zz%4A");
  CHECK(sha256("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST_CASE("the nearest name is suggested") {
  CHECK(edit_distance("kitten", "sitting", 5) == 3);
  CHECK(edit_distance("kitten", "sitting", 1) == 2);
  CHECK(edit_distance("ab", "ba", 1) == 1);
  CHECK(edit_distance("", "ab", 2) == 2);
  const std::vector<std::string> names{"lambdas", "lambda", "source"};
  CHECK(did_you_mean("lamdba", names) == "did you mean `lambda`?");
  CHECK(did_you_mean("key", names, "no idea") == "no idea");
}

TEST_CASE("sizes") {
  CHECK(parse_size("512MiB") == 536'870'912);
  CHECK(parse_size("1.5 kb") == 1500);
  for (const std::string text : {"", "0", "-1", "MiB", "1XB", "1.2.3", "9999999TiB"}) {
    CHECK_FALSE(parse_size(text));
  }
  CHECK(format_size(std::uint64_t{4} << 30) == "4GiB");
  CHECK(format_size(1025) == "1025B");
}

TEST_CASE("an account gives its memory back") {
  const std::size_t all = Limits{}.memory_bytes;
  {
    MemoryAccount account;
    CHECK(test::fault_of(account.charge(all)) == "no fault");
    CHECK(test::fault_of(MemoryAccount{}.charge(1)) == "memory-limit");
  }
  CHECK(test::fault_of(MemoryAccount{}.charge(all)) == "no fault");
}

TEST_CASE("random numbers are SplitMix64's") {
  Random random{0};
  CHECK(random.next() == 0xE220A8397B1DCDAF);
  CHECK(Random{random.state()}.next() == 0x6E789E6AA1B965F4);
  CHECK(Random::named(0, "ab").next() != Random::named(0, "ba").next());
}

}  // namespace
}  // namespace flowsim
