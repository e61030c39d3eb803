#include "engines/stream/lower/closing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "engines/stream/lower/comments.hpp"
#include "engines/stream/lower/layout.hpp"

// Shards share nothing, so there can be no watermark for the whole stream. Each group has its own,
// and the shuffle keeps a group on one shard. A row raises its group's watermark, which closes the
// windows that it has passed. A group that falls quiet would then stay open for ever, so each row
// is also read a second time, after a `readDelay`, and that closes every window that holds it.
//
// Neither read compares a row's time with a clock, so a backfill gives what the live run gave.

namespace flowsim::stream::lower {
namespace {

constexpr std::string_view kCurrentRowTable = R"(
-- The document that is being read. Its group is worked out once, and left here for the statements
-- that follow.
CREATE TABLE current_row (id INTEGER PRIMARY KEY, grp TEXT, row_time INTEGER);
INSERT INTO current_row (id) VALUES (1);)";

constexpr std::string_view kWatermarksTable = R"(
-- A row for each group, kept for ever so that a window that has closed never opens again.
CREATE TABLE watermarks (
  grp TEXT PRIMARY KEY,        -- The values that tell groups apart, as a JSON array.
  row_time INTEGER NOT NULL,   -- Of the row that arrived last.
  ${last_stop}
  watermark INTEGER NOT NULL   -- Windows that stop at or before this are closed.
) WITHOUT ROWID;)";

constexpr std::string_view kWindowsTable = R"(
-- The open windows, each with its keys and its running figures. Those have no type, so that SQLite
-- keeps each value as it came.
CREATE TABLE windows (
  grp TEXT NOT NULL,
  ${part}
  start INTEGER NOT NULL,
  stop INTEGER NOT NULL,
  ${columns}
  PRIMARY KEY (grp, stop${and_part})
) WITHOUT ROWID;)";

constexpr std::string_view kValuesTable = R"(
-- The distinct values behind ${readers}, and how often each came.
-- They are filed by pane, which is a time that lies in just the same windows as their rows.
CREATE TABLE ${table} (
  grp TEXT NOT NULL,
  ${part}
  pane INTEGER NOT NULL,
  value NOT NULL,
  ${written}
  times INTEGER NOT NULL,
  PRIMARY KEY (grp${and_part}, pane, value)
) WITHOUT ROWID;
${index})";

constexpr std::string_view kNoteCurrentRow = R"(
${why}
${allow}
UPDATE current_row SET (grp, row_time) = (
  SELECT ${group},
         row_time
  FROM (SELECT ${time} AS row_time)
)
WHERE id = 1;)";

constexpr std::string_view kRaiseByRow = R"(
${why}
-- flowsim: allow insert-before-read
INSERT INTO watermarks (grp, row_time, watermark)
SELECT ${group}, row_time, row_time${less}
FROM (SELECT ${time} AS row_time)
WHERE true
ON CONFLICT DO UPDATE SET
  row_time = excluded.row_time,
  watermark = max(watermark, excluded.watermark);)";

constexpr std::string_view kRaiseByTimer = R"(
-- Raise the group's watermark past every window that this row could have opened.
UPDATE watermarks
SET watermark = max(
  watermark,
  ${size} + ${time}
)
WHERE grp = ${group};)";

constexpr std::string_view kAddToWindows = R"(
${why}
${allow}
${with}
INSERT INTO windows (
  ${columns}
)
SELECT ${shares}
FROM arrival, placed
${where}
ON CONFLICT DO UPDATE SET
  ${merges};)";

constexpr std::string_view kPlaceInSession = R"(
WITH
  arrival AS (
    SELECT * FROM watermarks WHERE grp = ${group}
  ),
  placed (start, stop) AS (
    SELECT row_time, max(row_time + ${gap}, coalesce(max(stop), row_time))
    FROM arrival LEFT JOIN windows
      ON windows.grp = arrival.grp AND stop >= row_time AND start <= row_time + ${gap}
  ))";

