#pragma once

#include <poll.h>
#include <spawn.h>

#include <cstddef>
#include <span>
#include <string>

#include "base/files.hpp"

/// Every system call that is not POSIX, or that macOS gets wrong, is made here, so that a port has
/// one file to change. Each descriptor that these return is closed in a child process. On failure
/// it is empty, and `errno` says why.
namespace flowsim::os {

struct Pipe {
  Descriptor read_end;
  Descriptor write_end;

  explicit operator bool() const { return static_cast<bool>(read_end); }
};

Pipe make_pipe();

/// An empty file, open for reading and writing, that has no name and goes when it is closed.
Descriptor make_scratch_file();

/// As `poll` for POLLIN, but also right for a terminal or a named pipe, which a user may give.
int poll_input(std::span<pollfd> watched, int milliseconds);

enum class Lock { Shared, Exclusive };

/// Locks a file or folder until `descriptor` is closed. If another has it, `errno` is EWOULDBLOCK.
bool try_lock(int descriptor, Lock lock);

/// 0 if it is no terminal.
std::size_t terminal_columns(int descriptor);

/// This process's `NAME=value` strings, ending with a null pointer.
char** environment();

/// Has a spawned process start in `folder`. Gives 0 or an errno.
int spawn_in(posix_spawn_file_actions_t& actions, const std::string& folder);

/// As `posix_spawnp`, but the child never inherits a descriptor that another thread is making here.
int spawn(pid_t& id, const posix_spawn_file_actions_t& actions, const posix_spawnattr_t& attributes,
          char** arguments, char** settings);

/// A path that leads to the running program, perhaps through links.
std::string own_program();

/// The cores that this process may run on, which in a container may be fewer than the machine's.
std::size_t usable_cores();

/// How many bytes the block from `malloc` really has, which may be more than were asked for.
std::size_t allocated_size(void* block);

}  // namespace flowsim::os
