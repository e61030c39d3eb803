#include "engines/stream/window/open_windows.hpp"

#include <bit>
#include <unordered_map>

#include "base/assert.hpp"

#include "data/doc/stamp.hpp"

namespace flowsim::stream {
namespace {

/// Beside its key: the entries in a table and an agenda, and for a group its empty timeline.
constexpr std::size_t kPartitionBytes = 192;
constexpr std::size_t kGroupBytes = 384;
constexpr std::size_t kEntriesBetweenSweeps = 1024;
constexpr int kRecentBits = 12;

/// A quick hash of a packed key. A collision costs only a look in the real table.
std::size_t recent_slot(std::string_view bytes) {
  using Word = std::uint64_t;
  if (bytes.size() < sizeof(Word)) return 0;
  const char* last = bytes.data() + bytes.size() - sizeof(Word);
  Word mixed = doc::packing::load<Word>(last);
  for (const char* at = bytes.data(); at < last; at += sizeof(Word)) {
    mixed = (std::rotl(mixed, 29) ^ doc::packing::load<Word>(at)) * 0x9E3779B97F4A7C15;
  }
  return mixed >> (64 - kRecentBits);
}

std::unique_ptr<Timeline> make_timeline(TimelineContext& context) {
  if (context.spec.is_endless()) return make_endless_timeline(context);
  return context.spec.grid ? make_grid_timeline(context) : make_session_timeline(context);
}

/// Saved state holds the count of arrivals only for a query that has a use for it.
bool counts_arrivals(const WindowSpec& spec) {
  return std::any_of(spec.aggregates.begin(), spec.aggregates.end(),
                     [](const Aggregate& aggregate) { return aggregate.follows_arrival(); });
}

template <typename Mapped>
auto in_key_order(const ValueMap<Mapped>& map) {
  std::vector<const typename ValueMap<Mapped>::value_type*> entries;
  entries.reserve(map.size());
  for (const auto& entry : map) entries.push_back(&entry);
  std::sort(entries.begin(), entries.end(), [](const auto* a, const auto* b) {
    return doc::compare(a->first.root(), b->first.root()) < 0;
  });
  return entries;
}

}  // namespace

Result<Admitted> OpenWindows::add(const WindowRow& row, ResultSink sink) {
  if (groups_.size() + partitions_.size() >= sweep_at_) sweep();
  const doc::Value identity = spec_.time_keys.empty() ? row.group : identity_of(row.group);
  Group* group = row.group ? find_group(identity) : nullptr;
  Partition& partition = group ? *group->partition : *TRY(partition_for(row.partition));

  partition.largest = std::max(partition.largest, row.time);
  if (const Instant moved = row.time - spec_.delay; moved > partition.watermark) {
    partition.watermark = moved;
    partition.moved_by = row.origin;
    if (partition.slot.due <= moved) closing_moves_.add(&partition, moved, row.origin);
  }
  while (partition.slot.due <= partition.watermark) {
    TRY(close_first(partition));
    TRY(send_closed(sink));
  }
  // A row without a group only moves the watermark.
  if (!row.group) return Admitted::All;

  if (!group) group = TRY(new_group(identity, partition));
  // An idle group takes this row's spelling, as a new one would. Results then do not depend on
  // whether it had been swept.
  if (group->slot.due == kNeverDue && group->key.root().packed() != row.group.packed()) {
    group->key = doc::Document{row.group};
  }
  ++context_.arrivals;
  const Admitted admitted = TRY(group->timeline->add(row, watermark_of(partition)));
  if (admitted != Admitted::None) list_as_changed(*group);
  const Timeline& timeline = *group->timeline;
  if (timeline.due() != group->slot.due || timeline.footprint() != group->charged)
    TRY(settle(*group));
  return admitted;
}

Origin OpenWindows::mover_past(const WindowRow& row) const {
  const Partition& partition = partition_of(row);
  const Instant end =
      spec_.grid ? spec_.grid->earliest_window(row.time).end : row.time + Duration{1};
  if (const Origin* closer = closing_moves_.first_to_reach(&partition, end)) return *closer;
  // The window had no rows to close, or it was not a row that closed it.
  const bool is_by_row =
      !is_behind(partition) && partition.watermark == partition.largest - spec_.delay;
  return is_by_row ? partition.moved_by : Origin{};
}

doc::Value OpenWindows::identity_of(doc::Value key) {
  if (!key) return key;
  identity_.clear();
  identity_.begin_array();
  for (std::size_t i = 0; i < key.size(); ++i) {
    const bool is_time = std::count(spec_.time_keys.begin(), spec_.time_keys.end(), i) > 0;
    if (const auto time = is_time ? doc::to_instant(key.item(i)) : std::nullopt) {
      // In an array of its own, it is like no time as it was written.
      identity_.begin_array();
      identity_.integer(unix_micros(*time));
      identity_.end();
    } else {
      identity_.value(key.item(i));
    }
  }
  identity_.end();
  return identity_.view();
}

OpenWindows::Group* OpenWindows::find_group(doc::Value identity) {
  const std::string_view bytes = identity.packed();
  Group*& recent = recent_[recent_slot(bytes)];
  if (recent != nullptr && doc::same_name(recent->key.root().packed(), bytes)) return recent;
  const auto found = groups_.find(identity);
  if (found == groups_.end()) return nullptr;
  recent = &found->second;
  return recent;
}

Result<OpenWindows::Partition*> OpenWindows::partition_for(doc::Value key) {
  if (!key) return &whole_;
  if (const auto found = partitions_.find(key); found != partitions_.end()) return &found->second;
  const doc::Document owned{key};
  TRY(memory_.charge(kPartitionBytes + owned.footprint()));
  return &partitions_[owned];
}

Result<OpenWindows::Group*> OpenWindows::new_group(doc::Value identity, Partition& partition) {
  const doc::Document owned{identity};
  TRY(memory_.charge(kGroupBytes + owned.footprint()));
  Group& group = groups_[owned];
  group.key = owned;
  group.partition = &partition;
  group.timeline = make_timeline(context_);
  ++partition.groups;
  return &group;
}

void OpenWindows::list_as_changed(Group& group) {
  if (context_.tracks_changes && !group.listed_as_changed) {
    group.listed_as_changed = true;
    changed_.push_back(&group);
  }
}

Status OpenWindows::settle(Group& group) {
  Partition& partition = *group.partition;
  partition.agenda.place(group, group.slot, group.timeline->due());
  agenda_.place(partition, partition.slot, partition.agenda.first_due());
  memory_.release(group.charged);
  group.charged = group.timeline->footprint();
  return memory_.charge(group.charged);
}

Status OpenWindows::close_first(Partition& partition) {
  const bool emits_all = spec_.on_close || (spec_.period && !spec_.on_update);
  const Instant due = partition.slot.due;
  ASSERT(due != kNeverDue);
  // A drain or a timeout closes windows that the watermark has not reached. Raise it, so that later
  // rows cannot reopen them. Sessions need no such help: each key remembers its last closed one.
  if (spec_.grid && due > common_watermark_) {
    partition.watermark = std::max(partition.watermark, due);
  }
  while (partition.slot.due == due) {
    Group& group = partition.agenda.first();
    TRY(group.timeline->close_first([&](Bounds bounds, const Totals& totals, bool changed) {
      if (!emits_all && !changed) return Status{};
      return outbox_.add(bounds, group.key, totals, changed, /*is_closed=*/true);
    }));
    TRY(settle(group));
  }
  return {};
}

Status OpenWindows::send_closed(ResultSink sink) {
  const bool waits_for_report = spec_.period && !spec_.on_close;
  return waits_for_report ? Status{} : outbox_.send(sink);
}

Status OpenWindows::advance_all(Instant watermark, ResultSink sink) {
  common_watermark_ = std::max(common_watermark_, watermark);
  while (first_due() <= common_watermark_) {
    const Instant due = first_due();
    while (first_due() == due) TRY(close_first(agenda_.first()));
    TRY(send_closed(sink));
  }
  return {};
}

Status OpenWindows::close_all(ResultSink sink) {
  if (spec_.is_endless()) return report(true, sink);
  while (first_due() != kNeverDue) {
    const Instant due = first_due();
    while (first_due() == due) {
      Partition& partition = agenda_.first();
      partition.watermark = std::max(partition.watermark, partition.largest + Duration{1});
      TRY(close_first(partition));
    }
    TRY(send_closed(sink));
  }
  outbox_.drop_unchanged();
  return report(true, sink);
}

Status OpenWindows::report(bool changed_only, ResultSink sink) {
  const auto gather = [&](Group& group) {
    return group.timeline->report(
        changed_only, [&](Bounds bounds, const Totals& totals, bool changed) {
          return outbox_.add(bounds, group.key, totals, changed, /*is_closed=*/false);
        });
  };
  for (Group* group : changed_) {
    group->listed_as_changed = false;
    if (changed_only) TRY(gather(*group));
  }
  changed_.clear();
  if (changed_only) return outbox_.send(sink);
  for (const auto& partition : agenda_.entries()) {
    for (const auto& group : partition.second->agenda.entries()) TRY(gather(*group.second));
  }
  return outbox_.send(sink);
}

void OpenWindows::sweep() {
  recent_.assign(std::size_t{1} << kRecentBits, nullptr);
  std::erase_if(changed_, [&](const Group* group) { return is_spent(*group); });
  std::erase_if(groups_, [&](const auto& entry) {
    if (!is_spent(entry.second)) return false;
    // No agenda may be left pointing at it.
    ASSERT(entry.second.slot.due == kNeverDue);
    --entry.second.partition->groups;
    memory_.release(kGroupBytes + entry.first.footprint());
    return true;
  });
  std::erase_if(partitions_, [&](const auto& entry) {
    if (entry.second.groups > 0 || !is_behind(entry.second)) return false;
    memory_.release(kPartitionBytes + entry.first.footprint());
    return true;
  });
  // Waiting for the tables to double keeps the cost of sweeping constant for each entry.
  sweep_at_ = 2 * (groups_.size() + partitions_.size()) + kEntriesBetweenSweeps;
}

void OpenWindows::save(SavedWriter& out) const {
  std::unordered_map<const Partition*, std::vector<const Group*>> members;
  for (const auto* entry : in_key_order(groups_)) {
    if (!is_spent(entry->second)) members[entry->second.partition].push_back(&entry->second);
  }
  const auto save_partition = [&](const Partition& partition) {
    out.instant(partition.largest);
    out.instant(partition.watermark);
    out.count(members[&partition].size());
    for (const Group* group : members[&partition]) {
      out.value(group->key.root());
      group->timeline->save(out);
    }
  };
  if (counts_arrivals(spec_)) out.count(context_.arrivals);
  out.instant(common_watermark_);
  save_partition(whole_);
  for (const auto* entry : in_key_order(partitions_)) {
    if (is_behind(entry->second) && !members.contains(&entry->second)) continue;
    out.flag(true);
    out.value(entry->first.root());
    save_partition(entry->second);
  }
  out.flag(false);
  outbox_.save(out);
}

Status OpenWindows::restore(SavedReader& in) {
  if (counts_arrivals(spec_)) context_.arrivals = in.total();
  common_watermark_ = in.instant();
  TRY(restore_partition(in, whole_));
  while (in.flag()) {
    const doc::Value key = in.value();
    in.require(!partitions_.contains(key));
    Partition* partition = TRY(partition_for(key));
    TRY(restore_partition(in, *partition));
  }
  return outbox_.restore(in, spec_.aggregates.size());
}

Status OpenWindows::restore_partition(SavedReader& in, Partition& partition) {
  partition.largest = in.instant();
  partition.watermark = in.instant();
  for (std::size_t left = in.count(); left > 0; --left) {
    const doc::Value key = in.value();
    in.require(key.is_array() && !groups_.contains(key));
    if (in.damaged()) break;
    // The first release kept apart two spellings of one time. Both groups then run to their ends.
    const doc::Value identity = identity_of(key);
    Group& group = *TRY(new_group(groups_.contains(identity) ? key : identity, partition));
    if (identity.packed() != key.packed()) group.key = doc::Document{key};
    group.timeline->restore(in, watermark_of(partition));
    list_as_changed(group);
    TRY(settle(group));
  }
  return {};
}

}  // namespace flowsim::stream
