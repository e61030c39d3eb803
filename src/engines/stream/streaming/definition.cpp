#include "engines/stream/streaming/definition.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/suggest.hpp"
#include "data/doc/json_writer.hpp"
#include "engines/stream/bind/binder.hpp"
#include "engines/stream/bind/settings.hpp"
#include "engines/stream/functions/install.hpp"

namespace flowsim::stream {
namespace {

/// As in `datetime64(3, 'Asia/Tokyo')`. Empty if the type names none.
Result<std::string> zone_of_type(const Script& script, const Node& column) {
  const std::size_t end = column.children.empty() ? column.last : column.children.front().first;
  for (std::size_t i = column.first + 1; i < end; ++i) {
    if (script.tokens[i].kind != sql::TokenKind::String) continue;
    auto zone = Zone::named(script.tokens[i].unquoted());
    if (zone) return script.tokens[i].unquoted();
    zone.error().where = script.locate(i);
    return std::move(zone).failure();
  }
  return "";
}

Result<Definition::Column> compile_column(const Script& script, const Node& written,
                                          const Relation& earlier) {
  if (earlier.find(written.name) != nullptr) {
    return script.fault("bad-query", written,
                        fmt::format("the column `{}` is defined twice", written.name));
  }
  const auto type = column_type_named(written.type_name);
  if (!type) {
    return script
        .fault("bad-query", written, fmt::format("there is no type `{}`", written.type_name))
        .with_hint("use string, int64, float, bool, datetime64, date, array or json");
  }
  Definition::Column column{written.name, *type, written.type_name, script.locate(written)};
  if (type == ColumnType::DateTime) column.zone = TRY(zone_of_type(script, written));
  if (written.children.empty()) return column;
  auto value = bind_expression(script, written.children.front(), earlier);
  if (!value && value.error().code == "unknown-column")
    return error("bad-query", value.error().where, "a default can read only the columns before it");
  const Expression bound = TRY(std::move(value));
  const Node* clock = nullptr;
  const auto input_of = [&](const Expression& part) -> std::optional<std::size_t> {
    if (!part.is(Expression::Kind::Column)) return std::nullopt;
    if (part.index >= earlier.columns.size()) clock = part.written;
    return part.index;
  };
  FormulaList list;
  FormulaList::Part whole;
  list.add(whole, bound);
  column.default_value = TRY(Formulas::compile(script, list, input_of, false));
  if (clock != nullptr)
    return script.fault("bad-query", *clock, "a default can read only the columns before it");
  return column;
}

class StreamEngine final : public engine::Engine {
 public:
  StreamEngine(const Definition* definition, Instant start)
      : definition_{definition}, start_{start} {}

  Status prepare(const engine::OpenRequest& request) {
    database_ = TRY(open_database({request.limits.steps, request.random}));
    if (definition_) caster_.emplace(TRY(RowCaster::prepare(*definition_, *database_)));
    return {};
  }

  Status read(const engine::Read& read, engine::Host& host) override {
    return pass_on(read.id, read.message.document.root(), host);
  }
  Status commit(engine::Host&) override { return {}; }

  // Each time is worked out from the start, so that rounding does not add up.
  std::optional<Instant> next_timer() const override {
    if (!definition_ || !definition_->is_random) return std::nullopt;
    const double seconds = static_cast<double>(rows_made_ + 1) / definition_->rows_per_second;
    return start_ + Duration{std::llround(seconds * 1e6)};
  }
  Status fire_timer(engine::Host& host) override {
    ++rows_made_;
    return pass_on(std::nullopt, {}, host);
  }

  Result<std::string> save() override {
    return error("bad-state", {}, "the streams of a query cannot be saved");
  }

 private:
  Status pass_on(std::optional<engine::ReadId> cause, doc::Value document, engine::Host& host) {
    database_->start_work(host.now());
    return host.emit(cause, caster_ ? TRY(caster_->conform(document)) : document);
  }

  const Definition* definition_;
  Instant start_;
  std::uint64_t rows_made_ = 0;
  std::unique_ptr<sql::Database> database_;
  std::optional<RowCaster> caster_;
};

class StreamProgram final : public engine::Program {
 public:
  explicit StreamProgram(std::shared_ptr<const Definition> definition)
      : definition_{std::move(definition)} {}

