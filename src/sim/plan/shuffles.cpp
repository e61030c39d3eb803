#include "sim/plan/shuffles.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "catalog/collection/keys.hpp"

namespace flowsim::plan {

std::string describe_key(const std::vector<schema::Types>& types) {
  std::vector<std::string> parts;
  parts.reserve(types.size());
  for (const schema::Types part : types) parts.push_back(part.describe());
  return "[" + join(parts, ", ") + "]";
}

Shuffles::Shuffles(const spec::Derive& derive, Diagnostics& diagnostics)
    : diagnostics_{diagnostics}, types_from_{derive.shuffle_key_types.where} {
  for (const std::string& name : derive.shuffle_key_types.value) {
    types_.push_back(schema::Types::named(name).value_or(schema::Types::kAny));
  }
}

std::optional<doc::Key> Shuffles::add(const spec::Transform& transform,
                                      const collection::Collection& source) {
  const spec::Shuffle& shuffle = transform.shuffle;
  switch (shuffle.kind) {
    case spec::Shuffle::Kind::Omitted: return std::nullopt;
    case spec::Shuffle::Kind::Any:
      return source.is_defined() ? std::optional{source.key} : std::nullopt;
    case spec::Shuffle::Kind::Lambda:
      // Flow's SQLite connector never runs it, so every document has the empty key.
      lambda_shuffle_ = shuffle.where;
      return doc::Key{};
    case spec::Shuffle::Kind::Key: break;
  }
  if (source.broken || !shuffle.key.where) {
    types_are_lost_ = true;
    return std::nullopt;
  }
  auto compiled =
      collection::compile_key(source, shuffle.key, collection::KeyRole::Shuffle, diagnostics_);
  if (!compiled.types.empty()) agree(compiled.types, shuffle.key.where);
  return std::move(compiled.key);
}

void Shuffles::agree(const std::vector<schema::Types>& types, const Location& where) {
  if (types_.empty()) {
    types_ = types;
    types_from_ = where;
  } else if (std::equal(types.begin(), types.end(), types_.begin(), types_.end(),
                        [](auto a, auto b) { return a.overlaps(b); })) {
    // A part whose type was unknown allows any, so a later key may narrow it.
    for (std::size_t i = 0; i < types.size(); ++i) types_[i] = types_[i] & types[i];
  } else {
    diagnostics_.add(
        error("shuffle-types", where,
              fmt::format("this shuffle key is {}, but the derivation's is {}", describe_key(types),
                          describe_key(types_)))
            .with_detail("as given at " + types_from_.file_and_line())
            .with_hint("all keys of one derivation share its shards, so they need the same types"));
  }
}

std::vector<schema::Types> Shuffles::finish() && {
  if (!lambda_shuffle_ || !types_.empty() || types_are_lost_) return std::move(types_);
  diagnostics_.add(
      error("shuffle-types", lambda_shuffle_, "nothing says what types this lambda's key has")
          .with_hint("add `shuffleKeyTypes` to the derivation"));
  return {};
}

}  // namespace flowsim::plan
