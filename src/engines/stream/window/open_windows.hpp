#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "base/limits.hpp"
#include "engines/stream/window/outbox.hpp"
#include "engines/stream/window/timeline.hpp"
#include "engines/stream/window/watermark_moves.hpp"

namespace flowsim::stream {

/// Every group's open windows, and the watermarks that close them. It knows no timers.
///
/// Each group belongs to a partition, which has a watermark of its own. Two levels of agenda say
/// what closes next: a partition orders its groups by when their first windows are due, and
/// `agenda_` orders the partitions by their first groups. So a row looks only at its own partition,
/// and moving the clock looks only at what is due.
class OpenWindows {
 public:
  explicit OpenWindows(const WindowSpec& spec) : spec_{spec}, context_{spec} {}

  /// Moves the row's watermark, closes what that passes, and then adds the row.
  Result<Admitted> add(const WindowRow& row, ResultSink sink);
  /// Brings every watermark, those of partitions to come too, up to `watermark`.
  Status advance_all(Instant watermark, ResultSink sink);
  /// Closes every window, and emits what has changed of those that were waiting for a report.
  /// Endless windows count as those, and stay open.
  Status close_all(ResultSink sink);
  /// Emits open windows, along with closed ones that were waiting for a report.
  Status report(bool changed_only, ResultSink sink);

  /// The watermark at which a window next closes, or kNeverDue.
  Instant first_due() const { return agenda_.first_due(); }
  /// Whether a full report would emit anything.
  bool holds_windows() const { return first_due() != kNeverDue || !outbox_.empty(); }
  /// Whether `close_all` has anything to do.
  bool holds_results() const { return spec_.is_endless() ? !changed_.empty() : holds_windows(); }

  /// These two are for a row that `add` has just found late. See `Windower`.
  Instant watermark_for(const WindowRow& row) const { return watermark_of(partition_of(row)); }
  Origin mover_past(const WindowRow& row) const;

  /// In key order, and without what is spent.
  void save(SavedWriter& out) const;
  /// Into one that is still empty. Fails only for lack of memory.
  Status restore(SavedReader& in);

 private:
  struct Group;

  struct Partition {
    /// The largest time of any row so far.
    Instant largest = SavedReader::kLongAgo;
    Instant watermark = SavedReader::kLongAgo;
    /// The last row that moved it.
    Origin moved_by;
    std::size_t groups = 0;
    Agenda<Group> agenda;
    Agenda<Partition>::Slot slot;
  };

  struct Group {
    /// The key as results show it. Equal keys may be spelt differently, as 1 and 1.0 are; this is
    /// the spelling of the row that arrived when the group had no open window.
    doc::Document key;
    Partition* partition = nullptr;
    std::unique_ptr<Timeline> timeline;
    Agenda<Group>::Slot slot;
    /// The timeline's footprint as it was last charged to `memory_`.
    std::size_t charged = 0;
    bool listed_as_changed = false;
  };

  Instant watermark_of(const Partition& partition) const {
    return std::max(partition.watermark, common_watermark_);
  }
  bool is_spent(const Group& group) const {
    return group.timeline->is_spent(watermark_of(*group.partition));
  }
  /// Whether the partition's own watermark adds nothing to the common one, and can be forgotten.
  bool is_behind(const Partition& partition) const {
    return partition.watermark <= common_watermark_;
  }

  const Partition& partition_of(const WindowRow& row) const {
    return row.partition ? partitions_.find(row.partition)->second : whole_;
  }
  /// What the group of `key` is filed under. Valid until the next call.
  doc::Value identity_of(doc::Value key);
  Group* find_group(doc::Value identity);
  Result<Partition*> partition_for(doc::Value key);
  Result<Group*> new_group(doc::Value identity, Partition& partition);
  void list_as_changed(Group& group);
  /// Brings both agendas and the memory account up to date after the group's timeline has changed.
  Status settle(Group& group);
  /// Closes every window of the partition that is due at its earliest due time.
  Status close_first(Partition& partition);
  Status send_closed(ResultSink sink);
  /// Forgets the groups and partitions that would behave the same if they were made anew.
  void sweep();
  Status restore_partition(SavedReader& in, Partition& partition);

  const WindowSpec& spec_;
  TimelineContext context_;
  /// For rows without a partition key.
  Partition whole_;
  ValueMap<Partition> partitions_;
  /// Idle groups stay until the next sweep, since most come back with the next window.
  ValueMap<Group> groups_;
  /// A cache in front of `groups_`, indexed by a hash of a key's bytes, which is quicker than
  /// hashing its value. Each sweep empties it, and the first row causes a sweep that gives it its
  /// size.
  std::vector<Group*> recent_;
  std::size_t sweep_at_ = 0;
  Agenda<Partition> agenda_;
  std::vector<Group*> changed_;
  /// A floor under every partition's watermark, raised by `advance_all`.
  Instant common_watermark_ = SavedReader::kLongAgo;
  WatermarkMoves closing_moves_;
  Outbox outbox_;
  doc::Builder identity_;
  MemoryAccount memory_;
};

}  // namespace flowsim::stream
