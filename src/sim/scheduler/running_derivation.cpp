#include "sim/scheduler/running_derivation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "catalog/collection/shard_hash.hpp"
#include "data/doc/stamp.hpp"

namespace flowsim::sim {

Task::Task(const plan::Plan& plan, plan::DerivationId id, const Options& options,
           const Clock& clock, FieldWatch& fields)
    : id_{id},
      derivation_{plan.derivations[id]},
      collection_{plan.collections[derivation_.collection]},
      options_{options},
      clock_{clock},
      shards_(derivation_.program->has_timers() ? 1 : options.shards) {
  for (Observer* observer : options.observers) {
    if (observer->watches_reads()) read_observers_.push_back(observer);
  }
  for (std::size_t transform = 0; transform < derivation_.transforms.size(); ++transform) {
    field_readers_.emplace_back(fields, derivation_.program->undeclared_fields(transform));
  }
}

Status Task::read(std::size_t transform, const engine::Message& message) {
  transform_ = &derivation_.transforms[transform];
  cause_ = {message.origin, message.depth + 1};
  ++reads_;
  field_readers_[transform].see(message.document.root());
  engine::Engine& engine = *TRY(enter(route(*transform_, message.document.root())));
  if (read_observers_.empty()) return explained(engine.read(transform, message, *this));
  return read_observed(engine, {id_, transform, shard_, message, now()});
}

Status Task::read_observed(engine::Engine& engine, const Read& read) {
  const std::uint64_t emitted_before = std::exchange(emitted_, 0);
  statements_.clear();
  for (Observer* observer : read_observers_) observer->before_read(read);
  TRY(explained(engine.read(read.transform, read.message, *this)));
  for (Observer* observer : read_observers_) observer->after_read(read, {emitted_, statements_});
  emitted_ = emitted_before;
  return {};
}

std::uint32_t Task::route(const plan::Transform& transform, doc::Value document) {
  if (shards_.size() == 1) return 0;
  if (!transform.shuffle_key) return static_cast<std::uint32_t>(dealt_++ % shards_.size());
  packed_key_.clear();
  for (const doc::Extractor& part : *transform.shuffle_key) {
    collection::pack_key_part(part.extract(document), packed_key_);
  }
  return collection::shard_owning(collection::hash_packed_key(packed_key_), shard_count());
}

std::uint32_t Task::shard_owning(doc::Value key) const {
  std::string packed;
  for (const doc::Value part : key.items()) collection::pack_key_part(part, packed);
  return collection::shard_owning(collection::hash_packed_key(packed), shard_count());
}

Result<engine::Engine*> Task::enter(std::uint32_t shard) {
  if (options_.shards_share_random) TRY(hand_random_to(shard));
  shard_ = shard;
  if (!std::exchange(shards_[shard].in_transaction, true)) in_transaction_.push_back(shard);
  return engine(shard);
}

Status Task::hand_random_to(std::uint32_t shard) {
  sql::Database* from = TRY(engine(std::exchange(random_holder_, shard)))->state();
  sql::Database* to = TRY(engine(shard))->state();
  if (from && to) to->random() = from->random();
  return {};
}

Status Task::emit(doc::Value document) {
  if (cause_.depth > options_.limits.depth) {
    return error("depth-limit", {},
                 fmt::format("this document is over the limit of {} hops from an input",
                             options_.limits.depth))
        .with_hint("make the loop end, with a WHERE or a partition selector, or raise --max-depth");
  }
  ++emitted_;
  if (!collection_.is_defined()) {
    unkeyed_.push_back({doc::Document{document}, cause_});
    return unkeyed_memory_.charge(sizeof(schema::Combined) + unkeyed_.back().document.footprint());
  }
  TRY(doc::add_uuid_placeholder(document, builder_));
  std::optional<schema::Combiner>& combiner = shards_[shard_].combiner;
  if (!combiner) {
    combiner.emplace(*collection_.write_schema, collection_.key, schema::Combiner::Mode::Partial,
                     options_.uses_redact_salt ? derivation_.redact_salt : "");
  }
  return combiner->add(builder_.finish(), cause_);
}

Status Task::commit(std::vector<schema::Combined>& output) {
  if (in_transaction_.size() > 1) order_publication();
  for (const std::uint32_t shard : in_transaction_)
    TRY(explained(commit_shard(shard, output), "its last document"));
  in_transaction_.clear();
  if (const std::uint64_t unheard = std::exchange(emitted_, 0); unheard > 0) {
    for (Observer* observer : read_observers_) observer->after_windows(id_, now(), unheard);
  }
  find_next_timer();
  return {};
}

Status Task::commit_shard(std::uint32_t shard, std::vector<schema::Combined>& output) {
  shard_ = shard;
  Shard& committing = shards_[shard];
  committing.in_transaction = false;
  TRY(committing.engine->commit(*this));
  if (!unkeyed_.empty()) {
    std::move(unkeyed_.begin(), unkeyed_.end(), std::back_inserter(output));
    unkeyed_.clear();
    unkeyed_memory_.release_all();
  }
  if (!committing.combiner || committing.combiner->empty()) return {};
  return committing.combiner->drain(output);
}

void Task::order_publication() {
  std::sort(in_transaction_.begin(), in_transaction_.end());
  if (!options_.choices) return;
  for (auto next = in_transaction_.begin(); next + 1 != in_transaction_.end(); ++next) {
    const auto waiting = static_cast<std::size_t>(in_transaction_.end() - next);
    const Choice choice{Choice::Kind::PublishOrder, id_, reads_ * shards_.size() + *next, waiting};
    const auto at = [&](std::size_t option) { return next + static_cast<std::ptrdiff_t>(option); };
    const auto chosen = at(options_.choices->choose(choice, [&](std::size_t option) {
      return fmt::format("shard {} of {} publishes before shard {}", *at(option), derivation_.name,
                         *next);
    }));
    std::rotate(next, chosen, chosen + 1);
  }
}

void Task::find_next_timer() {
  next_timer_ = shards_[0].engine ? shards_[0].engine->next_timer() : std::nullopt;
}

Status Task::fire_timers() { return explained(TRY(enter(0))->fire_timer(*this)); }

bool Task::holds_results() const { return shards_[0].engine && shards_[0].engine->holds_results(); }

Status Task::dropped_late_row() {
  if (late_rows_++ == 0) first_late_row_ = cause_.origin;
  if (!options_.late_rows_fail) return {};
  return error("late-row", {}, "this row came after its window had closed, and was dropped")
      .with_hint(
          "give documents keys in the order of their times, or add an `advance` or `at` step "
          "if the test is about late rows");
}

void Task::report_windows(Diagnostics& notes, bool clock_stood_still) const {
  if (late_rows_ > 0) {
    notes.add(note("late-rows", first_late_row_.location(),
                   fmt::format("{} dropped {} from windows that had closed", derivation_.name,
                               count_of(late_rows_, "late row")))
                  .with_hint("wait longer for them with EMIT AFTER WATERMARK WITH DELAY"));
  }
  if (clock_window_ && clock_stood_still) notes.add(clock_never_moved(*clock_window_));
}

Status Task::drain() { return explained(TRY(enter(0))->drain(*this)); }

Result<engine::Engine*> Task::engine(std::uint32_t shard) {
  if (shards_[shard].engine) return shards_[shard].engine.get();
  TRY(resume(shard, {}));
  engine::Engine& opened = *shards_[shard].engine;
  if (const auto seed = options_.seed_state.find(id_); seed != options_.seed_state.end()) {
    if (!opened.state())
      return error("no-state", {}, fmt::format("{} keeps no tables to seed", derivation_.name));
    TRY(opened.state()->run_script(seed->second, clock_.state().start));
  }
  return &opened;
}

Status Task::resume(std::uint32_t shard, std::string_view saved) {
  const auto random = Random::named(
      options_.seed,
      fmt::format("{} {}", derivation_.name, options_.shards_share_random ? 0 : shard));
  shards_[shard].engine.reset();
  shards_[shard].engine =
      TRY(derivation_.program->open({clock_.state().start, now(), random, options_.limits, saved}));
  find_next_timer();
  return {};
}

Status Task::restart() {
  for (std::uint32_t shard = 0; shard < shard_count(); ++shard) {
    if (shards_[shard].engine) TRY(resume(shard, TRY(shards_[shard].engine->save())));
  }
  return {};
}

Status Task::explained(Status status, std::string_view document) const {
  if (status) return status;
  Diagnostic& fault = status.error();
  if (!fault.where && transform_ && transform_->spec) fault.where = transform_->spec->where;
  std::string context = "in " + derivation_.name;
  if (transform_ && transform_->spec) context += ", transform " + transform_->name;
  if (shards_.size() > 1) context += fmt::format(", shard {}", shard_);
  fault.details.push_back(fmt::format("{}, at {}", context, format_instant(now())));
  if (!cause_.origin.file.empty()) {
    fault.details.push_back(fmt::format("{} comes from {}", document, cause_.origin.describe()));
  }
  return status;
}

}  // namespace flowsim::sim