// Open sessions never overlap and each lasts a gap or more, so a row touches two at most, and the
// earlier of those stops within a gap of it.
constexpr std::string_view kOverlappingSessions = R"(
FROM watermarks
  JOIN windows AS earlier USING (grp)
  JOIN windows AS later USING (grp)
WHERE grp = ${group}
  AND earlier.stop BETWEEN row_time AND row_time + ${gap}
  AND later.stop > earlier.stop AND later.start <= earlier.stop)";

constexpr std::string_view kJoinSessions = R"(
-- That session may now overlap the one before it. If so, fold the earlier into the later, and
-- drop it.
INSERT INTO windows (
  ${columns}
)
SELECT ${moved}
${overlapping}
ON CONFLICT DO UPDATE SET
  ${merges};

DELETE FROM windows
WHERE grp = ${group} AND stop = (
  SELECT earlier.stop
  ${overlapping}
);)";

constexpr std::string_view kKeepValue = R"(
-- Keep the row's value for ${readers}.
${allow}
INSERT INTO ${table} (${columns})
SELECT ${values}
FROM ${from}
${where}
ON CONFLICT DO UPDATE SET times = times + 1${respell};)";

constexpr std::string_view kPublish = R"(
-- Publish the group's windows that the watermark has reached.
WITH
  finished AS (
    SELECT ${items}
    FROM watermarks JOIN windows AS w USING (grp)
    WHERE grp = ${group} AND stop <= watermark
  )${comma}
  ${ranked}
SELECT ${document}
FROM ${last}
${where})";

constexpr std::string_view kRank = R"(
ranked AS (
  SELECT *, row_number() OVER (
    PARTITION BY ${partition}
    ${order}
  ) AS place
  FROM finished
  ${having}
))";

constexpr std::string_view kRememberLastStop = R"(
-- Remember where the last of them stopped. A row up to then would have joined it, and so is late.
UPDATE watermarks
SET last_stop = coalesce(
  (SELECT max(stop) FROM windows WHERE windows.grp = watermarks.grp AND stop <= watermark),
  last_stop
)
WHERE grp = ${group};)";

constexpr std::string_view kForgetWindows = R"(
-- Forget them.
DELETE FROM windows
WHERE grp = ${group}
  AND stop <= (SELECT watermark FROM watermarks WHERE grp = ${group});)";

constexpr std::string_view kForgetValues = R"(
-- Forget the values from before the first open window, or all of them if none is open.
DELETE FROM ${table}
WHERE grp = ${group}
  AND pane < coalesce(
    (SELECT start FROM windows WHERE grp = ${group} ORDER BY stop LIMIT 1),
    9e18
  );)";

/// Fills the patterns above from one outline.
class ClosingWriter {
 public:
  ClosingWriter(const Outline& outline, const Target& target)
      : outline_{outline}, target_{target}, is_session_{outline.placement.is_session()} {
    std::vector<std::string> splitting;
    std::vector<std::string> ranked;
    for (const Outline::GroupKey& key : outline.keys) {
      (key.splits_watermark ? splitting : ranked).push_back(unwrapped(key.value.sql));
      notes_current_row_ = notes_current_row_ || (key.splits_watermark && !key.pointer);
    }
    group_formula_ = fill("json_array(${keys})", {{"keys", comma_list(splitting)}});
    group_ = notes_current_row_ ? "(SELECT grp FROM current_row WHERE id = 1)" : group_formula_;
    time_ = notes_current_row_ ? "(SELECT row_time FROM current_row WHERE id = 1)"
                               : outline.time.micros;
    if (!ranked.empty()) part_ = fill("json_array(${keys})", {{"keys", comma_list(ranked)}});

    for (const Measure& measure : outline.measures) {
      for (const Measure::RunningFigure& figure : measure.running_figures())
        figures_.push_back(figure);
      const auto shares_table = [&](const Measure* other) {
        return other->values_table == measure.values_table;
      };
      if (measure.needs_values() && std::ranges::none_of(value_keepers_, shares_table))
        value_keepers_.push_back(&measure);
    }
  }

