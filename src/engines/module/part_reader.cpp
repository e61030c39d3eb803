#include "engines/module/part_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "engines/module/places.hpp"

namespace flowsim::module {
namespace {

/// How long Python has to say where it is, once it is out of time.
constexpr std::chrono::seconds kTimeToLocate{1};
constexpr std::size_t kLongestMessage = 2000;
constexpr std::size_t kMostMessageLines = 12;

std::string_view text_of(doc::Value value) { return value.is_string() ? value.as_string() : ""; }

bool is_true(doc::Value value) { return value.is(doc::Kind::Boolean) && value.as_boolean(); }

/// An exception's first line is the message, and the rest are details.
Diagnostic module_failed(Location where, std::string_view message) {
  if (trim(message).empty()) message = "the module failed, and did not say why";
  const std::string text = abbreviate(trim(message), kLongestMessage);
  const std::vector<std::string_view> lines = split(text, '\n');
  Diagnostic failure = error("module-failed", std::move(where), std::string{lines.front()});
  for (std::size_t line = 1; line < std::min(lines.size(), kMostMessageLines); ++line) {
    if (!trim(lines[line]).empty()) failure.details.emplace_back(lines[line]);
  }
  return failure;
}

}  // namespace

Status PartReader::read(const Part& part, const std::deque<std::uint32_t>& transforms,
                        engine::Host& host) {
  using enum Worker::Received::Kind;
  part_ = part;
  transforms_ = &transforms;
  host_ = &host;
  reached_ = 0;
  Worker& worker = session_.await_part();
  const std::chrono::seconds allowed{limits_.module_seconds};
  Deadline deadline{allowed};
  bool may_ask_where = definition_.language == Language::Python;
  // JSON may spell a byte in six, and a state is not held to --max-document.
  const std::size_t longest_reply =
      std::min(6 * limits_.document_bytes, limits_.memory_bytes) + (1 << 20);
  while (true) {
    const auto [kind, text] = worker.receive(deadline, longest_reply);
    switch (kind) {
      case Reply:
        // Loading and the first transaction each have the whole time.
        if (text == "O") deadline = Deadline{allowed};
        if (TRY(take_reply(text))) return {};
        break;
      case Printed: TRY(host.logged({text})); break;
      case Ended: {
        const std::string how = worker.describe_end();
        return unplaced(module_failed(definition_.where, "the module's process " + how));
      }
      case OutOfTime:
        if (!std::exchange(may_ask_where, false))
          return unplaced(out_of_time(place_of_read(reached_)));
        worker.send_signal(SIGUSR1);
        deadline = Deadline{kTimeToLocate};
        break;
      case TooLong:
        return unplaced(error("document-limit", place_of_read(reached_),
                              fmt::format("the module gave a value far over the limit of {}",
                                          format_size(limits_.document_bytes)))
                            .with_hint("publish smaller documents, or raise --max-document"));
    }
  }
}

Result<bool> PartReader::take_reply(std::string_view reply) {
  if (reply.empty()) return garbled();
  const std::string_view rest = reply.substr(1);
  switch (reply.front()) {
    case 'D': {
      const std::size_t space = rest.find(' ');
      reached_ = TRY(read_named(rest.substr(0, space)));
      TRY(take_document(rest.substr(space + 1), reached_));
      return false;
    }
    case 'U': TRY(take_document(rest, std::nullopt)); return false;
    case 'C':
      if (!rest.empty()) TRY(take_states(TRY(parse(rest))));
      session_.part_answered();
      return true;
    case 'R':
      reached_ = TRY(read_named(rest));
      host_->blame(part_.first_read + reached_);
      return false;
    case 'O': return false;
    case 'L': TRY(take_log(TRY(parse(rest)))); return false;
    case 'F': return reported_failure(TRY(parse(rest)));
    default: return garbled();
  }
}

Result<std::size_t> PartReader::read_named(std::string_view digits) const {
  const auto read = parse_number<std::size_t>(digits);
  if (!read || *read < reached_ || *read >= part_.count) return garbled();
  return *read;
}

Result<doc::Value> PartReader::parse(std::string_view json) {
  const auto fault = parser_.parse(json, parsed_);
  if (!fault) return parsed_.view();
  return error(fault->code, definition_.where,
               "the module gave JSON that Flow cannot read: " + fault->message)
      .with_hint(fault->hint);
}

Status PartReader::take_document(std::string_view json, std::optional<std::size_t> read) {
  if (!read && part_.count > 0) reached_ = part_.count - 1;
  const std::optional<engine::ReadId> cause = read ? part_.first_read + *read : last_read();
  const auto place = [&] {
    return read ? place_of_read(*read) : place_of_method(definition_, "flush");
  };
  const auto document = parse(json);
  const bool breaks_promise =
      read && definition_.transforms[(*transforms_)[*read]].spec->is_read_only;
  if (document && !breaks_promise) {
    return host_->emit_by({.is_flush = !read}, cause, *document).at(place);
  }

  if (cause) host_->blame(*cause);
  if (document) {
    return module_failed(place(), "this transform published a document, though it is `readOnly`")
        .with_hint("remove `readOnly` from its `lambda`");
  }
  Diagnostic unreadable = document.error();
  unreadable.where = place();
  return unreadable;
}

Status PartReader::take_log(doc::Value log) {
  const std::string_view text = text_of(log.find("text"));
  if (!is_true(log.find("breaksFlow"))) return host_->logged({text});
  const bool is_python = definition_.language == Language::Python;
  const Location where = place_in_reply(definition_, log);
  const Diagnostic warned =
      warning("print-breaks-flow", where ? where : definition_.where,
              fmt::format("{} prints to standard output{}, which in Flow carries its documents",
                          definition_.name(), is_python ? "" : " while it loads"))
          .with_hint(is_python ? "pass file=sys.stderr, or use `logging`"
                               : "use console.error here");
  return host_->logged({text, &warned});
}

Status PartReader::take_states(doc::Value states) {
  if (!states.is_array()) return garbled();
  for (const doc::Value state : states.items()) {
    const doc::Value updated = state.find("updated");
    if (!updated) {
      if (const auto read = last_read()) host_->blame(*read);
      return module_failed(
                 place_of_method(definition_, definition_.is_v2 ? "flush" : "startCommit"),
                 "the state that the module returned has no `updated`")
          .with_hint("return {state: {updated: …, mergePatch: true}}, or no state at all");
    }
    const bool is_merge_patch = is_true(state.find("mergePatch"));
    state_.update(updated, is_merge_patch);
    doc::Builder update;
    update.begin_object();
    update.key("updated").value(updated);
    if (is_merge_patch) update.key("mergePatch").boolean(true);
    update.end();
    TRY(host_->state_updated(update.view()));
  }
  return {};
}

Diagnostic PartReader::reported_failure(doc::Value failure) {
  const std::string_view stage = text_of(failure.find("stage"));
  const doc::Value read = failure.find("read");
  if (stage != "load" && stage != "reset" && part_.count > 0) {
    const bool is_in_read = stage == "read" && read.is(doc::Kind::Integer);
    const std::size_t named = is_in_read ? static_cast<std::size_t>(read.as_integer()) : SIZE_MAX;
    reached_ = std::clamp(named, reached_, part_.count - 1);
    host_->blame(part_.first_read + reached_);
  }
  Location where = place_in_reply(definition_, failure);
  if (!where && stage == "read") where = place_of_read(reached_);
  if (!where && stage == "flush") where = place_of_method(definition_, "flush");
  if (!where) where = definition_.where;
  if (is_true(failure.find("isTimeout"))) return out_of_time(std::move(where));

  Diagnostic fault = module_failed(std::move(where), text_of(failure.find("message")));
  fault.hint = text_of(failure.find("hint"));
  if (stage == "load") fault.details.emplace_back("while the module loaded");
  if (!is_true(failure.find("hasExited"))) session_.abandon(/*has_said_it_failed=*/true);
  return is_true(failure.find("isStray")) ? unplaced(std::move(fault)) : fault;
}

Diagnostic PartReader::out_of_time(Location where) const {
  return error("module-timeout", std::move(where),
               fmt::format("the module ran past the limit of {}",
                           count_of(limits_.module_seconds, "second")))
      .with_hint(
          "look for a loop that never ends or a promise that never settles, or raise "
          "--max-seconds");
}

Diagnostic PartReader::garbled() const {
  return module_failed(definition_.where,
                       "the module wrote into the stream that carries its documents")
      .with_hint("write logs to standard error");
}

/// For a failure that the harness could not tie to a read.
Diagnostic PartReader::unplaced(Diagnostic failure) const {
  if (part_.is_careful) return failure;
  return std::move(failure).with_detail(
      "reads were sent in bulk, so the cause may be the document below or one of those after it");
}

Location PartReader::place_of_read(std::size_t read) const {
  if (read >= part_.count) return definition_.where;
  return place_of_method(definition_, definition_.transforms[(*transforms_)[read]].method);
}

std::optional<engine::ReadId> PartReader::last_read() const {
  if (part_.count == 0) return std::nullopt;
  return part_.first_read + part_.count - 1;
}

}  // namespace flowsim::module
