#include "jobs/test/fuzz/history.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "catalog/collection/change_data.hpp"
#include "data/doc/order.hpp"
#include "jobs/test/fuzz/values.hpp"

namespace flowsim::testing {
namespace {

constexpr std::size_t kMostMoves = 20;
/// Some bugs need a key's state to grow large, so one history in so many is long, on one shuffle
/// key.
constexpr std::uint64_t kLongEvery = 50;
constexpr std::size_t kLongMoves = 200;
constexpr std::uint64_t kAttemptsAtNewKey = 12;
constexpr int kAttemptsAtAnyDocument = 20;

std::vector<schema::Schema> all_schemas_of(const Source& source) {
  std::vector<schema::Schema> schemas = source.schemas;
  schemas.insert(schemas.end(), source.unless_deleting.begin(), source.unless_deleting.end());
  return schemas;
}

doc::Document with_operation(const doc::Document& document, std::string_view operation) {
  return with_value(document.root(), operation_place(), string_value(operation).root());
}

bool has_operation(doc::Value document, std::string_view operation) {
  const doc::Value found = operation_place().find(document);
  return found.is_string() && found.as_string() == operation;
}

bool same_at(const doc::Pointer& place, const doc::Document& a, const doc::Document& b) {
  return doc::equal(place.find(a.root()), place.find(b.root()));
}

/// `latest` as a deletion that holds only what the schemas require. Absent if they allow none.
doc::Document deletion_of(const Source& source, const doc::Document& latest, Generator& generator) {
  const doc::Document whole = with_operation(latest, "d");
  const auto is_still_it = [&](const doc::Document& less) {
    const auto keeps = [&](const doc::Extractor& part) {
      return same_at(part.pointer, less, whole);
    };
    return is_deletion(less.root()) && std::all_of(source.key.begin(), source.key.end(), keeps);
  };
  doc::Document least = stripped(whole, [&](const doc::Document& less) {
    return is_still_it(less) && generator.is_valid(less.root());
  });
  if (generator.is_valid(least.root())) return least;
  // The schema may forbid a deletion several fields, and then no one removal is valid.
  const doc::Document bare = stripped(whole, is_still_it);
  return generator.is_valid(bare.root()) ? bare : doc::Document{};
}

}  // namespace

const doc::Pointer& operation_place() {
  static const doc::Pointer kPlace = doc::Pointer{}.child("_meta").child("op");
  return kPlace;
}

bool is_deletion(doc::Value document) {
  return collection::change_of(document) == collection::Change::Delete;
}

Status check_can_be_met(const Source& source, const std::string& name) {
  Generator generator{all_schemas_of(source), source.hints};
  Wishes wishes{kHistoryStart};
  if (source.is_change_log) wishes.fixed[operation_place().text()] = string_value("c");
  Random random;
  for (int attempt = 0; attempt < kAttemptsAtAnyDocument; ++attempt) {
    if (TRY(generator.invent(wishes, random))) return {};
  }
  const auto& [place, where] = generator.hardest();
  return error("cannot-generate", where,
               fmt::format("no valid document of {} could be made{}", name,
                           place.empty() ? "" : ", for want of a value for " + place))
      .with_hint(
          "check that its schemas and what is assumed of it can all be met, or give it `examples`");
}

HistoryMaker::HistoryMaker(const std::vector<Source>& sources, std::uint64_t seed,
                           std::uint64_t number)
    : random_{Random::named(seed, fmt::format("history {}", number))},
      is_long_{number % kLongEvery == kLongEvery - 1},
      pool_{is_long_ ? 1 : 2 + random_.below(3)} {
  writers_.reserve(sources.size());
  for (const Source& source : sources) {
    writers_.push_back(
        {&source, {all_schemas_of(source), source.hints}, {source.schemas, source.hints}});
  }
}

HistoryMaker::Writer& HistoryMaker::writer_of(plan::CollectionId collection) {
  const auto found = std::find_if(writers_.begin(), writers_.end(), [&](const Writer& writer) {
    return writer.source->id == collection;
  });
  ASSERT(found != writers_.end());
  return *found;
}

void HistoryMaker::reserve_key(plan::CollectionId collection, doc::Value document) {
  for (Writer& writer : writers_) {
    if (writer.source->id == collection)
      writer.used_keys.insert(doc::key_to_json(writer.source->key, document));
  }
}

Status HistoryMaker::extend(const std::vector<plan::CollectionId>& collections, std::size_t part,
                            History& history) {
  ASSERT(!collections.empty());
  const std::size_t count = is_long_ ? kLongMoves : 1 + random_.below(kMostMoves);
  for (std::size_t made = 0; made < count; ++made) {
    if (made > 0 && one_in(is_long_ ? 25 : 4, random_)) {
      const Duration advance = pick_advance();
      now_ += advance;
      history.push_back({.advance = advance, .part = part});
      continue;
    }
    Writer& writer = writer_of(any_of_list(collections, random_));
    doc::Document document = TRY(next_document(writer));
    // Its keys may have run out.
    if (!document) continue;
    for (const Duration delay : writer.source->delays) due_.push_back(now_ + delay);
    history.push_back({writer.source->id, std::move(document), {}, part});
  }
  return {};
}

Duration HistoryMaker::pick_advance() {
  static constexpr std::array kLittleSeconds{1, 1, 2, 5, 30, 59, 60, 300, 3600};
  std::erase_if(due_, [&](Instant due) { return due <= now_; });
  if (due_.empty() || is_long_ || one_in(2, random_))
    return std::chrono::seconds{any_of_list(kLittleSeconds, random_)};
  const auto aside = std::chrono::seconds{static_cast<std::int64_t>(random_.below(3)) - 1};
  return std::max<Duration>(any_of_list(due_, random_) - now_ + aside, std::chrono::seconds{1});
}

Wishes HistoryMaker::wishes_for(const Source& source, std::uint64_t key_pool) const {
  Wishes wishes{now_};
  for (const doc::Extractor& part : source.key) wishes.pooled[part.pointer.text()] = key_pool;
  for (const doc::Pointer& place : source.shuffled) {
    // In a long history, the rest of the key has to vary while the shuffle key stays.
    const bool is_whole_key = source.key.size() == 1 && source.key.front().pointer == place;
    if (!is_whole_key && (is_long_ || !wishes.pooled.contains(place.text())))
      wishes.pooled[place.text()] = pool_;
  }
  return wishes;
}

Result<doc::Document> HistoryMaker::next_document(Writer& writer) {
  const Source& source = *writer.source;
  const auto is_shuffled = [&](const doc::Extractor& part) {
    return std::find(source.shuffled.begin(), source.shuffled.end(), part.pointer) !=
           source.shuffled.end();
  };
  // Where the key is the shuffle key, a long history on one shuffle key can only be updates.
  const bool must_repeat = is_long_ && !source.key.empty() &&
                           std::all_of(source.key.begin(), source.key.end(), is_shuffled);
  const bool may_repeat = !source.has_unique_keys && !writer.live.empty();
  if (!may_repeat || (!must_repeat && !one_in(is_long_ ? 10 : 3, random_))) {
    doc::Document created = TRY(create(writer));
    if (created || !may_repeat) return created;
  }

  const auto latest =
      writer.live.begin() + static_cast<std::ptrdiff_t>(random_.below(writer.live.size()));
  if (source.is_change_log && !must_repeat && one_in(2, random_)) {
    if (doc::Document deletion = deletion_of(source, *latest, writer.of_deletions)) {
      writer.live.erase(latest);
      return deletion;
    }
  }
  return update(writer, *latest);
}

Result<doc::Document> HistoryMaker::create(Writer& writer) {
  const Source& source = *writer.source;
  for (std::uint64_t attempt = 0; attempt < kAttemptsAtNewKey; ++attempt) {
    // Keys come from the shared pool while that lasts, since that is where other documents point.
    const std::uint64_t key_pool =
        attempt < 3 ? pool_ : pool_ + attempt + 2 * writer.used_keys.size();
    Wishes wishes = wishes_for(source, key_pool);
    if (source.is_change_log) wishes.fixed[operation_place().text()] = string_value("c");
    doc::Document document = TRY(writer.of_any.invent(wishes, random_));
    if (!document) continue;
    if (source.key.empty()) return document;
    if (!writer.used_keys.insert(doc::key_to_json(source.key, document.root())).second) continue;
    return writer.live.emplace_back(document);
  }
  return doc::Document{};
}

Result<doc::Document> HistoryMaker::update(Writer& writer, doc::Document& latest) {
  const Source& source = *writer.source;
  doc::Document again = source.is_change_log ? with_operation(latest, "u") : latest;
  // A schema may know no `u`, and then a key is created anew.
  if (!writer.of_any.is_valid(again.root())) again = latest;
  if (one_in(3, random_) || source.key.empty()) return latest = again;

  Wishes wishes{now_};
  const auto keep = [&](const doc::Pointer& place) {
    wishes.fixed[place.text()] = doc::Document{place.find(again.root())};
  };
  for (const doc::Extractor& part : source.key) keep(part.pointer);
  for (const doc::Pointer& place : source.shuffled) keep(place);
  if (source.is_change_log) keep(operation_place());
  const doc::Document changed = TRY(writer.of_any.invent(wishes, random_));
  return latest = changed ? changed : again;
}

bool HistoryMaker::mend(History& history) {
  std::map<std::pair<plan::CollectionId, std::string>, doc::Document> latest;
  for (Move& move : history) {
    if (!move.document) continue;
    Writer& writer = writer_of(move.collection);
    const Source& source = *writer.source;
    const bool deletes = source.is_change_log && is_deletion(move.document.root());
    doc::Document& before =
        latest[{move.collection, doc::key_to_json(source.key, move.document.root())}];
    if (source.is_change_log) {
      const bool is_update = has_operation(move.document.root(), "u");
      const bool is_creation = has_operation(move.document.root(), "c");
      if (!deletes && !is_update && !is_creation) return false;
      if (before ? is_deletion(before.root()) : deletes) return false;
      if (!before && is_update) move.document = with_operation(move.document, "c");
      // Simplifying may have made two keys into one.
      if (before && is_creation &&
          writer.of_any.is_valid(with_operation(move.document, "u").root()))
        return false;
    }
    if (!(deletes ? writer.of_deletions : writer.of_any).is_valid(move.document.root()))
      return false;
    if (before && !source.key.empty()) {
      const auto is_kept = [&](const doc::Pointer& place) {
        return same_at(place, before, move.document) ||
               (deletes && !place.find(move.document.root()));
      };
      if (source.has_unique_keys ||
          !std::all_of(source.shuffled.begin(), source.shuffled.end(), is_kept))
        return false;
    }
    before = move.document;
  }
  return true;
}

}  // namespace flowsim::testing
