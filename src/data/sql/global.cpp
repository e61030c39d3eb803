#include "data/sql/global.hpp"

#include <sqlite3.h>

#include <cstdlib>
#include <ctime>
#include <mutex>
#include <new>

#include "base/limits.hpp"
#include "base/os.hpp"

namespace flowsim::sql {
namespace {

constexpr const char* kSealedName = "flowsim-sealed";
thread_local Instant clock_of_thread;

int block_size(void* block) { return static_cast<int>(os::allocated_size(block)); }

/// The machine has no more memory, which SQLite would report as if the meter had refused.
void call_new_handler() {
  if (const std::new_handler handler = std::get_new_handler()) handler();
}

void* allocate_metered(int size) {
  MemoryMeter& meter = MemoryMeter::of_this_thread();
  if (!meter.has_room_for(size)) return nullptr;
  void* block = std::malloc(size);
  if (block == nullptr) call_new_handler();
  meter.add(block_size(block));
  return block;
}

void free_metered(void* block) {
  MemoryMeter::of_this_thread().add(-block_size(block));
  std::free(block);
}

void* resize_metered(void* block, int size) {
  MemoryMeter& meter = MemoryMeter::of_this_thread();
  const int before = block_size(block);
  if (!meter.has_room_for(size - before)) return nullptr;
  void* resized = std::realloc(block, size);
  if (resized == nullptr) call_new_handler();
  if (resized) meter.add(block_size(resized) - before);
  return resized;
}

int read_thread_clock(sqlite3_vfs*, sqlite3_int64* julian_millis) {
  constexpr sqlite3_int64 kUnixEpoch = 210'866'760'000'000;
  const auto millis = std::chrono::floor<std::chrono::milliseconds>(clock_of_thread);
  *julian_millis = kUnixEpoch + millis.time_since_epoch().count();
  return SQLITE_OK;
}

void register_sealed_file_system() {
  static sqlite3_vfs sealed = *sqlite3_vfs_find(nullptr);
  sealed.zName = kSealedName;
  sealed.xOpen = [](sqlite3_vfs*, const char*, sqlite3_file* file, int, int*) {
    file->pMethods = nullptr;
    return SQLITE_CANTOPEN;
  };
  sealed.xDelete = [](sqlite3_vfs*, const char*, int) { return SQLITE_IOERR_DELETE; };
  sealed.xDlOpen = [](sqlite3_vfs*, const char*) -> void* { return nullptr; };
  sealed.xCurrentTimeInt64 = read_thread_clock;
  sqlite3_vfs_register(&sealed, 0);
}

}  // namespace

void configure_process() {
  static std::once_flag once;
  std::call_once(once, [] {
    setenv("TZ", "UTC0", 1);
    tzset();
    static const sqlite3_mem_methods kMetered{allocate_metered,
                                              free_metered,
                                              resize_metered,
                                              block_size,
                                              [](int size) { return (size + 7) & ~7; },
                                              [](void*) { return SQLITE_OK; },
                                              [](void*) {},
                                              nullptr};
    sqlite3_config(SQLITE_CONFIG_MULTITHREAD);
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    sqlite3_config(SQLITE_CONFIG_MALLOC, &kMetered);
    // Otherwise each connection starts by claiming twenty pages, which dwarfs a small test.
    sqlite3_config(SQLITE_CONFIG_PAGECACHE, nullptr, 0, 0);
    sqlite3_initialize();
    register_sealed_file_system();
  });
}

const char* sealed_file_system() { return kSealedName; }
void set_thread_clock(Instant now) { clock_of_thread = now; }
Instant thread_clock() { return clock_of_thread; }
std::string_view library_version() { return sqlite3_libversion(); }
int library_version_number() { return sqlite3_libversion_number(); }

}  // namespace flowsim::sql
