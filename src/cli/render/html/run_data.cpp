#include "cli/render/html/run_data.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "data/doc/json_writer.hpp"
#include "jobs/preview/report/clip.hpp"

namespace flowsim::cli {
namespace {

/// An event refers only to earlier ones, so the first events of a recording stand by themselves.
class RunWriter {
 public:
  RunWriter(const report::Recording& recording, std::size_t most_events, std::size_t longest_text,
            Page& out)
      : counts_{recording.counts},
        events_{recording.events},
        most_events_{most_events},
        longest_text_{longest_text},
        is_cut_{events_.is_cut || events_.times.size() > most_events},
        out_{out} {}

  void write() {
    out_.begin_object();
    list("collections", counts_.collections);
    list("transforms", counts_.transforms);
    list("times", counts_.times);
    list("pendingReads", counts_.pending_reads);
    if (counts_.most_pending_reads != counts_.pending_reads) {
      list("mostPendingReads", counts_.most_pending_reads);
    }
    list("statements", events_.statements);
    list("documents", events_.documents);
    list("reads", events_.reads);
    list("windows", events_.windows);
    // Writing the reads has found how many of the states they refer to.
    list("states", std::span{events_.states}.first(states_used_));
    if (is_cut_) write_cut();
    out_.end();
  }

 private:
  template <typename Items>
  void list(std::string_view name, const Items& items) {
    out_.key(name).begin_array();
    for (const auto& one : items) {
      if (!out_.is_too_large()) item(one);
    }
    out_.end();
  }
  template <typename Value>
  void member(std::string_view name, const Value& value) {
    out_.key(name);
    item(value);
  }
  template <typename Value>
  void member(std::string_view name, const std::optional<Value>& value) {
    if (value) member(name, *value);
  }
  void json(std::string_view name, const doc::Document& document) {
    if (!document) return;
    out_.key(name).string(doc::to_json(report::clipped(document, longest_text_).root()));
  }

  void item(std::uint64_t number) { out_.integer(static_cast<std::int64_t>(number)); }
  void item(Instant instant) { out_.integer(unix_micros(instant)); }
  void item(Duration duration) { out_.integer(duration.count()); }
  void item(const std::string& text) { out_.string(abbreviate(text, longest_text_)); }

  void item(const report::Collection& collection) {
    out_.begin_object();
    member("name", collection.name);
    member("documents", collection.documents);
    out_.flag("isShown", collection.is_shown);
    if (!collection.state_rows.empty()) list("stateRows", collection.state_rows);
    out_.end();
  }

  void item(const report::Transform& transform) {
    out_.begin_object();
    member("name", transform.name);
    member("source", transform.source);
    member("target", transform.target);
    member("delay", transform.delay);
    member("reads", transform.reads_so_far.back());
    member("pending", transform.pending);
    if (is_cut_) list("readsSoFar", transform.reads_so_far);
    out_.end();
  }

  void item(const report::Statement& statement) {
    out_.begin_object();
    member("where", statement.where);
    member("text", statement.text);
    out_.end();
  }

  void item(const report::Document& document) {
    if (document.event >= most_events_) return;
    out_.begin_object();
    member("collection", document.collection);
    member("at", document.at);
    json("key", document.key);
    json("json", document.content);
    member("origin", document.origin);
    if (!document.causes.empty()) list("causes", document.causes);
    if (document.unlisted_causes > 0) member("moreCauses", document.unlisted_causes);
    out_.end();
  }

  void item(const report::Cause& cause) {
    out_.begin_object();
    member("read", cause.read);
    member("window", cause.window);
    member("statement", cause.statement);
    out_.end();
  }

  void item(const report::Read& read) {
    if (events_.documents[read.document].event >= most_events_) return;
    out_.begin_object();
    member("transform", read.transform);
    member("document", read.document);
    member("at", read.at);
    if (read.outcome && read.outcome->event <= most_events_) member("outcome", *read.outcome);
    out_.end();
  }

  void item(const report::Outcome& outcome) {
    out_.begin_object();
    json("shuffleKey", outcome.shuffle_key);
    member("previous", outcome.previous);
    member("emitted", outcome.emitted);
    list("changes", outcome.changes.rows);
    if (outcome.changes.unlisted > 0) member("moreChanges", outcome.changes.unlisted);
    member("state", outcome.state);
    if (outcome.state) states_used_ = std::max(states_used_, *outcome.state + 1);
    out_.flag("isLate", outcome.is_late);
    out_.flag("isUncommitted", !outcome.is_committed);
    out_.end();
  }

  void item(const sql::RowChange& change) {
    out_.begin_object();
    member("table", change.table);
    json("before", change.before);
    json("after", change.after);
    out_.end();
  }

  void item(const explain::StateChange& change) {
    out_.begin_object();
    out_.flag("isPart", !change.is_whole);
    json("before", change.before);
    json("after", change.after);
    out_.end();
  }

  void item(const report::Window& window) {
    if (window.event >= most_events_) return;
    out_.begin_object();
    member("collection", window.collection);
    json("group", window.group);
    member("start", window.start);
    member("end", window.end);
    member("closedAt", window.closed_at);
    list("reads", window.rows);
    out_.end();
  }

  void write_cut() {
    const std::size_t listed = std::min(events_.times.size(), most_events_);
    out_.key("cut").begin_object();
    member("events", listed);
    member("at", listed > 0 ? events_.times[listed - 1] : counts_.times.front());
    out_.end();
  }

  const report::Counts& counts_;
  const report::Events& events_;
  std::size_t most_events_;
  std::size_t longest_text_;
  bool is_cut_;
  Page& out_;
  std::size_t states_used_ = 0;
};

}  // namespace

void write_run_data(const report::Recording& recording, std::size_t most_events,
                    std::size_t longest_text, Page& out) {
  RunWriter{recording, most_events, longest_text, out}.write();
}

}  // namespace flowsim::cli
