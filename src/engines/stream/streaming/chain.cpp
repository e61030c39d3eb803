#include "engines/stream/streaming/chain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "base/assert.hpp"

namespace flowsim::stream {
namespace {

using Selects = std::vector<std::shared_ptr<const SelectProgram>>;

struct Stage {
  std::unique_ptr<engine::Engine> engine;
  bool is_windowed = false;
};

/// The latest read of the chain. Whatever a stage gives descends from it.
struct LatestRead {
  engine::ReadId id = 0;
  Origin origin;
  bool tells_of_windowing = false;
};

/// The host of a stage. What that emits goes into the `later` stages, and from the last of them to
/// the real host. Observers hear only of the last stage's windows, whose results are the chain's.
class StageHost final : public engine::Host {
 public:
  /// `published` is when the stage's results count as having come.
  StageHost(std::span<Stage> later, Instant published, const LatestRead& read, bool is_prompted,
            engine::Host& host)
      : later_{later}, published_{published}, read_{read}, is_prompted_{is_prompted}, host_{host} {}

  Status emit_by(const engine::Maker& maker, std::optional<engine::ReadId> cause,
                 doc::Value document) override {
    if (later_.empty()) return host_.emit_by(maker, is_prompted_ ? cause : std::nullopt, document);
    const Stage& next = later_.front();
    const engine::Message message{doc::Document{document}, published_, published_, read_.origin};
    // A row that is only mapped keeps its time of publication, even if it was read with a delay.
    StageHost next_host{later_.subspan(1), next.is_windowed ? now() : published_, read_,
                        is_prompted_, host_};
    return next.engine->read({.id = read_.id,
                              .transform = 0,
                              .message = message,
                              .tells_of_windowing = read_.tells_of_windowing && later_.size() == 1},
                             next_host);
  }
  Status window_closed(Instant start, Instant end, doc::Value group) override {
    return later_.empty() ? host_.window_closed(start, end, group) : Status{};
  }

  Instant now() const override { return host_.now(); }
  void blame(engine::ReadId read) override { host_.blame(read); }
  bool watches_statements() const override { return host_.watches_statements(); }
  Status statement_ran(engine::ReadId read, const engine::StatementRun& run) override {
    return host_.statement_ran(read, run);
  }
  Status rows_captured(engine::ReadId read, const sql::RowChanges& changes) override {
    return host_.rows_captured(read, changes);
  }
  Status tables_grew(engine::ReadId read, std::span<const sql::TableGrowth> tables) override {
    return host_.tables_grew(read, tables);
  }
  Status logged(const engine::Log& log) override { return host_.logged(log); }
  Status state_updated(doc::Value update) override { return host_.state_updated(update); }
  Status row_windowed(engine::ReadId read, const engine::WindowedRow& row) override {
    return host_.row_windowed(read, row);
  }
  Status dropped_late_row(engine::ReadId read, FunctionRef<Origin()> find_mover) override {
    return host_.dropped_late_row(read, find_mover);
  }
  void warn(const Diagnostics& warnings) override { host_.warn(warnings); }
  void windowed_by_clock(const Location& where) override { host_.windowed_by_clock(where); }

 private:
  std::span<Stage> later_;
  Instant published_;
  const LatestRead& read_;
  bool is_prompted_;
  engine::Host& host_;
};

/// Does for its stages what the scheduler does for derivations that feed one another: timers fire
/// and windows drain upstream first, and each stage commits after those that feed it.
class ChainEngine final : public engine::Engine {
 public:
  Status prepare(const Selects& selects, const engine::OpenRequest& request) {
    std::vector<std::string> saved(selects.size());
    if (!request.starts_afresh()) TRY(read_stages(request, selects.back()->select().where, saved));
    for (std::size_t i = 0; i < selects.size(); ++i) {
      engine::OpenRequest own = request;
      own.saved = saved[i];
      if (i > 0) own.random = Random::named(request.random.state(), fmt::format("stage {}", i));
      stages_.push_back({TRY(selects[i]->open(own)), selects[i]->select().window.has_value()});
    }
    return {};
  }

