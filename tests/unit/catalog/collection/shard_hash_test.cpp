#include "catalog/collection/shard_hash.hpp"

#include "data/doc/json_parser.hpp"
#include "support/check.hpp"

namespace flowsim::collection {
namespace {

std::string packed(std::initializer_list<std::string_view> parts) {
  std::string bytes;
  for (const auto part : parts) pack_key_part(test::must(doc::parse_json(part)).root(), bytes);
  return bytes;
}

TEST_CASE("keys hash to Flow's check values") {
  CHECK(hash_packed_key(packed({"true"})) == 0xb9f08d38);
  CHECK(hash_packed_key(packed({"false"})) == 0x1505e3cb);
  CHECK(hash_packed_key(packed({R"("foo")", R"("bar")"})) == 0x6ae719f3);
  CHECK(hash_packed_key(packed({R"("1")"})) == 0xf4ec4d33);
  CHECK(hash_packed_key(packed({"1"})) == 0x3c90c1d9);
  CHECK(hash_packed_key(packed({"10"})) == 0xd1d3f3eb);
}

TEST_CASE("keys pack as FoundationDB tuples") {
  using namespace std::string_literals;
  CHECK(packed({"null", "false", "true", "0"}) == "\x00\x26\x27\x14"s);
  CHECK(packed({"255", "256"}) == "\x15\xff\x16\x01\x00"s);
  CHECK(packed({"-1", "-256"}) == "\x13\xfe\x12\xfe\xff"s);
  CHECK(packed({R"("x\u0000y")"}) == "\x02x\x00\xffy\x00"s);
}

TEST_CASE("a shard owns the hashes from its boundary up to the next") {
  for (const std::uint32_t shards : {1U, 2U, 3U, 7U, 1000U}) {
    CHECK(shard_owning(0, shards) == 0);
    CHECK(shard_owning(UINT32_MAX, shards) == shards - 1);
    for (std::uint32_t i = 1; i < shards; ++i) {
      const auto first = static_cast<std::uint32_t>((std::uint64_t{i} << 32) / shards);
      CHECK(shard_owning(first, shards) == i);
      CHECK(shard_owning(first - 1, shards) == i - 1);
    }
  }
}

}  // namespace
}  // namespace flowsim::collection
