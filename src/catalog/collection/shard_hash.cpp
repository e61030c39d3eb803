#include "catalog/collection/shard_hash.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "base/assert.hpp"
#include "data/doc/json_writer.hpp"

namespace flowsim::collection {
namespace {

using Lanes = std::array<std::uint64_t, 4>;
using Packet = std::array<unsigned char, 32>;

constexpr Lanes kFlowKey{0xd4385215897e73ba, 0x254dad5ac367807d, 0x017e2288341cddec,
                         0xbad32b020c48fa1f};

/// The portable form of the 64-bit HighwayHash. Its constants, and the names of its four vectors of
/// state, are the algorithm's own.
class HighwayHash {
 public:
  explicit HighwayHash(const Lanes& key) {
    for (std::size_t i = 0; i < 4; ++i) {
      v0_[i] = mul0_[i] ^ key[i];
      v1_[i] = mul1_[i] ^ std::rotl(key[i], 32);
    }
  }

  std::uint64_t digest(std::string_view bytes) && {
    for (; bytes.size() >= sizeof(Packet); bytes.remove_prefix(sizeof(Packet))) {
      Packet packet;
      std::copy_n(bytes.begin(), packet.size(), packet.begin());
      absorb(packet);
    }
    if (!bytes.empty()) absorb_remainder(bytes);
    for (int round = 0; round < 4; ++round) {
      update({std::rotl(v0_[2], 32), std::rotl(v0_[3], 32), std::rotl(v0_[0], 32),
              std::rotl(v0_[1], 32)});
    }
    return v0_[0] + v1_[0] + mul0_[0] + mul1_[0];
  }

 private:
  /// Byte `From` of a lane, alone, as byte `To`.
  template <int From, int To>
  static std::uint64_t moved(std::uint64_t lane) {
    return std::rotl(lane & (std::uint64_t{0xFF} << (8 * From)), 8 * (To - From));
  }

  /// Adds a fixed shuffle of the bytes of each pair of lanes. It is written out because every
  /// sharded read is hashed, and a loop over a table of places takes several times as long.
  static void zipper_merge(const Lanes& from, Lanes& into) {
    for (std::size_t pair = 0; pair < 4; pair += 2) {
      const std::uint64_t low = from[pair];
      const std::uint64_t high = from[pair + 1];
      into[pair] += moved<3, 0>(low) | moved<4, 1>(high) | moved<2, 2>(low) | moved<5, 3>(low) |
                    moved<6, 4>(high) | moved<1, 5>(low) | moved<7, 6>(high) | moved<0, 7>(low);
      into[pair + 1] += moved<3, 0>(high) | moved<4, 1>(low) | moved<2, 2>(high) |
                        moved<5, 3>(high) | moved<1, 4>(high) | moved<6, 5>(low) |
                        moved<0, 6>(high) | moved<7, 7>(low);
    }
  }

  void update(const Lanes& input) {
    for (std::size_t i = 0; i < 4; ++i) {
      v1_[i] += mul0_[i] + input[i];
      mul0_[i] ^= (v1_[i] & 0xFFFFFFFF) * (v0_[i] >> 32);
      v0_[i] += mul1_[i];
      mul1_[i] ^= (v0_[i] & 0xFFFFFFFF) * (v1_[i] >> 32);
    }
    zipper_merge(v1_, v0_);
    zipper_merge(v0_, v1_);
  }

  void absorb(const Packet& packet) {
    static_assert(std::endian::native == std::endian::little);
    update(std::bit_cast<Lanes>(packet));
  }

  /// Mixes in the length of a last, short packet, and pads it in the way that the algorithm fixes.
  void absorb_remainder(std::string_view bytes) {
    const std::size_t size = bytes.size();
    ASSERT(size > 0 && size < sizeof(Packet));
    for (std::size_t i = 0; i < 4; ++i) {
      v0_[i] += (std::uint64_t{size} << 32) + size;
      const auto rotated = [&](std::uint64_t half) -> std::uint64_t {
        return std::rotl(static_cast<std::uint32_t>(half), static_cast<int>(size));
      };
      v1_[i] = rotated(v1_[i] >> 32) << 32 | rotated(v1_[i]);
    }
    Packet packet{};
    const std::size_t odd = size % 4;
    std::copy_n(bytes.begin(), size - odd, packet.begin());
    if (size >= 16) {
      std::copy_n(bytes.end() - 4, 4, packet.end() - 4);
    } else if (odd > 0) {
      packet[16] = bytes[size - odd];
      packet[17] = bytes[size - odd + odd / 2];
      packet[18] = bytes[size - 1];
    }
    absorb(packet);
  }

  Lanes mul0_{0xdbe6d5d5fe4cce2f, 0xa4093822299f31d0, 0x13198a2e03707344, 0x243f6a8885a308d3};
  Lanes mul1_{0x3bd39e10cb0ef593, 0xc0acf169b5f18a8c, 0xbe5466cf34e90c6c, 0x452821e638d01377};
  Lanes v0_{};
  Lanes v1_{};
};

void pack_big_endian(std::uint64_t bits, int bytes, std::string& packed) {
  for (int byte = bytes - 1; byte >= 0; --byte) packed += static_cast<char>(bits >> (byte * 8));
}

/// The type code is 0x14 plus or minus the number of bytes. A negative number's bytes are inverted.
void pack_integer(bool negative, std::uint64_t magnitude, std::string& packed) {
  const int bytes = (static_cast<int>(std::bit_width(magnitude)) + 7) / 8;
  packed += static_cast<char>(negative ? 0x14 - bytes : 0x14 + bytes);
  pack_big_endian(negative ? ~magnitude : magnitude, bytes, packed);
}

/// A zero byte ends the text, so one inside it is escaped by a following 0xFF.
void pack_bytes(char code, std::string_view bytes, std::string& packed) {
  packed += code;
  for (const char c : bytes) {
    packed += c;
    if (c == '\0') packed += '\xFF';
  }
  packed += '\0';
}

}  // namespace

void pack_key_part(doc::Value part, std::string& packed) {
  switch (part.kind()) {
    case doc::Kind::Null: packed += '\0'; break;
    case doc::Kind::Boolean: packed += part.as_boolean() ? '\x27' : '\x26'; break;
    case doc::Kind::Unsigned: pack_integer(false, part.as_unsigned(), packed); break;
    case doc::Kind::Integer: {
      const bool negative = part.as_integer() < 0;
      pack_integer(negative, negative ? 0 - part.as_unsigned() : part.as_unsigned(), packed);
      break;
    }
    case doc::Kind::Float: {
      const auto bits = std::bit_cast<std::uint64_t>(part.as_float());
      packed += '\x21';
      // The encoding inverts a negative float, and sets the sign bit of any other.
      constexpr std::uint64_t kSignBit = std::uint64_t{1} << 63;
      pack_big_endian((bits & kSignBit) != 0 ? ~bits : bits | kSignBit, 8, packed);
      break;
    }
    case doc::Kind::String: pack_bytes('\x02', part.as_string(), packed); break;
    case doc::Kind::Array:
    case doc::Kind::Object: pack_bytes('\x01', doc::to_json(part), packed);
  }
}

std::uint32_t hash_packed_key(std::string_view packed) {
  return static_cast<std::uint32_t>(HighwayHash{kFlowKey}.digest(packed) >> 32);
}

}  // namespace flowsim::collection
