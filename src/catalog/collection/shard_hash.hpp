#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "data/doc/value.hpp"

/// How Flow routes a shuffle key to a shard: the key is packed into bytes, those are hashed to 32
/// bits, and each shard owns a range of hashes. Every step has to match Flow's bit for bit, or keys
/// would share shards here that do not in production.
namespace flowsim::collection {

/// Appends one component of a key in FoundationDB's tuple encoding.
void pack_key_part(doc::Value part, std::string& packed);

/// The top 32 bits of HighwayHash-64 under Flow's key.
std::uint32_t hash_packed_key(std::string_view packed);

/// Shard i of n owns the hashes from floor(2^32 i / n) on.
constexpr std::uint32_t shard_owning(std::uint32_t hash, std::uint32_t shards) {
  return static_cast<std::uint32_t>(((std::uint64_t{hash} + 1) * shards - 1) >> 32);
}

}  // namespace flowsim::collection