  Result<std::unique_ptr<engine::Engine>> open(const engine::OpenRequest& request) const override {
    auto opened = std::make_unique<StreamEngine>(definition_.get(), request.start);
    TRY(opened->prepare(request));
    return opened;
  }
  engine::Traits traits() const override {
    return {.keeps_state = true, .has_timers = true, .runs_on_one_shard = true};
  }
  std::span<const engine::UndeclaredField> undeclared_fields(std::size_t) const override {
    if (!definition_) return {};
    return definition_->awaited;
  }

 private:
  std::shared_ptr<const Definition> definition_;
};

}  // namespace

Result<std::shared_ptr<Definition>> Definition::compile(const Script& script,
                                                        const Node& statement) {
  auto definition = std::make_shared<Definition>();
  definition->name = statement.name;
  definition->is_random = statement.is(Node::Kind::CreateRandomStream);
  const Settings settings = TRY(Settings::of(script, statement));
  definition->watermark_interval = settings.watermark_interval.value_or(Duration{0});
  definition->rows_per_second = settings.rows_per_second;
  for (const Node* column : statement.find_all(Node::Kind::ColumnDefinition))
    definition->columns.push_back(TRY(compile_column(script, *column, definition->relation())));
  if (const Node* time = settings.event_time_column) {
    const Relation relation = definition->relation();
    if (relation.find(time->name) == nullptr) {
      return script
          .fault("unknown-column", *time,
                 fmt::format("{} has no column `{}`", statement.name, time->name))
          .with_hint(did_you_mean(time->name, relation.column_names(),
                                  "for an expression, add a column that has it as its DEFAULT"));
    }
    definition->event_time_column = time->name;
  }
  const auto database = TRY(open_database({}));
  TRY(RowCaster::prepare(*definition, *database));
  return definition;
}

Relation Definition::relation() const {
  Relation declared{
      .name = name, .extent = Relation::Extent::Declared, .watermark_interval = watermark_interval};
  for (const Column& column : columns) {
    ValueType type = value_type_of(column.type);
    if (column.name == event_time_column) {
      declared.clock_zone = column.zone;
      if (type != ValueType::Instant && type != ValueType::Date) type = ValueType::WrittenTime;
    }
    declared.columns.push_back({column.name, type, column.zone});
  }
  return declared;
}

void Definition::await_columns_of(const Select& select) {
  const auto sources = sources_by_id(select);
  const auto await = [&](const Expression& read) {
    if (!read.is(Expression::Kind::Column) || !read.written->is(Node::Kind::Column)) return;
    const Source& source = *sources.at(read.source);
    if (source.kind != Source::Kind::Stream || source.name != name || read.name == kTimeColumn)
      return;
    const Column& column = columns[read.index];
    const auto is_its = [&](const engine::UndeclaredField& field) {
      return field.never_seen.where.offset == column.where.offset;
    };
    if (column.default_value || std::any_of(awaited.begin(), awaited.end(), is_its)) return;
    awaited.push_back(
        {doc::Pointer{}.child(column.name), column_never_seen(column.where, column.name, name)});
  };
  for_each_select(select, [&](const Select& inner) {
    for_each_expression(inner, await);
    return true;
  });
}

Result<RowCaster> RowCaster::prepare(const Definition& definition, sql::Database& database) {
  RowCaster conformer{definition};
  for (const Definition::Column& column : definition.columns) {
    auto& fallback = conformer.defaults_.emplace_back();
    if (column.default_value)
      fallback.emplace(TRY(Evaluator::prepare(*column.default_value, database)));
  }
  conformer.cells_.resize(definition.columns.size());
  return conformer;
}

Result<doc::Value> RowCaster::conform(doc::Value document) {
  values_.clear();
  row_.clear();
  row_.begin_object();
  if (const doc::Value time = document.find(kTimeColumn)) row_.key(kTimeColumn).value(time);
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    const Definition::Column& column = definition_->columns[i];
    doc::Value given = document.find(column.name);
    if (!given) given = defaults_[i] ? TRY(defaults_[i]->run(values_)).front() : doc::Value::null();
    cells_[i].clear();
    if (!convert(given, column.type, cells_[i])) {
      return error("bad-column", column.where,
                   fmt::format("`{}` is {}, which is not of the type {}", column.name,
                               doc::to_brief_json(given), column.type_name));
    }
    values_.push_back(cells_[i].view());
    row_.key(column.name).value(values_.back());
    if (column.name == definition_->event_time_column) row_.key(kTimeColumn).value(values_.back());
  }
  row_.end();
  return row_.view();
}

std::shared_ptr<const engine::Program> stream_program(
    std::shared_ptr<const Definition> definition) {
  return std::make_shared<StreamProgram>(std::move(definition));
}

}  // namespace flowsim::stream
