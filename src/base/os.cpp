#include "base/os.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/select.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <mutex>
#include <system_error>

#ifdef __APPLE__
#include <crt_externs.h>
#include <mach-o/dyld.h>
#include <malloc/malloc.h>
#else
#include <malloc.h>
#endif

namespace flowsim::os {

// Linux has a better call for each of these. FLOWSIM_PORTABLE lets it test the other forms too.
#if defined(__linux__) && !defined(FLOWSIM_PORTABLE)

Pipe make_pipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) return Pipe{Descriptor{}, Descriptor{}};
  return {Descriptor{ends[0]}, Descriptor{ends[1]}};
}

Descriptor make_scratch_file() {
  // This works where no folder is writable.
  return Descriptor{::memfd_create("flowsim", MFD_CLOEXEC)};
}

int poll_input(std::span<pollfd> watched, int milliseconds) {
  return ::poll(watched.data(), watched.size(), milliseconds);
}

int spawn(pid_t& id, const posix_spawn_file_actions_t& actions, const posix_spawnattr_t& attributes,
          char** arguments, char** settings) {
  return ::posix_spawnp(&id, *arguments, &actions, &attributes, arguments, settings);
}

std::size_t usable_cores() {
  cpu_set_t cores;
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

#else

namespace {

/// Held from making a descriptor until it is marked to close in children. A child that started in
/// between would inherit a pipe's write end, and the reader would never see the pipe close.
std::mutex inheritance_mutex;

Descriptor closed_in_children(int number) {
  if (number >= 0) ::fcntl(number, F_SETFD, FD_CLOEXEC);
  return Descriptor{number};
}

}  // namespace

Pipe make_pipe() {
  const std::lock_guard lock{inheritance_mutex};
  std::array<int, 2> ends{};
  if (::pipe(ends.data()) != 0) return Pipe{Descriptor{}, Descriptor{}};
  return {closed_in_children(ends[0]), closed_in_children(ends[1])};
}

Descriptor make_scratch_file() {
  std::error_code fault;
  std::string path = std::filesystem::temp_directory_path(fault) / "flowsim-XXXXXX";
  if (fault) {
    errno = fault.value();
    return Descriptor{};
  }
  const std::lock_guard lock{inheritance_mutex};
  Descriptor file = closed_in_children(::mkstemp(path.data()));
  if (file) ::unlink(path.c_str());
  return file;
}

// The `poll` of macOS refuses terminals, and misses the end of a named pipe. Its `select` does not.
int poll_input(std::span<pollfd> watched, int milliseconds) {
  fd_set readable;
  FD_ZERO(&readable);
  int highest = -1;
  for (const pollfd& one : watched) {
    if (one.fd >= FD_SETSIZE)
      return ::poll(watched.data(), static_cast<nfds_t>(watched.size()), milliseconds);
    if (one.fd >= 0) FD_SET(one.fd, &readable);
    highest = std::max(highest, one.fd);
  }
  timeval limit{.tv_sec = milliseconds / 1000, .tv_usec = milliseconds % 1000 * 1000};
  const int ready =
      ::select(highest + 1, &readable, nullptr, nullptr, milliseconds < 0 ? nullptr : &limit);
  for (pollfd& one : watched) {
    one.revents = ready > 0 && one.fd >= 0 && FD_ISSET(one.fd, &readable) ? POLLIN : 0;
  }
  return ready;
}

int spawn(pid_t& id, const posix_spawn_file_actions_t& actions, const posix_spawnattr_t& attributes,
          char** arguments, char** settings) {
  const std::lock_guard lock{inheritance_mutex};
  return ::posix_spawnp(&id, *arguments, &actions, &attributes, arguments, settings);
}

std::size_t usable_cores() { return std::max(::sysconf(_SC_NPROCESSORS_ONLN), 1L); }

#endif

// POSIX has no form of these, and each system has its own.
#ifdef __APPLE__

char** environment() { return *::_NSGetEnviron(); }

std::string own_program() {
  std::array<char, PATH_MAX> path{};
  std::uint32_t size = path.size();
  return ::_NSGetExecutablePath(path.data(), &size) == 0 ? path.data() : "";
}

std::size_t allocated_size(void* block) { return ::malloc_size(block); }

#else

char** environment() { return environ; }

std::string own_program() { return "/proc/self/exe"; }

std::size_t allocated_size(void* block) { return ::malloc_usable_size(block); }

#endif

// Linux and macOS agree on the rest.

bool try_lock(int descriptor, Lock lock) {
  return ::flock(descriptor, (lock == Lock::Shared ? LOCK_SH : LOCK_EX) | LOCK_NB) == 0;
}

std::size_t terminal_columns(int descriptor) {
  winsize size{};
  return ::ioctl(descriptor, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

int spawn_in(posix_spawn_file_actions_t& actions, const std::string& folder) {
  return ::posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
}

}  // namespace flowsim::os
