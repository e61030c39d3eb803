#include "base/thread.hpp"

#include <cstddef>
#include <utility>

namespace flowsim {
namespace {

constexpr std::size_t kThreadStackBytes = std::size_t{8} << 20;

void* run_thread(void* work) {
  (*static_cast<std::function<void()>*>(work))();
  return nullptr;
}

}  // namespace

std::optional<Thread> Thread::start(std::function<void()> work) {
  Work kept = std::make_unique<std::function<void()>>(std::move(work));
  pthread_attr_t attributes;
  ::pthread_attr_init(&attributes);
  ::pthread_attr_setstacksize(&attributes, kThreadStackBytes);
  pthread_t id{};
  const int fault = ::pthread_create(&id, &attributes, run_thread, kept.get());
  ::pthread_attr_destroy(&attributes);
  if (fault != 0) return std::nullopt;
  return Thread{id, std::move(kept)};
}

Thread::Thread(pthread_t id, Work work) : id_{id}, work_{std::move(work)} {}

Thread::~Thread() {
  if (work_) ::pthread_join(id_, nullptr);
}

}  // namespace flowsim
