#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/process.hpp"
#include "engines/engine.hpp"
#include "engines/module/definition.hpp"

/// What flowsim and a harness say to each other: lines, each known by its first character.
///
/// A harness starts by saying `H`, followed by what it lacks if it cannot work. It is then sent the
/// module, as one line of JSON, and from there on:
///
///     N                        forget every instance: a new simulation has this child
///     O{json}                  make a shard's instance, with fresh globals
///     Z{json}                  call `reset` on it
///     T<shard> <now> <count>   a part: one shard's share of a transaction. Its reads follow, one
///                              a line. A last word `careful` asks for the `R` replies
///     Y                        send the replies so far, after looking for stray rejections
///
/// It answers each part in turn with any of these, ending with `C` or `F`:
///
///     O                        the instance was made
///     R<n>                     read n of the part begins
///     D<n> <json>              a document, from read n
///     U<json>                  a document, from `flush`
///     L{json}                  a line that the module printed
///     C[json]                  the part is committed, perhaps with states
///     F{json}                  it failed, and will ignore everything until the next `N`
///
/// Under V2 a transaction has a part for every shard, and the harness runs its rounds of `flush`
/// once it has them all.
namespace flowsim::module {

/// Runs the harness for this module, with no more reach than `limits` give.
Launch harness_launch(const Definition& definition, const Limits& limits);
std::string describe_module(const Definition& definition, const Limits& limits);

/// The `O` line, or the `Z` line if `is_reset`. `state` is JSON.
std::string opening_line(const engine::OpenRequest& request, std::string_view state,
                         std::uint64_t seed, bool is_reset);
void append_part_header(std::uint32_t shard, Instant now, std::size_t reads, bool is_careful,
                        std::string& out);

/// Spells reads as one language's harness takes them.
class ReadWriter {
 public:
  explicit ReadWriter(const Definition& definition);
  /// The random numbers that the module draws during this read follow from `seed`.
  void append(const engine::Read& read, std::uint64_t seed, std::string& out);

 private:
  void append_shuffle(const doc::Key& key, doc::Value document, std::string& out);

  const Definition& definition_;
  /// Flow tells TypeScript a read's `shuffle`, though its types leave that out. Hashing a key is a
  /// sixth of our work for a read, so only a module that has the word is sent it.
  bool sends_shuffle_;
  std::string packed_key_;
};

}  // namespace flowsim::module
