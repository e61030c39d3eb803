#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/files.hpp"
#include "base/process.hpp"

namespace flowsim::module {

/// A limit of wall time, which starts when it is first asked about. Most replies are already there
/// when they are wanted, and never make anyone look at the clock.
class Deadline {
 public:
  explicit Deadline(std::chrono::milliseconds allowed) : allowed_{allowed} {}
  std::chrono::milliseconds time_left();

 private:
  std::chrono::milliseconds allowed_;
  std::optional<std::chrono::steady_clock::time_point> end_;
};

/// A child process that takes lines and gives lines. It never waits to write without also reading,
/// so neither side can block the other, however much each has to say.
class Worker {
 public:
  /// What `receive` found. `text` lasts until the next call of any kind.
  struct Received {
    enum class Kind {
      Reply,
      /// A line of its standard error.
      Printed,
      /// It closed its output, as a process does that ends.
      Ended,
      OutOfTime,
      TooLong,
    };

    Kind kind;
    std::string_view text;
  };

  /// A failure has the code `code` and no location.
  static Result<std::unique_ptr<Worker>> start(Launch launch, std::string code);

  /// Whole lines are appended here, and are sent as the child takes them.
  std::string& requests() { return requests_; }
  bool has_unsent_requests() const { return sent_ < requests_.size(); }
  /// Sends and takes in what it can without waiting, to keep the child busy.
  void exchange();
  Received receive(Deadline& deadline, std::size_t longest_reply);

  void send_signal(int number) const { child_.send_signal(number); }
  /// After `Ended`: "exited with status 1" or the like.
  std::string describe_end();

 private:
  /// What has come in through one pipe.
  struct Incoming {
    Descriptor pipe;
    std::string bytes;
    std::size_t taken = 0;
    /// There is no line end between `taken` and here.
    std::size_t searched = 0;

    std::size_t waiting() const { return bytes.size() - taken; }
    void read_some();
    std::optional<std::string_view> take_line();
  };

  explicit Worker(Child child) : child_{std::move(child)} {}
  void transfer(std::chrono::milliseconds wait, bool takes_replies);
  void write_some();

  Child child_;
  Descriptor request_pipe_;
  /// We hold the child's end too. A write to a dead child then fills the pipe, and raises no
  /// signal.
  Descriptor request_pipe_far_end_;
  std::string requests_;
  std::size_t sent_ = 0;
  Incoming replies_;
  Incoming printed_;
};

}  // namespace flowsim::module
