// Saving a Database as an image, the bytes of an ordinary SQLite file, and loading it from one.
//
// Either way SQLite's backup copies a page at a time, to or from a second connection. The file of
// that connection is an `Image`, behind a small file system of our own. `sqlite3_serialize` would
// be simpler, but holds a whole second copy in one allocation, and SQLite makes none over 2 GiB.

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>
#include <optional>
#include <span>

#include "base/open_file.hpp"
#include "data/sql/database.hpp"
#include "data/sql/global.hpp"
#include "data/sql/time_guard.hpp"

namespace flowsim::sql {
namespace {

/// Where the bytes of an image are. Its calls mean what those of an `OpenFile` do.
class Image {
 public:
  virtual ~Image() = default;
  virtual Result<std::uint64_t> size() const = 0;
  virtual Result<std::size_t> read_at(std::uint64_t offset, std::span<char> into) const = 0;
  virtual Status write_at(std::uint64_t offset, std::string_view bytes) = 0;
  virtual Status resize(std::uint64_t size) = 0;

  /// The first failure of a call, of which SQLite hears only a number.
  std::optional<Diagnostic> fault;
};

class ImageInFile final : public Image {
 public:
  explicit ImageInFile(const OpenFile& file) : file_{file} {}
  explicit ImageInFile(OpenFile* output) : file_{*output}, output_{output} {}

  Result<std::uint64_t> size() const override { return file_.size(); }
  Result<std::size_t> read_at(std::uint64_t offset, std::span<char> into) const override {
    return file_.read_at(offset, into);
  }
  Status write_at(std::uint64_t offset, std::string_view bytes) override {
    ASSERT(output_ != nullptr);
    return output_->write_at(offset, bytes);
  }
  Status resize(std::uint64_t size) override {
    ASSERT(output_ != nullptr);
    return output_->resize(size);
  }

 private:
  const OpenFile& file_;
  /// The same file, if it may be written.
  OpenFile* output_ = nullptr;
};

class ImageInMemory final : public Image {
 public:
  explicit ImageInMemory(std::string_view bytes) : bytes_{bytes} {}
  explicit ImageInMemory(std::string* output) : bytes_{*output}, output_{output} {}

  Result<std::uint64_t> size() const override { return std::uint64_t{bytes_.size()}; }
  Result<std::size_t> read_at(std::uint64_t offset, std::span<char> into) const override {
    return offset < bytes_.size() ? bytes_.copy(into.data(), into.size(), offset) : 0;
  }
  Status write_at(std::uint64_t offset, std::string_view bytes) override {
    TRY(resize(std::max<std::uint64_t>(bytes_.size(), offset + bytes.size())));
    bytes.copy(output_->data() + offset, bytes.size());
    return {};
  }
  Status resize(std::uint64_t size) override {
    ASSERT(output_ != nullptr);
    output_->resize(size);
    bytes_ = *output_;
    return {};
  }

