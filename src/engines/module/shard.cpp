#include "engines/module/shard.hpp"

#include <fmt/core.h>

#include <deque>
#include <utility>
#include <vector>

#include "data/doc/json_parser.hpp"
#include "engines/module/part_reader.hpp"
#include "engines/module/protocol.hpp"
#include "engines/module/session.hpp"

namespace flowsim::module {
namespace {

/// Gathers a transaction's reads as text, and sends them with its commit.
class Shard final : public engine::Engine {
 public:
  Shard(std::shared_ptr<Session> session, const engine::OpenRequest& request, ShardStart start)
      : session_{std::move(session)},
        index_{request.shard},
        state_{std::move(start.state)},
        random_{start.random},
        opening_{std::move(start.opening)},
        writer_{session_->definition()},
        reader_{*session_, *state_, request.limits} {}
  Shard(const Shard&) = delete;
  Shard& operator=(const Shard&) = delete;
  ~Shard() override {
    if (!uncollected_.empty()) session_->abandon(false);
  }

  Status read(const engine::Read& read, engine::Host&) override {
    if (open_.count++ == 0) open_.first_read = read.id;
    transforms_.push_back(static_cast<std::uint32_t>(read.transform));
    writer_.append(read, random_.next(), reads_);
    return {};
  }

  Status commit(engine::Host& host) override {
    open_.is_careful = session_->send_part(opening_, index_, host.now(), open_.count, reads_);
    opening_.clear();
    reads_.clear();
    uncollected_.push_back(std::exchange(open_, {}));
    return {};
  }

  Status collect(engine::Host& host) override {
    ASSERT(!uncollected_.empty());
    const Part part = uncollected_.front();
    TRY(reader_.read(part, transforms_, host));
    transforms_.erase(transforms_.begin(),
                      transforms_.begin() + static_cast<std::ptrdiff_t>(part.count));
    uncollected_.pop_front();
    return {};
  }

  Result<std::string> save() override {
    return fmt::format(R"({{"random":{},"state":{}}}{})", random_.state(), state_->to_json(), '\n');
  }

  Result<sql::Database*> state() override {
    if (!table_) {
      table_ = TRY(sql::Database::open({}));
      TRY(table_->execute_own("CREATE TABLE state (value TEXT NOT NULL)"));
    }
    const std::string json = state_->to_json();
    auto replace = TRY(table_->prepare_own("REPLACE INTO state (rowid, value) VALUES (1, ?)"));
    replace.bind_text(1, json);
    TRY(replace.run());
    return table_.get();
  }

  Random* random() override { return &random_; }

 private:
  std::shared_ptr<Session> session_;
  std::uint32_t index_;
  std::shared_ptr<ConnectorState> state_;
  /// Gives each read one number, from which the harness makes all that the read draws.
  Random random_;
  std::string opening_;
  ReadWriter writer_;
  PartReader reader_;

  Part open_;
  std::string reads_;
  std::deque<Part> uncollected_;
  /// The transform of each read that has not been collected.
  std::deque<std::uint32_t> transforms_;
  /// A copy of the state, for users to query.
  std::unique_ptr<sql::Database> table_;
};

}  // namespace

Result<ShardStart> start_of_shard(const engine::OpenRequest& request) {
  if (request.starts_afresh()) {
    return ShardStart{std::make_shared<ConnectorState>(request.initial_state), request.random};
  }
  doc::Builder saved;
  const bool is_json = !doc::JsonParser{}.parse(request.saved, saved, 2 * kMaxNesting);
  const doc::Value state = is_json ? saved.view().find("state") : doc::Value{};
  const doc::Value random = is_json ? saved.view().find("random") : doc::Value{};
  const bool is_large = random.is(doc::Kind::Unsigned);
  if (!state || (!is_large && !random.is(doc::Kind::Integer))) {
    return error("bad-state", {}, "the saved state of a module is damaged");
  }
  const auto sequence =
      is_large ? random.as_unsigned() : static_cast<std::uint64_t>(random.as_integer());
  return ShardStart{std::make_shared<ConnectorState>(state), Random{sequence}};
}

std::unique_ptr<engine::Engine> open_shard(std::shared_ptr<Session> session,
                                           const engine::OpenRequest& request, ShardStart start) {
  return std::make_unique<Shard>(std::move(session), request, std::move(start));
}

}  // namespace flowsim::module
