#include "cli/render/console.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "base/files.hpp"
#include "base/os.hpp"
#include "cli/render/diagnostic.hpp"

namespace flowsim::cli {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

bool is_terminal(int descriptor) {
  return ::isatty(descriptor) != 0 && environment("TERM") != "dumb";
}

/// There is nowhere to report that standard error cannot be written.
void write_to_stderr(std::string_view text) {
  static_cast<void>(write_all(STDERR_FILENO, text, "standard error"));
}

}  // namespace

std::string Palette::paint(Colour colour, std::string_view text) const {
  if (!enabled_) return std::string{text};
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(colour), text);
}

Console::Console()
    : out_is_terminal_{is_terminal(STDOUT_FILENO)},
      err_is_terminal_{is_terminal(STDERR_FILENO)},
      out_palette_{out_is_terminal_ && environment("NO_COLOR").empty()},
      err_palette_{err_is_terminal_ && environment("NO_COLOR").empty()} {}

Status Console::flush() {
  if (out_is_terminal_ && !held_.empty()) clear_progress();
  if (!write_fault_) {
    Status written = write_all(STDOUT_FILENO, held_, "standard output");
    if (!written) write_fault_ = std::move(written.error());
  }
  held_.clear();
  return write_fault_ ? Status{*write_fault_} : Status{};
}

void Console::tell(std::string_view text) {
  static_cast<void>(flush());  // A failure is kept, and `finish` reports it.
  clear_progress();
  write_to_stderr(text);
}

bool Console::is_reminder(const Diagnostic& diagnostic) {
  return diagnostic.code == "sqlite-differs";
}

void Console::report(const Diagnostic& diagnostic) {
  const bool is_allowed = std::count(allowed_.begin(), allowed_.end(), diagnostic.code) > 0;
  if (is_allowed && diagnostic.severity != Severity::Error) return;
  if (is_reminder(diagnostic) && (!err_is_terminal_ || std::exchange(has_reminded_, true))) return;
  tell(render(diagnostic, err_palette_));
}

void Console::report(const Diagnostics& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics.sorted()) report(diagnostic);
}

Exit Console::conclude(const Status& status) {
  if (status) return Exit::Fine;
  report(status.error());
  // If this failure is the failed write itself, `finish` must not report it a second time.
  write_fault_is_reported_ = write_fault_ && write_fault_->message == status.error().message;
  return Exit::Failed;
}

Exit Console::finish(Exit exit) {
  clear_progress();
  const Status written = flush();
  return written || write_fault_is_reported_ ? exit : conclude(written);
}

void Console::show_progress(std::string_view line) {
  // Cut it to the terminal's width, since a carriage return cannot erase a line that has wrapped.
  const std::size_t columns = os::terminal_columns(STDERR_FILENO);
  if (columns > 0) line = line.substr(0, columns - 1);
  write_to_stderr(fmt::format("\r{}\x1b[K", line));
  progress_is_shown_ = true;
}

void Console::clear_progress() {
  if (std::exchange(progress_is_shown_, false)) write_to_stderr("\r\x1b[K");
}

}  // namespace flowsim::cli
