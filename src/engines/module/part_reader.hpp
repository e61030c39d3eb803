#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "data/doc/json_parser.hpp"
#include "engines/module/session.hpp"

namespace flowsim::module {

/// One shard's share of a transaction.
struct Part {
  /// Its reads have the ids from this on. Under V2 it may have none.
  engine::ReadId first_read = 0;
  std::size_t count = 0;
  bool is_careful = false;
};

/// Turns a harness's replies into a shard's documents, logs and state, or into a located error. The
/// module can write to the same pipe if it tries, so no reply is taken on trust.
class PartReader {
 public:
  /// Borrows `session` and `state`.
  PartReader(Session& session, ConnectorState& state, const Limits& limits)
      : session_{session}, definition_{session.definition()}, state_{state}, limits_{limits} {}

  /// Takes the replies to the session's oldest unanswered part. `transforms` starts with those of
  /// the part's reads.
  Status read(const Part& part, const std::deque<std::uint32_t>& transforms, engine::Host& host);

 private:
  /// True once the part is committed.
  Result<bool> take_reply(std::string_view reply);
  Status take_document(std::string_view json, std::optional<std::size_t> read);
  Status take_log(doc::Value log);
  Status take_states(doc::Value states);
  Result<doc::Value> parse(std::string_view json);
  Result<std::size_t> read_named(std::string_view digits) const;

  Diagnostic reported_failure(doc::Value failure);
  Diagnostic out_of_time(Location where) const;
  Diagnostic garbled() const;
  Diagnostic unplaced(Diagnostic failure) const;
  Location place_of_read(std::size_t read) const;
  std::optional<engine::ReadId> last_read() const;

  Session& session_;
  const Definition& definition_;
  ConnectorState& state_;
  Limits limits_;
  doc::JsonParser parser_;
  doc::Builder parsed_;

  // These are of the call in progress.
  Part part_;
  const std::deque<std::uint32_t>* transforms_ = nullptr;
  engine::Host* host_ = nullptr;
  /// The latest read that a reply has named.
  std::size_t reached_ = 0;
};

}  // namespace flowsim::module
