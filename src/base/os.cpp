#include "base/os.hpp"

#include <fcntl.h>
#include <malloc.h>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>

namespace flowsim::os {

Pipe make_pipe() {
  // With `pipe` and then `fcntl`, a child that another thread started between the two calls would
  // inherit the write end, and the reader would never see the pipe close.
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) return Pipe{Descriptor{}, Descriptor{}};
  return {Descriptor{ends[0]}, Descriptor{ends[1]}};
}

Descriptor make_scratch_file() {
  // Unlike `tmpfile`, this works where no folder is writable.
  return Descriptor{::memfd_create("flowsim", MFD_CLOEXEC)};
}

int spawn_in(posix_spawn_file_actions_t& actions, const std::string& folder) {
  return ::posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
}

std::size_t usable_cores() {
  cpu_set_t cores;
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::size_t allocated_size(void* block) { return ::malloc_usable_size(block); }

}  // namespace flowsim::os
