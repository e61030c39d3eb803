#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace flowsim {

/// Standard base64, with padding.
std::string encode_base64(std::string_view bytes);
std::optional<std::string> decode_base64(std::string_view text);

/// 0 to 15, or -1 for any other character.
int hex_digit_value(char c);

/// Turns each `%XX` into its byte, and leaves any other `%` alone.
std::string decode_percent(std::string_view text);

/// In lower-case hexadecimal.
std::string sha256(std::string_view bytes);

}  // namespace flowsim
