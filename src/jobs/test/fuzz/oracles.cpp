#include "jobs/test/fuzz/oracles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "data/doc/agreement.hpp"
#include "data/sql/tokenizer.hpp"
#include "jobs/test/fuzz/simplify.hpp"

namespace flowsim::testing {
namespace {

using Kind = Symptom::Kind;

/// Saving keeps every table. What SQL can lose is what belongs to its connection.
bool uses_its_connection(const spec::Derive& derive) {
  const auto mentions_any = [](const MappedText& sql) {
    const std::vector<sql::Token> tokens = sql::tokenize(sql.text());
    return std::any_of(tokens.begin(), tokens.end(), [](const sql::Token& token) {
      const std::string word = token.is_name() ? to_lower(token.unquoted()) : "";
      return word == "last_insert_rowid" || word == "changes" || word == "total_changes" ||
             word == "temp" || word == "temporary" || word == "analyze" ||
             word.starts_with("pragma");
    });
  };
  const auto in_lambda = [&](const spec::Transform& one) {
    return one.lambda && mentions_any(*one.lambda);
  };
  return std::any_of(derive.migrations().begin(), derive.migrations().end(), mentions_any) ||
         std::any_of(derive.transforms.begin(), derive.transforms.end(), in_lambda);
}

bool can_delete(const schema::Schema& schema, const schema::Subschema& at,
                std::set<const schema::Subschema*>& seen) {
  if (!seen.insert(&at).second) return false;
  const auto branches = branches_of(schema, at);
  return (at.reduce && at.reduce->deletes) ||
         std::any_of(branches.begin(), branches.end(),
                     [&](const auto* branch) { return can_delete(schema, *branch, seen); });
}

bool is_any_running(const plan::DerivationSet& some, const plan::DerivationSet& running) {
  for (std::size_t id = 0; id < some.size(); ++id) {
    if (some[id] && running[id]) return true;
  }
  return false;
}

bool is_same_key(const doc::Key& a, const doc::Key& b) {
  return std::equal(
      a.begin(), a.end(), b.begin(), b.end(),
      [](const doc::Extractor& x, const doc::Extractor& y) { return x.pointer == y.pointer; });
}

std::vector<doc::Document> documents_of(const Contents& contents) {
  std::vector<doc::Document> documents;
  documents.reserve(contents.live.size());
  for (const Stamped& one : contents.live) documents.push_back(one.document);
  return documents;
}

/// A failure to reduce is located in the history, which is in no file.
Location place_of_failure(const plan::Derivation& derivation, const Diagnostic& cause) {
  const bool is_in_a_file = cause.where && !cause.where.file->text().empty();
  return is_in_a_file ? cause.where : derivation.spec->kind.where;
}

Symptom task_fails(const plan::Plan& plan, const Played& played) {
  const auto& [id, cause] = *played.failure;
  const plan::Derivation& derivation = plan.derivations[id];
  Diagnostic found = error("task-fails", place_of_failure(derivation, cause),
                           fmt::format("valid input stops {}: {}", derivation.name, cause.message));
  found.details = cause.details;
  const std::string or_assume =
      "if production never sends such input, say so under `assume` in the side file";
  found.hint =
      cause.hint.empty() ? "handle this input; " + or_assume : cause.hint + "; " + or_assume;
  return {Kind::TaskFails, id, std::move(found),        derivation.collection, played.drain,
          nullptr,         {}, is_slow_to_repeat(cause)};
}

void add_leftovers(const plan::Plan& plan, const Played& played, std::uint32_t shards,
                   std::vector<Symptom>& symptoms) {
  for (const auto& [table, rows] : played.leftovers) {
    const plan::Derivation& derivation = plan.derivations[table->derivation];
    Diagnostic found =
        error("state-never-expires", table->where,
              fmt::format("after every delayed read has run, the table {} of {} still holds {}{}",
                          table->name, derivation.name,
                          count_of(static_cast<std::uint64_t>(rows), "row"),
                          shards > 1 ? fmt::format(" on one of {} shards", shards) : ""))
            .with_hint(
                shards > 1
                    ? "give the transform that deletes the same shuffle key as the one that inserts"
                    : "make this delete each row that the document added, or the state grows for "
                      "ever");
    symptoms.push_back({Kind::StateNeverExpires, table->derivation, std::move(found),
                        derivation.collection, played.drain, table});
  }
}

}  // namespace

std::string Symptom::identity() const {
  return fmt::format(
      "{} {}", diagnostic.code,
      has_own_line() ? diagnostic.where.file_and_line() : std::to_string(derivation));
}

Oracles::Oracles(const Stage& stage, plan::DerivationSet running)
    : stage_{stage},
      plan_{stage.plan},
      running_{std::move(running)},
      keeps_state_(running_.size()),
      may_forget_(running_.size()),
      deletes_(running_.size()) {
  for (const plan::DerivationId id : plan_.upstream_first()) {
    if (!running_[id]) continue;
    upstream_first_.push_back(id);
    const plan::Derivation& derivation = plan_.derivations[id];
    const engine::Traits traits = derivation.program->traits();
    keeps_state_[id] = traits.keeps_state && !traits.runs_on_one_shard;
    may_forget_[id] = derivation.module != nullptr ||
                      (derivation.sqlite != nullptr && uses_its_connection(*derivation.spec));
    const schema::Schema& schema = *plan_.collections[derivation.collection].read_schema;
    std::set<const schema::Subschema*> seen;
    deletes_[id] = can_delete(schema, schema.root(), seen);
  }
}

std::vector<Symptom> Oracles::examine(const History& history, std::uint32_t shards,
                                      std::optional<Kind> only, sim::Observer* observer) const {
  std::vector<Symptom> symptoms;
  Way way{.running = running_, .observer = observer};
  const Played plain = play_plainly(history, way, symptoms);
  way.observer = nullptr;
  if (plain.failure || only == Kind::TaskFails) return symptoms;
  add_leftovers(plan_, plain, 1, symptoms);
  check_deletions(way, plain, symptoms);
  const bool wants_shards =
      !only || only == Kind::DependsOnShards || only == Kind::StateNeverExpires;
  if (wants_shards && is_any_running(keeps_state_, way.running))
    check_shards(history, way, plain, shards, symptoms);
  const bool wants_restarts = !only || only == Kind::DependsOnRestart;
  if (wants_restarts && is_any_running(may_forget_, way.running))
    check_restarts(history, way, plain, symptoms);
  return symptoms;
}

/// A derivation that fails would hide what is wrong with the others, so they are run again without
/// it and what reads it. `way` is left with those that survive.
Played Oracles::play_plainly(const History& history, Way& way,
                             std::vector<Symptom>& symptoms) const {
  while (true) {
    Played played = play(stage_, history, way);
    if (!played.failure) return played;
    symptoms.push_back(task_fails(plan_, played));
    const plan::DerivationId failed = played.failure->derivation;
    const bool was_running = way.running[failed];
    for (const plan::DerivationId id : upstream_first_) {
      if (plan_.upstream_of(plan_.derivations[id].collection)[failed]) way.running[id] = false;
    }
    if (!was_running || symptoms.back().is_slow || !is_any_running(running_, way.running))
      return played;
  }
}

void Oracles::check_shards(const History& history, const Way& plain_way, const Played& plain,
                           std::uint32_t shards, std::vector<Symptom>& symptoms) const {
  Way way = plain_way;
  way.commits_each_read = true;
  Way sharded_way = way;
  sharded_way.shards = shards;
  const Played sharded = play(stage_, history, sharded_way);
  const bool has_new_leftovers = sharded.leftovers.size() > plain.leftovers.size();
  if (!has_new_leftovers && !compare(Kind::DependsOnShards, sharded_way, plain, sharded)) return;

  // The smaller transactions may be the whole reason, so one shard has to be tried with them too.
  const Played unsharded = play(stage_, history, way);
  if (unsharded.failure) return;
  if (sharded.leftovers.size() > unsharded.leftovers.size())
    add_leftovers(plan_, sharded, shards, symptoms);
  blame(Kind::DependsOnShards, history, sharded_way, unsharded, sharded, symptoms);
}

void Oracles::check_restarts(const History& history, const Way& plain_way, const Played& plain,
                             std::vector<Symptom>& symptoms) const {
  Way way = plain_way;
  way.restarts = true;
  blame(Kind::DependsOnRestart, history, way, plain, play(stage_, history, way), symptoms);
}

/// A difference is echoed by everything downstream. So each suspect is varied alone, and only those
/// that then make a difference are reported.
void Oracles::blame(Kind kind, const History& history, Way way, const Played& plain,
                    const Played& varied, std::vector<Symptom>& symptoms) const {
  auto together = compare(kind, way, plain, varied);
  if (!together) return;
  const plan::DerivationSet& may_matter =
      kind == Kind::DependsOnShards ? keeps_state_ : may_forget_;
  std::vector<plan::DerivationId> suspects = upstream_first_;
  std::erase_if(suspects,
                [&](plan::DerivationId id) { return !way.running[id] || !may_matter[id]; });
  const std::size_t before = symptoms.size();
  for (const plan::DerivationId suspect : suspects) {
    way.only = suspect;
    auto alone = suspects.size() == 1 ? compare(kind, way, plain, varied)
                                      : compare(kind, way, plain, play(stage_, history, way));
    if (alone) symptoms.push_back(std::move(*alone));
  }
  if (symptoms.size() == before) symptoms.push_back(std::move(*together));
}

std::optional<Symptom> Oracles::compare(Kind kind, const Way& way, const Played& plain,
                                        const Played& varied) const {
  const bool by_shards = kind == Kind::DependsOnShards;
  const std::string when = by_shards ? fmt::format("on {} shards", way.shards) : "after restarts";
  const auto symptom = [&](plan::DerivationId shown_in, Location where, std::string message,
                           std::vector<std::string> details) {
    const plan::DerivationId id = way.only.value_or(shown_in);
    if (!where) where = plan_.derivations[id].spec->kind.where;
    Diagnostic found = by_shards
                           ? error("depends-on-shards", std::move(where), std::move(message))
                           : error("depends-on-restart", std::move(where), std::move(message));
    found.details = std::move(details);
    found.hint =
        by_shards
            ? "shuffle each transform on the key that its state is kept by, so that documents "
              "which must meet go to one shard"
            : "keep all that it must remember in a table, or in the state that the module returns";
    return Symptom{kind, id, std::move(found), plan_.derivations[shown_in].collection, plain.drain};
  };
  if (varied.failure) {
    const auto& [id, cause] = *varied.failure;
    Symptom failed = symptom(
        id, place_of_failure(plan_.derivations[id], cause),
        fmt::format("{} fails only {}: {}", plan_.derivations[id].name, when, cause.message),
        cause.details);
    failed.is_slow = is_slow_to_repeat(cause);
    return failed;
  }
  for (const plan::DerivationId id : upstream_first_) {
    if (!way.running[id]) continue;
    const plan::CollectionId derived = plan_.derivations[id].collection;
    const doc::Key& key = plan_.collections[derived].key;
    const auto difference = doc::first_difference(documents_of(plain.contents.at(derived)),
                                                  documents_of(varied.contents.at(derived)), key);
    if (!difference) continue;
    return symptom(id, {},
                   fmt::format("{} holds something else under the key {} {}",
                               plan_.derivations[id].name, difference->key(key), when),
                   {fmt::format("{}: {}", by_shards ? "on one shard" : "with no restart",
                                describe_side(difference->first)),
                    fmt::format("{}: {}", when, describe_side(difference->second))});
  }
  return std::nullopt;
}

void Oracles::check_deletions(const Way& way, const Played& played,
                              std::vector<Symptom>& symptoms) const {
  for (const plan::DerivationId id : upstream_first_) {
    if (!way.running[id] || !deletes_[id] || !played.is_drained) continue;
    const plan::Derivation& derivation = plan_.derivations[id];
    const doc::Key& key = plan_.collections[derivation.collection].key;
    // With several sources of that key, it may rightly live on while any of them has it.
    std::set<std::string> alive;
    std::map<std::string, const plan::Transform*> deleted;
    for (const plan::Transform& transform : derivation.transforms) {
      const auto contents = played.contents.find(transform.source);
      if (transform.source == derivation.collection || contents == played.contents.end() ||
          !is_same_key(plan_.collections[transform.source].key, key)) {
        continue;
      }
      for (const Stamped& one : contents->second.deleted)
        deleted.emplace(doc::key_to_json(key, one.document.root()), &transform);
      for (const Stamped& one : contents->second.live) {
        // A change log need not reduce its own deletions away.
        std::string name = doc::key_to_json(key, one.document.root());
        if (is_deletion(one.document.root())) {
          deleted.emplace(std::move(name), &transform);
        } else {
          alive.insert(std::move(name));
        }
      }
    }
    for (const Stamped& held : played.contents.at(derivation.collection).live) {
      const std::string name = doc::key_to_json(key, held.document.root());
      const auto lost = deleted.find(name);
      if (lost == deleted.end() || alive.contains(name)) continue;
      Diagnostic found =
          error("delete-lost", derivation.spec->kind.where,
                fmt::format("{} still holds the key {}, which was deleted from {}", derivation.name,
                            name, plan_.collections[lost->second->source].name))
              .with_detail("it holds " + describe_side(held.document))
              .with_hint(
                  "a deletion may hold nothing but its key: let it through any filter, and publish "
                  "what makes the reduction delete");
      symptoms.push_back({Kind::DeleteLost, id, std::move(found), derivation.collection,
                          played.drain, nullptr, held.document});
      break;
    }
  }
}

}  // namespace flowsim::testing
