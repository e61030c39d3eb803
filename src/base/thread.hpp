#pragma once

#include <pthread.h>

#include <functional>
#include <memory>
#include <optional>

namespace flowsim {

/// A thread that is joined when it is destroyed. Use it in place of `std::thread`, whose stack on
/// macOS is 512 KB: the limits on how deeply input may nest count on what the main thread has.
class Thread {
 public:
  /// Empty if the system will start no more threads.
  static std::optional<Thread> start(std::function<void()> work);

  Thread(Thread&&) noexcept = default;
  Thread& operator=(Thread&&) = delete;
  ~Thread();

 private:
  using Work = std::unique_ptr<std::function<void()>>;

  Thread(pthread_t id, Work work);

  pthread_t id_;
  /// Null once this has been moved from.
  Work work_;
};

}  // namespace flowsim
