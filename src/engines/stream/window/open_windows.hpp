#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "base/limits.hpp"
#include "engines/stream/window/outbox.hpp"
#include "engines/stream/window/timeline.hpp"

namespace flowsim::stream {

/// Every group's open windows, and the watermarks that close them. It knows no timers.
class OpenWindows {
 public:
  explicit OpenWindows(const WindowSpec& spec) : spec_{spec}, context_{spec} {}

  /// Moves the row's watermark, closes what that passes, and then adds the row.
  Result<Admitted> add(const WindowRow& row, ResultSink sink);
  /// Brings every watermark, those of partitions to come too, up to `watermark`.
  Status advance_all(Instant watermark, ResultSink sink);
  /// Closes every window, and emits what has changed of those that were waiting for a report.
  Status close_all(ResultSink sink);
  /// Emits open windows, along with closed ones that were waiting for a report.
  Status report(bool changed_only, ResultSink sink);

  /// The watermark at which a window next closes, or kNeverDue.
  Instant first_due() const { return agenda_.first_due(); }
  bool holds_results() const { return first_due() != kNeverDue || !outbox_.empty(); }

  /// In key order, and without what is spent.
  void save(SavedWriter& out) const;
  /// Into one that is still empty. Fails only for lack of memory.
  Status restore(SavedReader& in);

 private:
  struct Group;

  struct Partition {
    Instant largest = SavedReader::kLongAgo;
    Instant watermark = SavedReader::kLongAgo;
    std::size_t groups = 0;
    Agenda<Group> agenda;
    Agenda<Partition>::Slot slot;
  };

  struct Group {
    /// Spelt as by the row that found it with no open window: 1 or 1.0.
    doc::Document key;
    Partition* partition = nullptr;
    std::unique_ptr<Timeline> timeline;
    Agenda<Group>::Slot slot;
    std::size_t charged = 0;
    bool listed_as_changed = false;
  };

  Instant watermark_of(const Partition& partition) const {
    return std::max(partition.watermark, common_watermark_);
  }
  bool is_spent(const Group& group) const {
    return group.timeline->is_spent(watermark_of(*group.partition));
  }
  bool is_behind(const Partition& partition) const {
    return partition.watermark <= common_watermark_;
  }

  Group* find_group(doc::Value key);
  Result<Partition*> partition_for(doc::Value key);
  Result<Group*> new_group(doc::Value key, Partition& partition);
  void list_as_changed(Group& group);
  /// Follows a change in the group's timeline.
  Status settle(Group& group);
  Status close_first(Partition& partition);
  Status send_closed(ResultSink sink);
  void sweep();
  Status restore_partition(SavedReader& in, Partition& partition);

  const WindowSpec& spec_;
  TimelineContext context_;
  /// For rows without a partition key.
  Partition whole_;
  ValueMap<Partition> partitions_;
  /// Idle groups stay until the next sweep, since most come back with the next window.
  ValueMap<Group> groups_;
  /// A shortcut into `groups_` by the bytes of a key, which is quicker than by its value.
  std::vector<Group*> recent_;
  std::size_t sweep_at_ = 0;
  Agenda<Partition> agenda_;
  std::vector<Group*> changed_;
  Instant common_watermark_ = SavedReader::kLongAgo;
  Outbox outbox_;
  MemoryAccount memory_;
};

}  // namespace flowsim::stream
