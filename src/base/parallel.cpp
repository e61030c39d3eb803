#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <utility>
#include <vector>

#include "base/os.hpp"
#include "base/thread.hpp"

namespace flowsim {

std::size_t core_count() { return os::usable_cores(); }

void run_in_order(std::size_t count, std::size_t jobs, FunctionRef<void(std::size_t)> work,
                  FunctionRef<void(std::size_t)> done) {
  std::atomic<std::size_t> next{0};
  std::vector<std::atomic<bool>> finished(count);
  // Each thread claims the lowest index that nobody has. False once there is none left.
  const auto work_on_next = [&] {
    const std::size_t index = next++;
    if (index >= count) return false;
    work(index);
    finished[index] = true;
    finished[index].notify_one();
    return true;
  };

  std::vector<Thread> helpers;
  while (helpers.size() + 1 < std::min(jobs, count)) {
    auto helper = Thread::start([&] {
      while (work_on_next()) {
      }
    });
    if (!helper) break;  // The threads that did start, or this one alone, do all the work.
    helpers.push_back(std::move(*helper));
  }
  // This thread works too, but only while the result that is to be handed over next is not ready.
  for (std::size_t index = 0; index < count; ++index) {
    while (!finished[index] && work_on_next()) {
    }
    finished[index].wait(false);
    done(index);
  }
}

}  // namespace flowsim
