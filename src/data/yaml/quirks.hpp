#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "data/yaml/node.hpp"

/// yaml-cpp reads some legal YAML differently from Flow's parser. We swap the characters that it
/// would misread for harmless ones of the same length, let it parse that *disguised* text, and swap
/// them back in each scalar.
namespace flowsim::yaml {

/// The text to give yaml-cpp in place of `text`, which is UTF-8. Offsets are the same in both.
std::string disguise(std::string_view text);
/// What a scalar that yaml-cpp read from a disguised text really holds.
std::string undisguise(std::string scalar);
/// Puts right the white space in `scalar`, whose span is known, from the file itself.
void restore_white_space(Node& scalar);

/// yaml-cpp buffers a whole bracketed value, at 240 bytes a bracket, before it reports any of it,
/// so a huge one could exhaust memory before our limits saw it. If `text` seems far too deep or too
/// long, this returns its start with the brackets closed. Parsing that first meets the limit
/// cheaply.
std::optional<std::string> start_past_a_limit(std::string_view text);

}  // namespace flowsim::yaml
