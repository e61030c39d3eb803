#include "sim/input/fixture_reader.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/assert.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "data/doc/json_writer.hpp"
#include "data/doc/stamp.hpp"
#include "sim/input/other_formats.hpp"

namespace flowsim::sim {
namespace {

/// A document in a pair may nest as deeply as a bare one.
constexpr std::size_t kPairNesting = kMaxNesting + 1;

/// A string without its quotes, or any other value as JSON.
std::string spelling_in(doc::Value value) {
  return value.is_string() ? std::string{value.as_string()} : doc::to_json(value);
}

/// For a file that a tool has saved as one JSON array.
Diagnostic wrapped_in_array(Location where) {
  return error("bad-fixture", std::move(where), "a fixture is not one array of its lines")
      .with_hint("unwrap it with `jq -c '.[]'`; give bare documents to --input NAME=FILE");
}

/// Whether it only marks a transaction as committed, as some lines of a dumped journal do.
bool is_acknowledgement(doc::Value document) {
  const doc::Value meta = document.find("_meta");
  if (!meta) return false;
  const doc::Value ack = meta.find("ack");
  return ack.is(doc::Kind::Boolean) && ack.as_boolean();
}

}  // namespace

Result<FixtureReader> FixtureReader::open(const InputFile& file, Waiter& waiter,
                                          const Limits& limits) {
  return FixtureReader{
      file, {TRY(TextInput::open(file.copy.value_or(file.path), waiter)), file.name(), limits}};
}

Result<FixtureLine> FixtureReader::next() {
  while (true) {
    Result<FixtureLine> line = last_line_ ? next_unless_stopped() : next_of_any_form();
    if (!line) {
      if (has_read_a_line_) return line;
      return refuse_other_format(file_->name(), values_.held_text()).value_or(line.error());
    }
    has_read_a_line_ = true;
    if (line->kind != FixtureLine::Kind::Document || !is_acknowledgement(line->document))
      return line;
  }
}

Result<FixtureLine> FixtureReader::next_unless_stopped() {
  const FixtureLine stop{FixtureLine::Kind::Stop};
  // Asking first spares a pipe the wait for its next line.
  if (values_.has_finished_line(*last_line_)) return stop;
  Result<FixtureLine> line = next_of_any_form();
  const bool has_ended = line && line->kind == FixtureLine::Kind::End;
  const bool is_beyond =
      has_ended ? values_.has_finished_line(*last_line_) : values_.origin().line > *last_line_;
  if (is_beyond) return stop;
  return line;
}

Result<FixtureLine> FixtureReader::next_bare() {
  // Step into and out of arrays until a value comes next.
  while (true) {
    if (values_.open_arrays() > 0) {
      if (TRY(values_.next_item())) break;
      continue;
    }
    if (values_.next_line_starts_with('{')) break;
    const auto first = TRY(values_.peek());
    if (!first) return FixtureLine{};
    if (first != '[') break;
    values_.enter_array();
  }
  const doc::Value document = TRY(values_.read(kMaxNesting));
  if (document.is_object())
    return FixtureLine{FixtureLine::Kind::Document, *file_->collection, document};
  return error("not-a-document", values_.where(),
               fmt::format("a document is an object, and this is {}", describe(document.kind())))
      .with_hint("--input takes bare documents; give lines of [collection, document] to --fixture");
}

Result<FixtureLine> FixtureReader::next_in_fixture() {
  if (values_.open_arrays() > 0) return next_in_transactions();
  if (!at_start_ && values_.next_line_starts_with('['))
    return read_pair(TRY(values_.read(kPairNesting)));
  const auto first = TRY(values_.peek());
  if (!first) return FixtureLine{};
  // A pair and the older form both start with `[`. What follows tells them apart: a pair goes on
  // with a name.
  const bool is_first_value = std::exchange(at_start_, false);
  if (is_first_value && first == '[') {
    const char second = TRY(values_.peek_beyond()).value_or('\0');
    if (second == '{') return wrapped_in_array(values_.next_place());
    if (second == '[' || second == ']') {
      values_.enter_array();
      return next_in_transactions();
    }
  }
  const doc::Value line = TRY(values_.read(kPairNesting));
  return line.is_object() ? read_control(line) : read_pair(line);
}

Result<FixtureLine> FixtureReader::next_in_transactions() {
  // With one array open, the reader is between transactions. With two, it is inside one.
  ASSERT(values_.open_arrays() == 1 || values_.open_arrays() == 2);
  if (values_.open_arrays() == 1) {
    const auto first = TRY(values_.next_item());
    if (!first) return next_in_fixture();
    if (first != '[') {
      return error("bad-fixture", values_.next_place(), "a transaction is an array of pairs");
    }
    if (TRY(values_.peek_beyond()) == '"') return wrapped_in_array(values_.next_place());
    values_.enter_array();
  }
  // The end of a transaction's array commits it.
  if (!TRY(values_.next_item())) return FixtureLine{FixtureLine::Kind::Commit};
  return read_pair(TRY(values_.read(kPairNesting)));
}

Result<FixtureLine> FixtureReader::read_pair(doc::Value line) const {
  if (!line.is_array() || line.size() != 2 || !line.item(0).is_string()) {
    return malformed("this is neither a document nor a commit");
  }
  if (!line.item(1).is_object()) {
    return malformed(
        fmt::format("a document is an object, and this is {}", describe(line.item(1).kind())));
  }
  return FixtureLine{FixtureLine::Kind::Document, line.item(0).as_string(), line.item(1)};
}

Result<FixtureLine> FixtureReader::read_control(doc::Value line) const {
  // `next` skips it, so it needs no collection.
  if (is_acknowledgement(line)) return FixtureLine{FixtureLine::Kind::Document, {}, line};
  const doc::Value commit = line.find("commit");
  const doc::Value advance = line.find("advance");
  const doc::Value at = line.find("at");
  // Flow ignores other properties beside a commit. Without one, they suggest a bare document.
  const bool commits = commit.is(doc::Kind::Boolean) && commit.as_boolean();
  if (!commits && (line.size() != 1 || (!advance && !at))) {
    Diagnostic fault = malformed("this is neither a commit nor a move of the clock");
    if (!commit && !advance) {
      fault.hint +=
          R"(; give bare documents to --input NAME=FILE, or make a fixture of them with `jq -c '["NAME", .]'`)";
    }
    return fault;
  }
  if (advance && at) return malformed("a line moves the clock by `advance` or by `at`, not both");
  if (advance) {
    const Duration by =
        TRY(parse_duration(spelling_in(advance)).at([&] { return values_.where(); }));
    return FixtureLine{.kind = FixtureLine::Kind::Advance, .advance = by};
  }
  if (!at) {
    // Ignoring a misspelt `advance` or `at` beside a commit would silently leave the clock still.
    for (const auto [name, value] : line.members()) {
      if (edit_distance(to_lower(name), "advance", 2) <= 2 || equal_ignoring_case(name, "at"))
        return malformed(fmt::format("`{}` would not move the clock", name));
    }
    return FixtureLine{FixtureLine::Kind::Commit};
  }
  const auto instant = doc::to_instant(at);
  if (!instant) return bad_instant(values_.where(), spelling_in(at));
  return FixtureLine{.kind = FixtureLine::Kind::At, .at = *instant};
}

Diagnostic FixtureReader::malformed(std::string message) const {
  return error("bad-fixture", values_.where(), std::move(message))
      .with_hint(R"(a fixture line is ["collection", {…}], {"commit": true}, {"advance": "1h"} )"
                 R"(or {"at": "2024-06-01T10:00:00Z"})");
}

}  // namespace flowsim::sim
