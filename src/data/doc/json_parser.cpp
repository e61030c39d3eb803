#include "data/doc/json_parser.hpp"

#include <simdjson.h>

#include "data/doc/json_explainer.hpp"

namespace flowsim::doc {
namespace {

namespace dom = simdjson::dom;

bool pack_container(dom::element container, Builder& out, std::size_t levels);

/// False if `element` nests deeper than `levels`.
bool pack(dom::element element, Builder& out, std::size_t levels) {
  switch (element.type()) {
    case dom::element_type::STRING: out.string(element.get_string().value_unsafe()); break;
    case dom::element_type::INT64: out.integer(element.get_int64().value_unsafe()); break;
    case dom::element_type::UINT64:
      out.unsigned_integer(element.get_uint64().value_unsafe());
      break;
    case dom::element_type::DOUBLE: out.real(element.get_double().value_unsafe()); break;
    case dom::element_type::BOOL: out.boolean(element.get_bool().value_unsafe()); break;
    case dom::element_type::NULL_VALUE: out.null(); break;
    case dom::element_type::ARRAY:
    case dom::element_type::OBJECT: return levels > 0 && pack_container(element, out, levels - 1);
    default: return false;  // A type that a newer simdjson added is left to the slow parser.
  }
  return true;
}

bool pack_member(dom::key_value_pair member, Builder& out, std::size_t levels) {
  const auto [name, value] = member;
  switch (value.type()) {
    case dom::element_type::STRING:
      out.member(name, value.get_string().value_unsafe());
      return true;
    case dom::element_type::INT64: out.member(name, value.get_int64().value_unsafe()); return true;
    default: return pack(value, out.key(name), levels);
  }
}

/// `levels` is how many more may nest inside it. Flattened, so that a scalar costs no call.
[[gnu::flatten, gnu::noinline]] bool pack_container(dom::element container, Builder& out,
                                                    std::size_t levels) {
  if (container.is_array()) {
    out.begin_array();
    const dom::array items = container.get_array().value_unsafe();
    for (const dom::element item : items) {
      if (!pack(item, out, levels)) return false;
    }
  } else {
    out.begin_object();
    const dom::object members = container.get_object().value_unsafe();
    for (const dom::key_value_pair member : members) {
      if (!pack_member(member, out, levels)) return false;
    }
  }
  out.end();
  return true;
}

}  // namespace

struct JsonParser::Simd {
  dom::parser parser;
  /// simdjson reads a little past the end of its input.
  std::vector<char> padded;
};

JsonParser::JsonParser() = default;
JsonParser::JsonParser(JsonParser&& other) noexcept = default;
JsonParser& JsonParser::operator=(JsonParser&& other) noexcept = default;
JsonParser::~JsonParser() = default;

bool JsonParser::try_parse(std::string_view text, Builder& out, std::size_t max_nesting,
                           std::size_t spare) {
  // Made on first use, since many parsers are members that never see any JSON.
  if (!simd_) simd_ = std::make_unique<Simd>();
  if (spare < simdjson::SIMDJSON_PADDING) {
    std::vector<char>& padded = simd_->padded;
    padded.resize(std::max(padded.size(), text.size() + simdjson::SIMDJSON_PADDING));
    text = {padded.data(), text.copy(padded.data(), text.size())};
  }
  out.clear();
  dom::element root;
  return simd_->parser.parse(text.data(), text.size(), false).get(root) == simdjson::SUCCESS &&
         pack(root, out, max_nesting);
}

std::optional<JsonFault> JsonParser::parse(std::string_view text, Builder& out,
                                           std::size_t max_nesting) {
  if (try_parse(text, out, max_nesting)) return std::nullopt;
  out.clear();
  return parse_or_explain(text, out, max_nesting);
}

struct JsonRun::Simd {
  dom::parser parser;
  dom::document_stream stream;
  /// At the value that `next` gives.
  dom::document_stream::iterator place;
};

JsonRun::JsonRun() = default;
JsonRun::JsonRun(JsonRun&& other) noexcept = default;
JsonRun& JsonRun::operator=(JsonRun&& other) noexcept = default;
JsonRun::~JsonRun() = default;

void JsonRun::start(std::string_view text) {
  static_assert(kSpare >= simdjson::SIMDJSON_PADDING);
  if (!simd_) simd_ = std::make_unique<Simd>();
  // With the whole text in one batch, simdjson has no use for a thread.
  is_running_ =
      simd_->parser.parse_many(text.data(), text.size(), text.size()).get(simd_->stream) ==
      simdjson::SUCCESS;
  if (is_running_) simd_->place = simd_->stream.begin();
}

std::string_view JsonRun::next(Builder& out, std::size_t max_nesting) {
  out.clear();
  dom::element value;
  is_running_ = is_running_ && simd_->place != simd_->stream.end() &&
                (*simd_->place).get(value) == simdjson::SUCCESS &&
                (value.is_object() || value.is_array()) && max_nesting > 0 &&
                pack_container(value, out, max_nesting - 1);
  if (!is_running_) return {};
  const std::string_view text = simd_->place.source();
  ++simd_->place;
  return text;
}

Diagnostic JsonFault::in(const SourceFile& file, std::size_t start) const {
  return error(code, file.at(start + offset), message).with_hint(hint);
}

Result<Document> parse_json(std::string_view text, std::string name) {
  Builder builder;
  if (const auto fault = JsonParser{}.parse(text, builder)) {
    return fault->in(*SourceFile::make(std::move(name), std::string{text}));
  }
  return builder.finish();
}

}  // namespace flowsim::doc
