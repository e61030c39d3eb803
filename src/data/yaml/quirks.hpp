#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "data/yaml/node.hpp"

/// Where yaml-cpp reads legal YAML otherwise than Flow's parser, it is given a disguised text.
namespace flowsim::yaml {

/// What yaml-cpp has to read for `text`, which is UTF-8. No byte moves.
std::string disguise(std::string_view text);
/// What a scalar that yaml-cpp read from a disguised text really holds.
std::string undisguise(std::string scalar);
/// Puts right the white space in `scalar`, whose span is known, from the file itself.
void restore_white_space(Node& scalar);

/// yaml-cpp holds a bracketed value whole, at 240 bytes a bracket, before it reports any of it. If
/// `text` seems far too deep or too long, this is its start, closed off, to be tried first.
std::optional<std::string> start_past_a_limit(std::string_view text);

}  // namespace flowsim::yaml