  std::string tables() const {
    std::string columns;
    for (const Outline::GroupKey& key : outline_.keys) columns += key.column + ",\n";
    for (const Measure::RunningFigure& figure : figures_) columns += figure.column + ",\n";
    const std::string_view last_stop =
        "last_stop INTEGER,           -- Of the last session to close.";
    return paragraphs({heading("The state that each shard keeps."),
                       notes_current_row_ ? fill(kCurrentRowTable, {}) : "",
                       fill(kWatermarksTable, {{"last_stop", is_session_ ? last_stop : ""}}),
                       fill(kWindowsTable, {{"part", part_definition()},
                                            {"columns", trim(columns)},
                                            {"and_part", and_part()}}),
                       for_each_values_table(&ClosingWriter::values_table)}) +
           "\n";
  }

  std::string arrive() const {
    return paragraphs({heading("Runs as each row arrives."), note_current_row(), raise_by_row(),
                       add_to_windows(), is_session_ ? join_sessions() : "",
                       for_each_values_table(&ClosingWriter::keep_value), close()}) +
           "\n";
  }

  std::string timer() const {
    const std::string purpose = fmt::format(
        "Runs {} after each row was published, in case its group has fallen quiet. It publishes "
        "and forgets windows just as {} does, so keep the two in step.",
        spell_duration(outline_.wait), kArriveFile);
    const std::string raise =
        fill(kRaiseByTimer, {{"size", size()}, {"time", time_}, {"group", group_}});
    return paragraphs({heading(purpose), note_current_row(), raise, close()}) + "\n";
  }

 private:
  std::string size() const { return std::to_string(outline_.placement.size().count()); }
  std::string_view and_part() const { return part_.empty() ? "" : ", part"; }
  std::string_view part_definition() const {
    return part_.empty() ? ""
                         : "part TEXT NOT NULL,   -- The keys that are ranked, as a JSON array.";
  }

  std::string heading(std::string_view purpose) const {
    return sql_heading(outline_, target_, purpose);
  }

  std::string for_each_values_table(std::string (ClosingWriter::*write)(const Measure&)
                                        const) const {
    std::vector<std::string> texts;
    texts.reserve(value_keepers_.size());
    for (const Measure* keeper : value_keepers_) texts.push_back((this->*write)(*keeper));
    return join(texts, "\n\n");
  }

  std::string readers_of(const Measure& keeper) const {
    std::vector<std::string> readers;
    for (const Measure& measure : outline_.measures) {
      if (measure.values_table == keeper.values_table) readers.push_back(measure.column);
    }
    return join(readers, ", ");
  }

  std::string values_table(const Measure& keeper) const {
    const std::string index =
        fmt::format("CREATE INDEX {0}_by_pane ON {0} (grp, pane);", keeper.values_table);
    return fill(kValuesTable,
                {{"index", part_.empty() ? "" : index},
                 {"readers", readers_of(keeper)},
                 {"table", keeper.values_table},
                 {"part", part_definition()},
                 {"written", keeper.aggregate.compares_instants
                                 ? "written TEXT NOT NULL,   -- The least spelling of the instant."
                                 : ""},
                 {"and_part", and_part()}});
  }

  std::string note_current_row() const {
    if (!notes_current_row_) return "";
    const std::string why =
        fmt::format("Work out the row's group and its time. {}", kWhyTimeIsTakenApart);
    return fill(kNoteCurrentRow, {{"why", comment("--", why)},
                                  {"allow", allow_comment(target_)},
                                  {"group", group_formula_},
                                  {"time", unwrapped(outline_.time.micros)}});
  }

