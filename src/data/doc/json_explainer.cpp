#include "data/doc/json_explainer.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace flowsim::doc {
namespace {

/// Where the bracket is that opens level `depth` of well-formed `text`.
std::size_t find_level(std::string_view text, std::size_t depth) {
  // `depth` counts down the levels that are still to be entered.
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '\\') ++at;
    if (c == '"') in_string = !in_string;
    if (in_string) continue;
    if (c == ']' || c == '}') ++depth;
    if ((c == '[' || c == '{') && --depth == 0) return at;
  }
  return 0;
}

/// nlohmann's message, less its own idea of the position and its echo of the input.
std::string reason_in(std::string_view message) {
  const auto dash = message.find(" - ");
  message.remove_prefix(dash != std::string_view::npos ? dash + 3 : message.find("] ") + 2);
  return abbreviate(message.substr(0, message.find("; last read")));
}

/// Hands what nlohmann parses to a builder. Each method returns whether to go on parsing.
class Packer final : public nlohmann::json_sax<nlohmann::json> {
 public:
  Packer(std::string_view text, Builder& out, std::size_t max_nesting)
      : text_{text}, out_{out}, max_nesting_{max_nesting} {}

  bool null() override {
    out_.null();
    return true;
  }
  bool boolean(bool value) override {
    out_.boolean(value);
    return true;
  }
  bool number_integer(std::int64_t value) override {
    out_.integer(value);
    return true;
  }
  bool number_unsigned(std::uint64_t value) override {
    out_.unsigned_integer(value);
    return true;
  }
  bool number_float(double value, const std::string&) override {
    out_.real(value);
    return true;
  }
  bool string(std::string& value) override {
    out_.string(value);
    return true;
  }
  bool binary(binary_t&) override { return false; }
  bool key(std::string& name) override {
    out_.key(name);
    return true;
  }
  bool start_object(std::size_t) override {
    out_.begin_object();
    return descend();
  }
  bool start_array(std::size_t) override {
    out_.begin_array();
    return descend();
  }
  bool end_object() override { return ascend(); }
  bool end_array() override { return ascend(); }

  bool parse_error(std::size_t bytes_read, const std::string&,
                   const nlohmann::json::exception& cause) override {
    // nlohmann has one id for all faults of syntax, and only its message tells them apart.
    const std::string reason = reason_in(cause.what());
    const bool is_unclosed = contains(reason, "missing closing quote");
    fault =
        JsonFault{.kind = is_unclosed ? JsonFault::Kind::UnclosedString : JsonFault::Kind::Syntax,
                  .offset = std::min(bytes_read - 1, text_.size()),
                  .code = "bad-json",
                  .message = "this is not valid JSON: " + reason,
                  .hint = hint_for(cause, bytes_read - 1)};
    return false;
  }

  const char* hint_for(const nlohmann::json::exception& cause, std::size_t offset) const {
    if (contains(cause.what(), "overflow")) return "carry such numbers as strings";
    const std::string_view rest = text_.substr(std::min(offset, text_.size()));
    // Python and some other tools write these.
    if (rest.starts_with("NaN") || rest.starts_with("Infinity"))
      return "JSON has no NaN or Infinity: write null, or a string";
    return "JSON wants double quotes, no comments and no trailing commas";
  }

  std::optional<JsonFault> fault;

 private:
  bool descend() {
    if (++depth_ <= max_nesting_) return true;
    fault = JsonFault{
        .kind = JsonFault::Kind::TooDeep,
        .offset = find_level(text_, depth_),
        .code = "nesting-limit",
        .message = fmt::format("this value nests deeper than the limit of {}", kMaxNesting),
        .hint = "flatten the document, or keep the deep part as a string"};
    return false;
  }
  bool ascend() {
    --depth_;
    out_.end();
    return true;
  }

  std::string_view text_;
  Builder& out_;
  std::size_t max_nesting_;
  std::size_t depth_ = 0;
};

}  // namespace

std::optional<JsonFault> parse_or_explain(std::string_view text, Builder& out,
                                          std::size_t max_nesting) {
  if (const auto stray = find_stray_byte(text)) {
    return JsonFault{.kind = JsonFault::Kind::BadEncoding,
                     .offset = stray->offset,
                     .code = "bad-encoding",
                     .message = std::string{stray->message},
                     .hint = std::string{stray->hint}};
  }
  Packer packer{text, out, max_nesting};
  nlohmann::json::sax_parse(text.begin(), text.end(), &packer);
  return packer.fault;
}

}  // namespace flowsim::doc
