#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/result.hpp"

namespace flowsim::cli {

/// The process's exit status.
enum class Exit { Fine = 0, Failed = 1, Misused = 2 };

/// Colours text if it is bound for a terminal that wants colour.
class Palette {
 public:
  enum class Colour { Red = 31, Green = 32, Yellow = 33, Cyan = 36, Bold = 1 };

  explicit Palette(bool enabled = false) : enabled_{enabled} {}
  std::string paint(Colour colour, std::string_view text) const;

 private:
  bool enabled_;
};

/// Standard output, for results, and standard error, for everything else.
class Console {
 public:
  Console();

  /// Results are held back and written in large pieces. A failed write is kept, and every later
  /// `flush` reports it.
  void print(std::string_view text) { held_.append(text); }
  /// The results not yet written, for callers that append to them without a copy.
  std::string& held() { return held_; }
  Status flush();
  /// Writes if much is held, or if a person is watching. Call it between lines.
  Status flush_if_full() {
    return held_.size() < kFullBytes && !out_is_terminal_ ? Status{} : flush();
  }

  /// Writes to standard error. Held results are written first, so that the two stay in order.
  void tell(std::string_view text);
  /// Whether it is about this machine and not the user's files. `report` gives such a note once,
  /// and only on a terminal, and it belongs in no other output.
  static bool is_reminder(const Diagnostic& diagnostic);
  /// From now on, `report` leaves out the warnings and notes that have these codes.
  void allow(std::vector<std::string> codes) { allowed_ = std::move(codes); }
  void report(const Diagnostic& diagnostic);
  void report(const Diagnostics& diagnostics);
  /// Reports a failure, and gives the status that goes with it.
  Exit conclude(const Status& status);
  /// Writes what is held. Results that could not be written turn `exit` into a failure.
  Exit finish(Exit exit);

  /// Shows one line on standard error, until anything else is written. Only if `shows_progress`.
  void show_progress(std::string_view line);
  void clear_progress();
  bool shows_progress() const { return err_is_terminal_; }

  bool out_is_terminal() const { return out_is_terminal_; }
  const Palette& out_palette() const { return out_palette_; }

 private:
  static constexpr std::size_t kFullBytes = std::size_t{1} << 16;

  bool out_is_terminal_;
  bool err_is_terminal_;
  Palette out_palette_;
  Palette err_palette_;
  std::string held_;
  std::vector<std::string> allowed_;
  std::optional<Diagnostic> write_fault_;
  bool write_fault_is_reported_ = false;
  bool progress_is_shown_ = false;
  bool has_reminded_ = false;
};

}  // namespace flowsim::cli
