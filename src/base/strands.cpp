#include "base/strands.hpp"

#include <algorithm>
#include <utility>

#include "base/assert.hpp"

namespace flowsim {

Strands::~Strands() {
  {
    const std::lock_guard lock{mutex_};
    is_ending_ = true;
  }
  changed_.notify_all();
  helpers_.clear();
}

void Strands::add(const void* strand, std::function<void()> work) {
  std::unique_lock lock{mutex_};
  tasks_.push_back({strand, std::move(work)});
  const bool wants_helper = idle_helpers_ == 0 && helpers_.size() < most_helpers_;
  lock.unlock();
  changed_.notify_one();
  if (!wants_helper) return;
  if (auto helper = Thread::start([this] { help(); })) {
    helpers_.push_back(std::move(*helper));
  } else {
    // The threads that did start, or the owner alone, do all the work.
    most_helpers_ = helpers_.size();
  }
}

void Strands::wait_for_oldest() {
  std::unique_lock lock{mutex_};
  ASSERT(!tasks_.empty());
  while (tasks_.front().state != Task::State::Done) {
    if (!run_one(lock)) changed_.wait(lock);
  }
  tasks_.pop_front();
}

bool Strands::run_one(std::unique_lock<std::mutex>& lock) {
  std::vector<const void*> busy;
  for (Task& task : tasks_) {
    if (task.state == Task::State::Running) busy.push_back(task.strand);
    if (task.state != Task::State::Waiting) continue;
    if (std::find(busy.begin(), busy.end(), task.strand) != busy.end()) continue;
    // A deque keeps `task` where it is while others come and go.
    task.state = Task::State::Running;
    lock.unlock();
    task.work();
    lock.lock();
    task.state = Task::State::Done;
    changed_.notify_all();
    return true;
  }
  return false;
}

void Strands::help() {
  std::unique_lock lock{mutex_};
  while (!is_ending_) {
    if (run_one(lock)) continue;
    ++idle_helpers_;
    changed_.wait(lock);
    --idle_helpers_;
  }
}

}  // namespace flowsim
