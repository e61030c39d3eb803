#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <vector>

#include "base/thread.hpp"

namespace flowsim {

/// Runs tasks on several threads. Each task belongs to a strand, and those of one strand run one at
/// a time, in the order that they were added. One thread owns this, and makes every call.
class Strands {
 public:
  /// The owner counts as one of the `jobs`, since it runs tasks while it waits. Other threads are
  /// started as there is work for them.
  explicit Strands(std::size_t jobs) : most_helpers_{jobs > 1 ? jobs - 1 : 0} {}
  Strands(const Strands&) = delete;
  Strands& operator=(const Strands&) = delete;
  /// Waits for the tasks that are running, and drops the rest.
  ~Strands();

  /// Any address will do to name a strand.
  void add(const void* strand, std::function<void()> work);
  /// Waits until the oldest task that has not been waited for is done.
  void wait_for_oldest();

 private:
  struct Task {
    enum class State { Waiting, Running, Done };

    const void* strand;
    std::function<void()> work;
    State state = State::Waiting;
  };

  /// Runs the oldest task that may start. False if there is none.
  bool run_one(std::unique_lock<std::mutex>& lock);
  void help();

  std::size_t most_helpers_;
  std::vector<Thread> helpers_;

  /// Guards all that follows.
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Task> tasks_;
  std::size_t idle_helpers_ = 0;
  bool is_ending_ = false;
};

}  // namespace flowsim
