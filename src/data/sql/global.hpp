#pragma once

#include <string_view>

#include "base/time.hpp"

/// What SQLite keeps for the whole process: its allocator, and its view of the outside world.
namespace flowsim::sql {

/// Sets SQLite up, once, before its first use: no locks on a connection, memory counted against
/// the calling thread's meter, and UTC as the local time.
void configure_process();

/// The name of a file system that opens no file, and whose clock is `set_thread_clock`'s.
const char* sealed_file_system();
void set_thread_clock(Instant now);
Instant thread_clock();

/// Of the library in use, as `3.40.1` and as 3040001.
std::string_view library_version();
int library_version_number();

}  // namespace flowsim::sql
