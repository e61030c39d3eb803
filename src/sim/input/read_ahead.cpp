#include "sim/input/read_ahead.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <utility>

#include "base/assert.hpp"
#include "base/prefetch.hpp"
#include "base/thread.hpp"

namespace flowsim::sim {
namespace {

/// Large enough that the threads seldom meet, and small enough to stay in cache.
constexpr std::size_t kBatchBytes = std::size_t{128} << 10;
constexpr std::size_t kMostBatchesAhead = 8;

/// Events, with copies of the bytes that they point at. Every byte that passes between cores is
/// slow, so documents on successive lines share one event, and each has only its time beside it.
class EventBatch {
 public:
  bool is_full() const { return bytes_.size() + runs_.size() * sizeof(Run) >= kBatchBytes; }
  /// It holds a document so large that several such batches would take too much memory.
  bool is_oversized() const { return bytes_.size() > kBatchBytes * kMostBatchesAhead; }

  void add(const InputEvent& event) {
    if (runs_.empty() || !runs_.back().goes_on_with(event)) runs_.push_back({event});
    ++runs_.back().size;
    if (event.time) bytes_.append(reinterpret_cast<const char*>(&*event.time), sizeof(Instant));
    bytes_.append(event.document ? event.document.packed() : event.text);
  }

  void clear() {
    runs_.clear();
    bytes_.clear();
  }

  /// Returns false if the sink wants no more.
  Result<bool> play(InputSink& sink) const {
    const char* next = bytes_.data();
    for (const Run& run : runs_) {
      InputEvent event = run.first;
      for (std::size_t left = run.size; left > 0; --left, ++event.origin.line) {
        prefetch<kUsualDocumentBytes>(next + kBytesAhead);
        next = point_at(next, event);
        if (!TRY(sink.on_event(event))) return false;
      }
    }
    ASSERT(next == bytes_.data() + bytes_.size());
    return true;
  }

 private:
  struct Run {
    /// What it points at is gone.
    InputEvent first;
    std::size_t size = 0;

    bool goes_on_with(const InputEvent& event) const {
      // The file and the collection decide whether a document has a time, and the flags.
      return first.kind == InputEvent::Kind::Document && event.kind == first.kind &&
             event.origin.file.data() == first.origin.file.data() &&
             event.origin.line == first.origin.line + size &&
             event.collection == first.collection && event.bytes_read == first.bytes_read;
    }
  };

  static constexpr std::size_t kBytesAhead = 1024;
  static constexpr std::size_t kUsualDocumentBytes = 192;

  /// Gives `event` what `add` put at `bytes`, and returns the end of that.
  static const char* point_at(const char* bytes, InputEvent& event) {
    if (event.time) {
      *event.time = doc::packing::load<Instant>(bytes);
      bytes += sizeof(Instant);
    }
    if (event.document) {
      event.document = doc::Value{bytes};
      return bytes + event.document.packed().size();
    }
    event.text = {bytes, event.text.size()};
    return bytes + event.text.size();
  }

  std::vector<Run> runs_;
  std::string bytes_;
};

/// Parcels go back to the reading thread to be filled again, because memory is slow to free on
/// another thread than the one that allocated it.
struct Parcel {
  EventBatch events;
  /// Set if the input had nothing more for the moment after these events.
  bool idle = false;
  /// Set on the last parcel, to how the reading ended.
  std::optional<Status> end;

  /// Returns false if the input has ended, or the sink wants no more.
  Result<bool> play(InputSink& sink) {
    if (!TRY(events.play(sink))) return false;
    if (idle) TRY(sink.on_idle());
    if (end) TRY(std::move(*end));
    return !end;
  }
};

/// Carries events between the threads. The reading thread uses it as a sink, and calls `end`. The
/// simulation's thread calls `receive`, and `abandon` when it stops.
class alignas(kCacheLinePair) BatchQueue final : public InputSink {
 public:
  Result<bool> on_event(const InputEvent& event) override {
    filling_.add(event);
    if (!filling_.is_full()) return true;
    return send();
  }

  Status on_idle() override {
    sending_.idle = true;
    send();
    return {};
  }

  void end(Status status) {
    sending_.end = std::move(status);
    send();
  }

  /// Takes the next parcel in exchange for a used one.
  void receive(Parcel& parcel) {
    std::unique_lock lock{mutex_};
    if (!parcel.events.is_oversized()) used_.push_back(std::move(parcel.events));
    changed_.wait(lock, [&] { return !sent_.empty(); });
    parcel = std::move(sent_.front());
    sent_.pop_front();
    // Waking the reader for every batch would cost more than letting it fill several at a time.
    if (sent_.size() == kMostBatchesAhead / 2 || parcel.events.is_oversized())
      changed_.notify_all();
  }

  void abandon() {
    const std::lock_guard lock{mutex_};
    abandoned_ = true;
    changed_.notify_all();
  }

 private:
  /// Hands over the batch being filled, waiting while the queue is full, and starts another.
  /// Returns false once nobody will receive any more.
  bool send() {
    // Writing a little at a time to memory that the other core has read would stall at every cache
    // line. So a batch is filled in memory that stays with this core, and then copied whole.
    const bool is_oversized = filling_.is_oversized();
    if (is_oversized) {
      sending_.events = std::exchange(filling_, {});
    } else {
      sending_.events = filling_;
      filling_.clear();
    }
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [&] { return abandoned_ || sent_.size() < kMostBatchesAhead; });
    sent_.push_back(std::exchange(sending_, {}));
    changed_.notify_all();
    if (is_oversized) changed_.wait(lock, [&] { return abandoned_ || sent_.empty(); });
    if (!used_.empty()) {
      sending_.events = std::move(used_.back());
      used_.pop_back();
    }
    return !abandoned_;
  }

  /// Only the reading thread touches these two.
  EventBatch filling_;
  Parcel sending_;
  /// Guards all that follows.
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Parcel> sent_;
  std::vector<EventBatch> used_;
  bool abandoned_ = false;
};

Status play_batches(BatchQueue& queue, InputSink& sink) {
  Parcel parcel;
  do {
    queue.receive(parcel);
  } while (TRY(parcel.play(sink)));
  return {};
}

}  // namespace

Status play_ahead(MergedInput& input, InputSink& sink) {
  BatchQueue queue;
  const auto reader = Thread::start([&] { queue.end(input.play(queue)); });
  // The result is the same without a thread.
  if (!reader) return input.play(sink);
  Status played = play_batches(queue, sink);
  // The reader may be waiting for room in the queue, or for a pipe. It must end to be joined.
  queue.abandon();
  input.interrupt();
  return played;
}

}  // namespace flowsim::sim