  std::string raise_by_row() const {
    std::string why = "Raise the group's watermark to the row's time";
    if (outline_.delay > Duration{0})
      why += fmt::format(", less the delay of {}", spell_duration(outline_.delay));
    why += ".";
    if (is_session_)
      why += " It stays a microsecond behind, since a row at a session's stop joins it.";
    if (!outline_.filter.empty()) why += " A row that the query's WHERE rejects does this too.";
    if (!notes_current_row_) why += fmt::format(" {}", kWhyTimeIsTakenApart);
    const std::int64_t behind = outline_.delay.count() + (is_session_ ? 1 : 0);
    return fill(kRaiseByRow, {{"why", comment("--", why)},
                              {"group", group_},
                              {"less", behind > 0 ? fmt::format(" - {}", behind) : ""},
                              {"time", unwrapped(time_)}});
  }

  std::vector<std::string> window_columns() const {
    std::vector<std::string> columns{"grp", "start", "stop"};
    if (!part_.empty()) columns.emplace_back("part");
    for (const Outline::GroupKey& key : outline_.keys) columns.push_back(key.column);
    for (const Measure::RunningFigure& figure : figures_) columns.push_back(figure.column);
    return columns;
  }

  std::string merges() const {
    std::vector<std::string> merges;
    // An upsert has to set something, and in a tumble or a hop this changes nothing.
    if (is_session_ || figures_.empty()) merges.emplace_back("start = min(start, excluded.start)");
    for (const Measure::RunningFigure& figure : figures_)
      merges.push_back(figure.column + " = " + figure.merged);
    return join(merges, ",\n");
  }

  std::string add_to_windows() const {
    std::vector<std::string> shares{"grp, start, stop"};
    if (!part_.empty()) shares.push_back(part_);
    for (const Outline::GroupKey& key : outline_.keys) shares.push_back(unwrapped(key.value.sql));
    for (const Measure::RunningFigure& figure : figures_) shares.push_back(figure.share);

    std::string why = "Add the row to each window that holds it, unless that has closed.";
    std::string_view is_open = "stop > watermark";
    if (is_session_) {
      why =
          "Add the row to a session, which stops a gap after it, or where the last session within "
          "its reach does. It is late if that has closed, or if it would have joined one that has.";
      is_open = "stop > watermark AND (last_stop IS NULL OR row_time > last_stop)";
    } else if (outline_.placement.calendar()) {
      why += " A time outside the calendar has NULL bounds, which the table refuses.";
      is_open = "(stop > watermark OR stop IS NULL)";
    }
    const std::string with =
        is_session_
            ? fill(kPlaceInSession, {{"group", group_}, {"gap", size()}})
            : outline_.placement.with_placed("SELECT * FROM watermarks WHERE grp = " + group_);
    return fill(kAddToWindows, {{"why", comment("--", why)},
                                {"allow", allow_comment(target_, {"insert-before-read"})},
                                {"with", with},
                                {"columns", comma_list(window_columns())},
                                {"shares", comma_list(shares)},
                                {"where", where_all({is_open, outline_.filter})},
                                {"merges", merges()}});
  }

  std::string join_sessions() const {
    std::vector<std::string> moved = window_columns();
    for (std::string& column : moved) column.insert(0, column == "stop" ? "later." : "earlier.");
    const std::string overlapping =
        fill(kOverlappingSessions, {{"group", group_}, {"gap", size()}});
    return fill(kJoinSessions, {{"overlapping", overlapping},
                                {"columns", comma_list(window_columns())},
                                {"moved", comma_list(moved)},
                                {"group", group_},
                                {"merges", merges()}});
  }

  // A session's pane is where it started when the row came. It only grows, so it keeps that time.
  std::string keep_value(const Measure& keeper) const {
    const Scalar& value = keeper.argument;
    std::vector<std::string> columns{"grp", "pane", "value", "times"};
    std::vector<std::string> values{
        "grp", is_session_ ? "start" : unwrapped(outline_.placement.pane_of("row_time")),
        unwrapped(keeper.aggregate.compares_instants ? value.micros : value.sql), "1"};
    if (keeper.aggregate.compares_instants) {
      columns.emplace_back("written");
      values.push_back(value.sql);
    }
    if (!part_.empty()) {
      columns.emplace_back("part");
      values.push_back(part_);
    }
    return fill(
        kKeepValue,
        {{"readers", readers_of(keeper)},
         {"allow", allow_comment(target_, {"insert-before-read"})},
         {"table", keeper.values_table},
         {"columns", join(columns, ", ")},
         {"respell",
          keeper.aggregate.compares_instants ? ", written = min(written, excluded.written)" : ""},
         {"values", comma_list(values)},
         {"from", is_session_ ? "watermarks JOIN windows USING (grp)" : "watermarks"},
         {"where",
          where_all({"grp = " + group_, is_session_ ? "row_time BETWEEN start AND stop" : "",
                     admitted_value(value)})}});
  }

