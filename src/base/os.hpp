#pragma once

#include <spawn.h>

#include <cstddef>
#include <string>

#include "base/files.hpp"

/// Every system call that is not POSIX is made here, so that a port has one file to change. Each
/// descriptor that these return is closed in a child process. On failure it is empty, and `errno`
/// says why.
namespace flowsim::os {

struct Pipe {
  Descriptor read_end;
  Descriptor write_end;

  explicit operator bool() const { return static_cast<bool>(read_end); }
};

Pipe make_pipe();

/// An empty file, open for reading and writing, that has no name and goes when it is closed.
Descriptor make_scratch_file();

/// Has a spawned process start in `folder`. Gives 0 or an errno.
int spawn_in(posix_spawn_file_actions_t& actions, const std::string& folder);

/// The cores that this process may run on, which in a container may be fewer than the machine's.
std::size_t usable_cores();

/// How many bytes the block from `malloc` really has, which may be more than were asked for.
std::size_t allocated_size(void* block);

}  // namespace flowsim::os