 private:
  std::string_view bytes_;
  /// The same bytes, if they may be written.
  std::string* output_ = nullptr;
};

/// What SQLite allocates for an open file of ours.
struct ImageHandle : sqlite3_file {
  Image* image;
};

/// SQLite opens a file by its name alone, so the image that is meant waits here.
thread_local Image* image_being_opened = nullptr;

/// Makes one call on the image behind `file`, and gives SQLite's code for how it went.
int call_image(sqlite3_file* file, FunctionRef<Status(Image&)> call) {
  Image& image = *static_cast<ImageHandle*>(file)->image;
  Status called = call(image);
  if (called) return SQLITE_OK;
  if (!image.fault) image.fault = std::move(called.error());
  return SQLITE_IOERR;
}

int read_image(sqlite3_file* file, void* buffer, int count, sqlite3_int64 offset) {
  std::span<char> unread{static_cast<char*>(buffer), static_cast<std::size_t>(count)};
  const int code = call_image(file, [&](const Image& image) -> Status {
    const std::size_t got = TRY(image.read_at(static_cast<std::uint64_t>(offset), unread));
    unread = unread.subspan(got);
    return {};
  });
  // SQLite relies on zeros past the end of a file.
  std::fill(unread.begin(), unread.end(), '\0');
  return code == SQLITE_OK && !unread.empty() ? SQLITE_IOERR_SHORT_READ : code;
}

/// Nobody else has the image, so it needs no lock, and its owner syncs it.
sqlite3_io_methods image_methods() {
  sqlite3_io_methods methods{};
  methods.iVersion = 1;
  methods.xRead = read_image;
  methods.xWrite = [](sqlite3_file* file, const void* buffer, int count, sqlite3_int64 offset) {
    const std::string_view bytes{static_cast<const char*>(buffer), static_cast<std::size_t>(count)};
    return call_image(file, [&](Image& image) {
      return image.write_at(static_cast<std::uint64_t>(offset), bytes);
    });
  };
  methods.xTruncate = [](sqlite3_file* file, sqlite3_int64 size) {
    return call_image(file,
                      [&](Image& image) { return image.resize(static_cast<std::uint64_t>(size)); });
  };
  methods.xFileSize = [](sqlite3_file* file, sqlite3_int64* size) {
    return call_image(file, [&](const Image& image) -> Status {
      *size = static_cast<sqlite3_int64>(TRY(image.size()));
      return {};
    });
  };
  methods.xClose = methods.xSectorSize =
      methods.xDeviceCharacteristics = [](sqlite3_file*) { return 0; };
  methods.xSync = methods.xLock = methods.xUnlock = [](sqlite3_file*, int) { return SQLITE_OK; };
  methods.xCheckReservedLock = [](sqlite3_file*, int* is_locked) {
    *is_locked = 0;
    return SQLITE_OK;
  };
  methods.xFileControl = [](sqlite3_file*, int, void*) { return SQLITE_NOTFOUND; };
  return methods;
}

/// A file system that has one file, the image, and no journal.
const char* register_image_file_system() {
  static const sqlite3_io_methods kMethods = image_methods();
  static sqlite3_vfs images = *sqlite3_vfs_find(sealed_file_system());
  images.zName = "flowsim-image";
  images.szOsFile = sizeof(ImageHandle);
  images.xOpen = [](sqlite3_vfs*, const char*, sqlite3_file* file, int flags, int* granted) {
    file->pMethods = nullptr;
    if ((flags & SQLITE_OPEN_MAIN_DB) == 0) return SQLITE_CANTOPEN;
    file->pMethods = &kMethods;
    static_cast<ImageHandle*>(file)->image = image_being_opened;
    if (granted != nullptr) *granted = flags;
    return SQLITE_OK;
  };
  images.xAccess = [](sqlite3_vfs*, const char*, int, int* exists) {
    *exists = 0;
    return SQLITE_OK;
  };
  images.xFullPathname = [](sqlite3_vfs*, const char* name, int room, char* path) {
    sqlite3_snprintf(room, path, "%s", name);
    return SQLITE_OK;
  };
  sqlite3_vfs_register(&images, 0);
  return images.zName;
}

/// Opens a connection to the image for as long as `use` runs. Both give one of SQLite's codes.
int with_connection_to(Image& image, int flags, FunctionRef<int(sqlite3*)> use) {
  static const char* const kFileSystem = register_image_file_system();
  // The connection's few pages pass, and must not count against the state that they copy.
  constexpr std::int64_t kAllowance = std::int64_t{8} << 20;
  MemoryMeter& meter = MemoryMeter::of_this_thread();
  meter.add(-kAllowance);
  sqlite3* connection = nullptr;
  image_being_opened = &image;
  int code = sqlite3_open_v2("image", &connection, flags, kFileSystem);
  image_being_opened = nullptr;
  if (code == SQLITE_OK) code = use(connection);
  sqlite3_close_v2(connection);
  meter.add(kAllowance);
  return code;
}

int copy_pages(sqlite3* from, sqlite3* to) {
  sqlite3_backup* backup = sqlite3_backup_init(to, "main", from, "main");
  if (backup == nullptr) return sqlite3_errcode(to);
  const int code = sqlite3_backup_step(backup, -1);
  sqlite3_backup_finish(backup);
  return code == SQLITE_DONE ? SQLITE_OK : code;
}

Status outcome_of_copy(int code, const Image& image, std::string_view failure) {
  if (code == SQLITE_OK) return {};
  if (image.fault) return *image.fault;
  if (code == SQLITE_NOMEM) return MemoryMeter::of_this_thread().exhausted({});
  return error("bad-state", {}, fmt::format("{}: {}", failure, sqlite3_errstr(code)));
}

Status load_image(Image& image, Database& database) {
  const int code = with_connection_to(image, SQLITE_OPEN_READONLY, [&](sqlite3* source) {
    return copy_pages(source, database.handle());
  });
  return outcome_of_copy(code, image, "saved state does not open");
}

Status save_image(Database& database, Image& image) {
  TRY(database.execute_own("COMMIT; BEGIN"));
  const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
  const int code = with_connection_to(image, flags, [&](sqlite3* target) {
    const int set = sqlite3_exec(target, "PRAGMA journal_mode = OFF", nullptr, nullptr, nullptr);
    return set == SQLITE_OK ? copy_pages(database.handle(), target) : set;
  });
  return outcome_of_copy(code, image, "the state cannot be saved");
}

}  // namespace

Status Database::load(const Options& options) {
  if (options.image_file != nullptr) {
    ImageInFile image{*options.image_file};
    TRY(load_image(image, *this));
  } else if (!options.image.empty()) {
    ImageInMemory image{options.image};
    TRY(load_image(image, *this));
  } else {
    return {};
  }
  guard_stored_time_calls(handle());
  return {};
}

Result<std::string> Database::save() {
  std::string bytes;
  ImageInMemory image{&bytes};
  TRY(save_image(*this, image));
  return bytes;
}

Status Database::save_to(OpenFile& file) {
  ImageInFile image{&file};
  return save_image(*this, image);
}

}  // namespace flowsim::sql
