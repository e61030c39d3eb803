#include "sim/scheduler/shard_runner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "base/open_file.hpp"
#include "base/text.hpp"
#include "data/doc/json_writer.hpp"
#include "data/doc/stamp.hpp"
#include "data/sql/tables.hpp"
#include "sim/scheduler/batch.hpp"

namespace flowsim::sim {
namespace {

/// The limit is on a document's JSON, as it is for input. The UUID is not counted, so that an input
/// that fits can be passed on.
Status check_size(doc::Value document, const Limits& limits) {
  // Most documents need not be written out to tell.
  if (doc::longest_json(document) <= limits.document_bytes) return {};
  constexpr std::size_t kUuidBytes =
      std::string_view{R"("_meta":{"uuid":""},)"}.size() + doc::kUuidPlaceholder.size();
  std::size_t bytes = doc::to_json(document).size();
  if (document.find("_meta").find("uuid")) bytes -= std::min(bytes, kUuidBytes);
  if (bytes <= limits.document_bytes) return {};
  return error("document-limit", {},
               fmt::format("a derived document of {} is over the limit of {}", format_size(bytes),
                           format_size(limits.document_bytes)))
      .with_hint("publish less in one document; --max-document moves the limit here, not in Flow");
}

}  // namespace

ShardRunner::ShardRunner(const RunContext& context, plan::DerivationId id,
                         engine::ShardGroup* group, std::uint32_t shard, std::uint32_t shard_count,
                         std::uint32_t& emissions)
    : context_{context},
      id_{id},
      derivation_{context.plan.derivations[id]},
      collection_{context.plan.collections[derivation_.collection]},
      traits_{derivation_.program->traits()},
      group_{group},
      shard_{shard},
      shard_count_{shard_count},
      emissions_{emissions},
      audience_{&context.audience} {
  ASSERT(!(traits_.answers_late && traits_.has_timers));
}

ShardRunner::~ShardRunner() {
  const MemoryMeter::Binding metered{meter_};
  engine_.reset();
  combiner_.reset();
  unkeyed_memory_.release_all();
}

Status ShardRunner::open() { return open_engine({}, nullptr); }

Status ShardRunner::resume(const OpenFile& saved) {
  if (traits_.streams_state) return open_engine({}, &saved);
  const std::string bytes = TRY(saved.read_all());
  return open_engine(bytes, nullptr);
}

Status ShardRunner::restart() {
  // Small state is quicker to carry over in memory. Large state would take twice its size there.
  constexpr std::int64_t kLargeState = std::int64_t{8} << 20;
  const bool is_large = traits_.streams_state && meter_.used() > kLargeState;
  if (auto file = is_large ? OpenFile::temporary() : std::nullopt) {
    TRY(save_to(*file));
    return resume(*file);
  }
  const std::string bytes = TRY(save());
  return open_engine(bytes, nullptr);
}

Status ShardRunner::open_engine(std::string_view saved, const OpenFile* saved_file) {
  ASSERT(unanswered_.empty() && uncollected_.empty());
  const Options& options = context_.options;
  const Instant start = context_.clock.state().start;
  {
    const MemoryMeter::Binding metered{meter_};
    const std::uint32_t sequence = options.shards_share_random ? 0 : shard_;
    const auto random =
        Random::named(options.seed, fmt::format("{} {}", derivation_.name, sequence));
    engine::OpenRequest request{start, now(), random, options.limits, saved, shard_, shard_count_};
    request.saved_file = saved_file;
    request.spreads_shards = options.spreads_shards;
    if (const auto state = options.initial_state.find(id_); state != options.initial_state.end()) {
      request.initial_state = state->second.root();
    }
    // The old engine goes first, so that the two never count against the limit together.
    engine_.reset();
    engine_ = TRY(group_ ? group_->open(request) : derivation_.program->open(request));
  }
  const auto script = options.seed_state.find(id_);
  if (!saved.empty() || saved_file != nullptr || script == options.seed_state.end()) return {};
  return seed(script->second, start);
}

Status ShardRunner::read(Reading&& reading) {
  const MemoryMeter::Binding metered{meter_};
  if (audience_->wants<ReadBegan>()) TRY(audience_->tell(ReadBegan{reading}));
  if (!traits_.answers_late) return read_now(std::move(reading));
  read_later(std::move(reading));
  return {};
}

Status ShardRunner::read_now(Reading&& reading) {
  begin_answer(std::move(reading));
  Status read =
      engine_->read({current_id_, current_.transform, current_.message, current_.is_watched,
                     audience_->wants<RowWindowed>(), audience_->wants<TablesGrew>()},
                    *this);
  if (!read) return explained(std::move(read), now());
  return finish_answer();
}

void ShardRunner::read_later(Reading&& reading) {
  Reading& kept = unanswered_.emplace_back(std::move(reading));
  if (!held_failure_)
    hold_failure(engine_->read({last_read_given(), kept.transform, kept.message}, *this));
  if (kept.is_watched) watched_.push_back(kept.name());
  // A transaction may hold a whole fixture, and few observers have any more use for the document.
  if (audience_->allows_commits_in_flight()) kept.message.document = {};
}

void ShardRunner::hold_failure(Status status) {
  if (!status) held_failure_.emplace(std::move(status.error()), last_read_given());
}

Status ShardRunner::fire_timer() {
  const MemoryMeter::Binding metered{meter_};
  return explained(engine_->fire_timer(*this), now());
}

Status ShardRunner::drain() {
  const MemoryMeter::Binding metered{meter_};
  return explained(engine_->drain(*this), now());
}

Status ShardRunner::commit(const schema::Provenance& last_read) {
  const MemoryMeter::Binding metered{meter_};
  if (!traits_.answers_late) return explained(engine_->commit(*this), now(), kOfCommit);
  uncollected_.push_back({last_read_given(), now(), last_read, std::exchange(watched_, {})});
  if (!held_failure_) hold_failure(engine_->commit(*this));
  return {};
}

Status ShardRunner::collect(TransactionOutput& output) {
  const MemoryMeter::Binding metered{meter_};
  Instant committed_at = now();
  if (traits_.answers_late) {
    ASSERT(!uncollected_.empty());
    const Commit& oldest = uncollected_.front();
    committed_at = oldest.at;
    TRY(explained(oldest.watched.empty() ? collect_answers(oldest) : collect_watched(oldest),
                  committed_at));
    uncollected_.pop_front();
  }
  return explained(hand_over(output), committed_at, kOfCommit);
}

Status ShardRunner::collect_answers(const Commit& commit) {
  const engine::ReadId last_read = commit.last_read;
  if (current_id_ < last_read) {
    // A failure that blames no read belongs to this transaction, and not to the one before.
    TRY(turn_to(current_id_ + 1));
  } else {
    current_.message.origin = commit.provenance.origin;
    current_.message.depth = commit.provenance.depth;
  }
  if (held_failure_ && held_failure_->second <= last_read) {
    TRY(turn_to(held_failure_->second));
    return held_failure_->first;
  }
  TRY(engine_->collect(*this));
  TRY(turn_to(last_read));
  return finish_answer();
}

Status ShardRunner::collect_watched(const Commit& commit) {
  const std::uint64_t reads = commit.last_read - current_id_;
  const doc::Document before = TRY(late_state());
  TRY(collect_answers(commit));
  const doc::Document after = TRY(late_state());
  return audience_->tell(StateCaptured{commit.watched, reads, before.root(), after.root()});
}

Result<doc::Document> ShardRunner::late_state() {
  doc::Document value;
  TRY(sql::for_each_row(*TRY(engine_->state()), "state", [&](doc::Value row) {
    value = doc::Document{row.find("value")};
    return Status{};
  }));
  return value;
}

// A late engine does not say when a read is over. It is, once the engine speaks of a later one.
Status ShardRunner::turn_to(engine::ReadId read) {
  if (read == current_id_) return {};
  ASSERT(read > current_id_ && !uncollected_.empty() && read <= uncollected_.front().last_read);
  while (current_id_ < read) {
    TRY(finish_answer());
    begin_answer(std::move(unanswered_.front()));
    unanswered_.pop_front();
  }
  return {};
}

void ShardRunner::turn_to(const Reading& reading) {
  ++current_id_;
  current_.transform = reading.transform;
  current_.message.origin = reading.message.origin;
  current_.message.depth = reading.message.depth;
}

void ShardRunner::begin_answer(Reading&& reading) {
  current_ = std::move(reading);
  ++current_id_;
  if (!audience_->wants<Read>() && !audience_->wants<RowsChanged>()) return;
  is_answering_ = true;
  emitted_ = 0;
  statements_.clear();
  began_ = WallClock::now();
}

Status ShardRunner::finish_answer() {
  if (!std::exchange(is_answering_, false)) return {};
  return audience_->tell(Read{current_, emitted_, statements_, WallClock::now() - began_});
}

void ShardRunner::blame(engine::ReadId read) {
  // The engine's own failure is about to end the run, so an observer's would add nothing.
  static_cast<void>(turn_to(read));
}

Instant ShardRunner::now() const { return batch_ ? batch_->now() : context_.clock.now(); }

Status ShardRunner::emit_by(const engine::Maker& maker, std::optional<engine::ReadId> cause,
                            doc::Value document) {
  return batch_ ? batch_->take(maker, document) : accept(maker, cause, document);
}

Status ShardRunner::accept(const engine::Maker& maker, std::optional<engine::ReadId> cause,
                           doc::Value document) {
  if (cause) TRY(turn_to(*cause));
  const std::uint32_t depth = current_.message.depth + 1;
  const std::uint64_t most_hops = context_.options.limits.depth;
  if (depth > most_hops) {
    return error("depth-limit", {},
                 fmt::format("this document is over the limit of {} hops from an input", most_hops))
        .with_hint("make the loop end, with a WHERE or a partition selector, or raise --max-depth");
  }
  if (cause) {
    ++emitted_;
  } else {
    ++unprompted_;
  }
  // Only observers have any use for the number.
  const std::uint32_t number = batch_ ? 0 : emissions_++;
  TRY(combine(document, {current_.message.origin, depth, number}));
  if (!audience_->wants<Emitted>()) return {};
  const OutputName output{static_cast<std::uint32_t>(id_),
                          combiner_ ? combiner_->last_taker() : number};
  return audience_->tell(Emitted{id_, cause ? &current_ : nullptr, document, maker, output});
}

Status ShardRunner::combine(doc::Value document, const schema::Provenance& provenance) {
  if (!collection_.is_defined()) {
    unkeyed_.push_back({doc::Document{document}, provenance});
    return unkeyed_memory_.charge(sizeof(schema::Combined) + unkeyed_.back().document.footprint());
  }
  TRY(check_size(document, context_.options.limits));
  TRY(doc::add_uuid_placeholder(document, builder_));
  if (!combiner_) {
    combiner_.emplace(*collection_.write_schema, collection_.key, schema::Combiner::Mode::Partial,
                      context_.options.uses_redact_salt ? derivation_.redact_salt : "");
  }
  return combiner_->add(builder_.finish(), provenance);
}

Status ShardRunner::hand_over(TransactionOutput& output) {
  output.unprompted += std::exchange(unprompted_, 0);
  if (!unkeyed_.empty()) {
    std::move(unkeyed_.begin(), unkeyed_.end(), std::back_inserter(output.documents));
    unkeyed_.clear();
    unkeyed_memory_.release_all();
  }
  if (!combiner_ || combiner_->empty()) return {};
  const std::size_t first = output.documents.size();
  TRY(combiner_->drain(output.documents));
  // Documents that each fit may have been reduced into one that does not.
  if (!collection_.write_schema->has_reduce()) return {};
  for (const schema::Combined& combined : std::span{output.documents}.subspan(first)) {
    TRY(check_size(combined.document.root(), context_.options.limits));
  }
  return {};
}

Status ShardRunner::statement_ran(engine::ReadId read, const engine::StatementRun& run) {
  TRY(turn_to(read));
  statements_.push_back(run);
  if (run.rows_changed == 0) return {};
  return audience_->tell(RowsChanged{current_, run.statement, run.rows_changed});
}

Status ShardRunner::rows_captured(engine::ReadId read, const sql::RowChanges& changes) {
  TRY(turn_to(read));
  return audience_->tell(RowsCaptured{current_, changes});
}

Status ShardRunner::tables_grew(engine::ReadId read, std::span<const sql::TableGrowth> tables) {
  TRY(turn_to(read));
  return audience_->tell(TablesGrew{current_, tables});
}

Status ShardRunner::logged(const engine::Log& log) { return audience_->tell(Logged{id_, log}); }

Status ShardRunner::state_updated(doc::Value update) {
  return audience_->tell(StateUpdated{id_, shard_, update});
}

Status ShardRunner::window_closed(Instant start, Instant end, doc::Value group) {
  return audience_->tell(WindowClosed{id_, start, end, group, now()});
}

Status ShardRunner::row_windowed(engine::ReadId read, const engine::WindowedRow& row) {
  TRY(turn_to(read));
  return audience_->tell(RowWindowed{current_, row});
}

Status ShardRunner::dropped_late_row(engine::ReadId read, FunctionRef<Origin()> find_mover) {
  TRY(turn_to(read));
  if (late_rows_++ == 0) {
    first_late_row_ = current_.message.origin;
    first_late_mover_ = find_mover();
  }
  TRY(audience_->tell(RowLate{current_}));
  if (!context_.options.late_rows_fail) return {};
  return error("late-row", {}, "this row came after its window had closed, and was dropped")
      .with_hint(
          "give documents keys in the order of their times, or add an `advance` or `at` step "
          "if the test is about late rows");
}

void ShardRunner::report_windows(Diagnostics& notes, bool clock_stood_still) const {
  if (late_rows_ > 0) {
    Diagnostic late = note("late-rows", first_late_row_.location(),
                           fmt::format("{} dropped {} from windows that had closed",
                                       derivation_.name, count_of(late_rows_, "late row")))
                          .with_hint("wait longer for them with EMIT AFTER WATERMARK WITH DELAY");
    if (!first_late_mover_.file.empty()) {
      late.details.push_back(fmt::format("the row from {} had moved the watermark past {}",
                                         first_late_mover_.describe(),
                                         late_rows_ == 1 ? "it" : "the first of them"));
    }
    notes.add(std::move(late));
  }
  if (clock_window_ && clock_stood_still) notes.add(clock_never_moved(*clock_window_));
  notes.add(warnings_);
}

Result<std::string> ShardRunner::save() {
  ASSERT(unanswered_.empty() && uncollected_.empty());
  const MemoryMeter::Binding metered{meter_};
  return engine_->save();
}

Status ShardRunner::save_to(OpenFile& file) {
  ASSERT(unanswered_.empty() && uncollected_.empty());
  const MemoryMeter::Binding metered{meter_};
  return engine_->save_to(file);
}

Result<sql::Database*> ShardRunner::state() {
  ASSERT(unanswered_.empty() && uncollected_.empty());
  const MemoryMeter::Binding metered{meter_};
  return engine_->state();
}

Status ShardRunner::seed(const sql::Script& script, Instant at) {
  if (!traits_.can_be_seeded) {
    return error("no-state", {}, fmt::format("{} keeps no tables to seed", derivation_.name))
        .with_hint(
            traits_.is_reset_between_tests
                ? "ingest the documents that build its state, or give `preview` --initial-state"
                : "");
  }
  sql::Database* tables = TRY(state());
  ASSERT(tables != nullptr);
  const MemoryMeter::Binding metered{meter_};
  return tables->run_script(script, at);
}

void ShardRunner::explain(Diagnostic& fault, Instant at, std::string_view document) const {
  std::string context = "in " + derivation_.name;
  if (current_id_ > 0) {
    // The transforms of a query were never written down, and have no names to show.
    const plan::Transform& transform = derivation_.transforms[current_.transform];
    if (transform.spec && !fault.where) fault.where = transform.spec->where;
    if (transform.spec) context += ", transform " + transform.name;
  }
  if (shard_count_ > 1) context += fmt::format(", shard {}", shard_);
  fault.details.push_back(fmt::format("{}, at {}", context, format_instant(at)));
  if (const Origin& origin = current_.message.origin; !origin.file.empty()) {
    fault.details.push_back(fmt::format("{} comes from {}", document, origin.describe()));
  }
}

}  // namespace flowsim::sim
