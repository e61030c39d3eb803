#include "sim/input/read_ahead.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <utility>

#include "base/assert.hpp"
#include "base/thread.hpp"

namespace flowsim::sim {
namespace {

/// Large enough that the threads seldom meet, and small enough to stay in cache.
constexpr std::size_t kBatchBytes = std::size_t{128} << 10;
constexpr std::size_t kMostBatchesAhead = 8;

/// Events, with copies of the bytes that they point at. Batches go back to the reading thread to be
/// filled again, because memory is slow to free on another thread than the one that allocated it.
struct EventBatch {
  std::vector<InputEvent> events;
  /// Each event's document or text, end to end. The events' own pointers are stale until `play`.
  std::string bytes;
  /// Set if the input had nothing more for the moment after these events.
  bool idle = false;
  /// Set on the last batch, to how the reading ended.
  std::optional<Status> end;

  bool is_full() const { return bytes.size() + events.size() * sizeof(InputEvent) >= kBatchBytes; }

  /// It holds a document so large that several such batches would take too much memory.
  bool is_oversized() const { return bytes.size() > kBatchBytes * kMostBatchesAhead; }

  void add(const InputEvent& event) {
    events.push_back(event);
    bytes.append(event.document ? event.document.packed() : event.text);
  }

  /// Returns false if the input has ended, or the sink wants no more.
  Result<bool> play(InputSink& sink) {
    const char* next = bytes.data();
    for (InputEvent event : events) {
      if (event.document) {
        event.document = doc::Value{next};
        next += event.document.packed().size();
      } else {
        event.text = {next, event.text.size()};
        next += event.text.size();
      }
      if (!TRY(sink.on_event(event))) return false;
    }
    ASSERT(next == bytes.data() + bytes.size());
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
    filling_.idle = true;
    send();
    return {};
  }

  void end(Status status) {
    filling_.end = std::move(status);
    send();
  }

  /// Takes the next batch in exchange for a used one.
  void receive(EventBatch& batch) {
    std::unique_lock lock{mutex_};
    if (!batch.is_oversized()) used_.push_back(std::move(batch));
    changed_.wait(lock, [&] { return !sent_.empty(); });
    batch = std::move(sent_.front());
    sent_.pop_front();
    // Waking the reader for every batch would cost more than letting it fill several at a time.
    if (sent_.size() == kMostBatchesAhead / 2 || batch.is_oversized()) changed_.notify_all();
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
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [&] { return abandoned_ || sent_.size() < kMostBatchesAhead; });
    const bool is_oversized = filling_.is_oversized();
    sent_.push_back(std::exchange(filling_, {}));
    changed_.notify_all();
    if (is_oversized) changed_.wait(lock, [&] { return abandoned_ || sent_.empty(); });
    if (!used_.empty()) {
      filling_.events = std::move(used_.back().events);
      filling_.bytes = std::move(used_.back().bytes);
      used_.pop_back();
    }
    filling_.events.clear();
    filling_.bytes.clear();
    return !abandoned_;
  }

  /// Only the reading thread touches this.
  EventBatch filling_;
  /// Guards all that follows.
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<EventBatch> sent_;
  std::vector<EventBatch> used_;
  bool abandoned_ = false;
};

Status play_batches(BatchQueue& queue, InputSink& sink) {
  EventBatch batch;
  do {
    queue.receive(batch);
  } while (TRY(batch.play(sink)));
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
