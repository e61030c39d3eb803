#include "data/schema/validate/pattern.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include "base/text.hpp"
#include "data/schema/validate/regex_syntax.hpp"

namespace flowsim::schema {

Result<Pattern> Pattern::compile(std::string_view text) {
  const auto refuse = [&](std::string_view why) {
    return error("bad-pattern", {}, fmt::format("cannot compile `{}`: {}", abbreviate(text), why))
        .with_hint("Flow's patterns are Rust's: they have no lookaround and no backreferences");
  };
  const Result<std::string> translated = translate_rust_regex(text);
  if (!translated) return refuse(translated.error().message);

  RE2::Options options;
  options.set_log_errors(false);
  options.set_never_capture(true);
  // A counted run of a Unicode class is large.
  options.set_max_mem(std::int64_t{64} << 20);
  Pattern pattern;
  pattern.text_ = text;
  pattern.compiled_ = std::make_shared<const RE2>(*translated, options);
  if (!pattern.compiled_->ok()) return refuse(abbreviate(pattern.compiled_->error()));
  return pattern;
}

bool Pattern::matches(std::string_view subject) const {
  return compiled_->Match({subject.data(), subject.size()}, 0, subject.size(), RE2::UNANCHORED,
                          nullptr, 0);
}

}  // namespace flowsim::schema