  /// SQLite may test the terms of a WHERE in any order, and the value of a row that the query
  /// rejects may be one that cannot be computed.
  std::string admitted_value(const Scalar& value) const {
    std::string is_there = value.sql + " IS NOT NULL";
    if (!value.may_be_null()) return outline_.filter;
    if (outline_.filter.empty()) return is_there;
    return fill("CASE WHEN ${filter}\n     THEN ${is_there} END",
                {{"filter", unwrapped(outline_.filter)}, {"is_there", is_there}});
  }

  std::string rank() const {
    const Outline::Ranking& ranking = *outline_.ranking;
    const std::string order = comma_list(ranking.order);
    return fill(kRank, {{"partition", comma_list(ranking.partition)},
                        {"order", order.empty() ? "" : fill("ORDER BY ${it}", {{"it", order}})},
                        {"having", where_all({unwrapped(outline_.having)})}});
  }

  std::string publish() const {
    std::vector<std::string> items{"start, stop"};
    for (const std::string& text : outline_.bound_texts()) items.push_back(text);
    for (const Outline::GroupKey& key : outline_.keys) items.push_back(key.column);
    const std::string in_window =
        fmt::format("WHERE grp = w.grp AND pane >= w.start AND pane < w.stop{}",
                    part_.empty() ? "" : " AND part = w.part");
    for (const Measure& measure : outline_.measures) {
      for (const std::string& item : measure.read_out(in_window)) items.push_back(item);
    }
    const auto& ranking = outline_.ranking;
    const std::string where = ranking ? fmt::format("WHERE place <= {}", ranking->count)
                                      : where_all({unwrapped(outline_.having)});
    return fill(kPublish, {{"items", comma_list(items)},
                           {"group", group_},
                           {"comma", ranking ? "," : ""},
                           {"ranked", ranking ? rank() : ""},
                           {"document", outline_.document()},
                           {"last", ranking ? "ranked" : "finished"},
                           {"where", where}}) +
           ";";
  }

  std::string forget_values(const Measure& keeper) const {
    return fill(kForgetValues, {{"table", keeper.values_table}, {"group", group_}});
  }

  std::string close() const {
    return paragraphs({publish(), is_session_ ? fill(kRememberLastStop, {{"group", group_}}) : "",
                       fill(kForgetWindows, {{"group", group_}}),
                       for_each_values_table(&ClosingWriter::forget_values)});
  }

  const Outline& outline_;
  const Target& target_;
  bool is_session_;
  /// A computed key would be tiresome to read, and slow to run, in every statement.
  bool notes_current_row_ = false;
  /// Over a row.
  std::string group_formula_;
  /// What any statement can say for the row's group, and for its time.
  std::string group_;
  std::string time_;
  /// Over a row: the keys that share a watermark. Empty if there are none.
  std::string part_;
  std::vector<Measure::RunningFigure> figures_;
  /// For each table of values, the first measure to read it.
  std::vector<const Measure*> value_keepers_;
};

}  // namespace

std::vector<NewFile> closing_files(const Outline& outline, const Target& target) {
  const ClosingWriter writer{outline, target};
  return {{std::string{kTablesFile}, writer.tables()},
          {std::string{kArriveFile}, writer.arrive()},
          {std::string{kTimerFile}, writer.timer()}};
}

}  // namespace flowsim::stream::lower
