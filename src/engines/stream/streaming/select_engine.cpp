#include <fmt/core.h>

#include "data/doc/json_parser.hpp"
#include "data/doc/json_writer.hpp"
#include "engines/stream/bind/differences.hpp"
#include "engines/stream/functions/install.hpp"
#include "engines/stream/streaming/program.hpp"
#include "engines/stream/streaming/row_mapper.hpp"
#include "engines/stream/streaming/window_output.hpp"

namespace flowsim::stream {
namespace {

doc::Value pack_array(std::span<const doc::Value> items, doc::Builder& out) {
  out.clear();
  out.array_of(items);
  return out.view();
}

class SelectEngine final : public engine::Engine {
 public:
  explicit SelectEngine(const SelectProgram& program)
      : program_{program}, select_{program.select()} {}

  Status prepare(const engine::OpenRequest& request) {
    database_ = TRY(
        open_database({request.limits.steps, request.random, request.saved, request.saved_file}));
    differences_.emplace(*database_);
    if (program_.definition())
      caster_.emplace(TRY(RowCaster::prepare(*program_.definition(), *database_)));
    if (select_.window) {
      reader_.emplace(TRY(RowReader::prepare(select_, *database_)));
      output_.emplace(TRY(WindowOutput::prepare(select_, *database_)));
      windower_.emplace(*select_.window, request.start);
    } else {
      mapper_.emplace(TRY(RowMapper::prepare(program_.script(), select_, *database_)));
    }
    return request.starts_afresh() ? Status{} : restore();
  }

  Status read(const engine::Read& read, engine::Host& host) override {
    database_->start_work(host.now());
    doc::Value document = read.message.document.root();
    if (caster_) document = TRY(caster_->conform(document));
    if (mapper_) {
      const doc::Value row = TRY(mapper_->map(document, read.message.published, warnings_));
      return row ? host.emit(read.id, row).at(select_.where) : Status{};
    }
    RowReader::Row row;
    TRY(reader_->read(document, read.message.published, row));
    return add_to_window(read, row, host).at(select_.where);
  }

  Status commit(engine::Host& host) override {
    TRY(with_windower(&Windower::commit, host));
    if (differences_->has_news()) differences_->report(program_.script(), warnings_);
    if (!warnings_.empty()) host.warn(std::exchange(warnings_, {}));
    return {};
  }
  Status fire_timer(engine::Host& host) override {
    return with_windower(&Windower::fire_timer, host);
  }
  Status drain(engine::Host& host) override { return with_windower(&Windower::drain, host); }
  std::optional<Instant> next_timer() const override {
    return windower_ ? windower_->next_timer() : std::nullopt;
  }
  bool holds_results() const override { return windower_ && windower_->holds_results(); }

  Result<std::string> save() override {
    TRY(store_windows());
    return database_->save();
  }
  Status save_to(OpenFile& file) override {
    TRY(store_windows());
    return database_->save_to(file);
  }

 private:
  Status store_windows() {
    TRY(database_->execute_own(
        "CREATE TABLE IF NOT EXISTS open_windows (query TEXT, windows TEXT, rows_given INTEGER, "
        "random INTEGER); DELETE FROM open_windows;"));
    const std::string query{program_.fingerprint()};
    const std::string windows =
        doc::to_json((windower_ ? windower_->save() : mapper_->save()).root());
    const sql::Database::Unlimited unlimited{*database_};
    auto insert = TRY(database_->prepare_own("INSERT INTO open_windows VALUES (?, ?, ?, ?)"));
    insert.bind_text(1, query);
    insert.bind_text(2, windows);
    insert.bind_integer(3, output_ ? static_cast<std::int64_t>(output_->rows_given()) : 0);
    insert.bind_integer(4, static_cast<std::int64_t>(database_->random().state()));
    return insert.run();
  }

  Status restore() {
    auto saved =
        database_->prepare_own("SELECT query, windows, rows_given, random FROM open_windows");
    if (!saved || !TRY(saved->step()) || saved->text_at(0) != program_.fingerprint())
      return query_changed(select_.where);
    if (output_) output_->rows_given() = static_cast<std::uint64_t>(saved->integer_at(2));
    database_->random() = Random{static_cast<std::uint64_t>(saved->integer_at(3))};
    doc::Builder windows;
    if (doc::JsonParser{}.parse(saved->text_at(1), windows, 2 * kMaxNesting)) {
      return error("bad-state", select_.where, "the saved windows are damaged");
    }
    return (windower_ ? windower_->restore(windows.view()) : mapper_->restore(windows.view()))
        .at(select_.where);
  }

  Status add_to_window(const engine::Read& read, const RowReader::Row& row, engine::Host& host) {
    WindowRow windowed{
        .time = row.time, .time_is_clock = row.time_is_clock, .origin = read.message.origin};
    if (row.time_is_clock) host.windowed_by_clock(select_.window_where);
    if (!row.partition.empty()) windowed.partition = pack_array(row.partition, partition_);
    if (row.is_admitted) {
      windowed.group = pack_array(select_.measures.key.of(row.measures), packed_);
      windowed.arguments = select_.measures.arguments.of(row.measures);
    }
    const auto present = [&](std::span<const GroupResult> groups) {
      return output_->present(groups, read.id, host);
    };
    const bool is_late = TRY(windower_->add(windowed, host.now(), present));
    return row.is_admitted ? tell_of_row(read, windowed, is_late, host) : Status{};
  }

  Status tell_of_row(const engine::Read& read, const WindowRow& row, bool is_late,
                     engine::Host& host) const {
    if (read.tells_of_windowing) {
      const Instant missed = is_late ? windower_->too_late_until(row) : Instant::min();
      TRY(host.row_windowed(read.id, {row.time, row.group, missed}));
    }
    if (!is_late) return {};
    return host.dropped_late_row(read.id, [&] { return windower_->mover_past(row); });
  }

  Status with_windower(Status (Windower::*step)(Instant, ResultSink), engine::Host& host) {
    if (!windower_) return {};
    const auto present = [&](std::span<const GroupResult> groups) {
      return output_->present(groups, std::nullopt, host);
    };
    return ((*windower_).*step)(host.now(), present).at(select_.where);
  }

  const SelectProgram& program_;
  const StreamingSelect& select_;
  std::unique_ptr<sql::Database> database_;  // Declared first, so closed last.
  std::optional<Differences> differences_;
  /// Those that the host has not heard yet.
  Diagnostics warnings_;
  std::optional<RowCaster> caster_;
  /// Without a window it has the first, and with one the other three.
  std::optional<RowMapper> mapper_;
  std::optional<RowReader> reader_;
  std::optional<WindowOutput> output_;
  std::optional<Windower> windower_;
  doc::Builder partition_;
  doc::Builder packed_;
};

}  // namespace

Result<std::unique_ptr<engine::Engine>> SelectProgram::open(
    const engine::OpenRequest& request) const {
  auto opened = std::make_unique<SelectEngine>(*this);
  TRY(opened->prepare(request));
  return opened;
}

}  // namespace flowsim::stream