  Status read(const engine::Read& read, engine::Host& host) override {
    read_ = {read.id, read.message.origin, read.tells_of_windowing};
    const Instant published = stages_.front().is_windowed ? host.now() : read.message.published;
    StageHost first{std::span{stages_}.subspan(1), published, read_, true, host};
    return stages_.front().engine->read({read.id, read.transform, read.message}, first);
  }

  Status commit(engine::Host& host) override {
    for (std::size_t i = 0; i < stages_.size(); ++i) TRY(step(i, &Engine::commit, host));
    return {};
  }

  std::optional<Instant> next_timer() const override {
    std::optional<Instant> first;
    for (const Stage& stage : stages_) {
      const std::optional<Instant> due = stage.engine->next_timer();
      if (due && (!first || *due < *first)) first = due;
    }
    return first;
  }

  // These two serve one stage. The scheduler then commits, and calls again for the next.
  Status fire_timer(engine::Host& host) override {
    for (std::size_t i = 0; i < stages_.size(); ++i) {
      if (stages_[i].engine->next_timer().value_or(Instant::max()) <= host.now())
        return step(i, &Engine::fire_timer, host);
    }
    return {};
  }
  Status drain(engine::Host& host) override {
    for (std::size_t i = 0; i < stages_.size(); ++i) {
      if (stages_[i].engine->holds_results()) return step(i, &Engine::drain, host);
    }
    return {};
  }

  bool holds_results() const override {
    return std::any_of(stages_.begin(), stages_.end(),
                       [](const Stage& stage) { return stage.engine->holds_results(); });
  }

  /// A database with a row for each stage, which holds what that saves.
  Result<std::string> save() override {
    const auto database = TRY(sql::Database::open({}));
    TRY(database->execute_own("CREATE TABLE stages (saved BLOB)"));
    for (const Stage& stage : stages_) {
      const std::string saved = TRY(stage.engine->save());
      auto insert = TRY(database->prepare_own("INSERT INTO stages VALUES (?)"));
      insert.bind_blob(1, saved);
      TRY(insert.run());
    }
    return database->save();
  }

 private:
  static Status read_stages(const engine::OpenRequest& request, const Location& where,
                            std::vector<std::string>& saved) {
    const auto database = TRY(sql::Database::open({.image = request.saved}));
    auto rows = database->prepare_own("SELECT saved FROM stages ORDER BY rowid");
    for (std::string& stage : saved) {
      if (rows && TRY(rows->step())) stage = rows->text_at(0);
      if (stage.empty()) return query_changed(where);
    }
    return {};
  }

  Status step(std::size_t stage, Status (Engine::*work)(engine::Host&), engine::Host& host) {
    StageHost own{std::span{stages_}.subspan(stage + 1), host.now(), read_, false, host};
    return (*stages_[stage].engine.*work)(own);
  }

  std::vector<Stage> stages_;
  LatestRead read_;
};

class ChainProgram final : public engine::Program {
 public:
  explicit ChainProgram(Selects selects) : selects_{std::move(selects)} {
    // Through a `*`, a later SELECT reads the stream's own properties too.
    for (const auto& select : selects_) {
      const auto fields = select->undeclared_fields(0);
      undeclared_.insert(undeclared_.end(), fields.begin(), fields.end());
      if (!select->select().keeps_all_columns) break;
    }
  }

  Result<std::unique_ptr<engine::Engine>> open(const engine::OpenRequest& request) const override {
    auto opened = std::make_unique<ChainEngine>();
    TRY(opened->prepare(selects_, request));
    return opened;
  }
  engine::Traits traits() const override {
    return {.keeps_state = true, .has_timers = true, .runs_on_one_shard = true};
  }
  std::span<const engine::UndeclaredField> undeclared_fields(std::size_t) const override {
    return undeclared_;
  }

 private:
  Selects selects_;
  std::vector<engine::UndeclaredField> undeclared_;
};

}  // namespace

std::shared_ptr<const engine::Program> chain_selects(Selects selects) {
  ASSERT(!selects.empty());
  if (selects.size() == 1) return selects.front();
  return std::make_shared<ChainProgram>(std::move(selects));
}

}  // namespace flowsim::stream
