#include "engines/stream/streaming/definition.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/suggest.hpp"
#include "data/doc/json_writer.hpp"
#include "engines/stream/bind/functions.hpp"
#include "engines/stream/streaming/row_scope.hpp"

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

bool reads_stream(const Node& core, const std::string& stream) {
  const Node* from = core.find(Node::Kind::From);
  return from != nullptr &&
         std::any_of(from->children.begin(), from->children.end(), [&](const Node& source) {
           return (source.is(Node::Kind::WindowSource) ? source.children.front() : source).name ==
                  stream;
         });
}

std::vector<engine::UndeclaredField> awaited_columns(const Script& script,
                                                     const Definition& definition) {
  std::set<std::string_view> named;
  const auto gather = [&](const Node& node) {
    if (node.is(Node::Kind::Column)) named.insert(node.name);
    return true;
  };
  for (const Node& statement : script.statements) {
    walk(statement, [&](const Node& node) {
      if (reads_stream(node, definition.name)) walk(node, gather);
      return true;
    });
  }
  std::vector<engine::UndeclaredField> awaited;
  for (const Definition::Column& column : definition.columns) {
    if (column.default_value || column.name == kTimeColumn || !named.contains(column.name))
      continue;
    awaited.push_back({doc::Pointer{}.child(column.name),
                       column_never_seen(column.where, column.name, definition.name)});
  }
  return awaited;
}

Result<Definition::Column> compile_column(const Script& script, const Node& written,
                                          const std::vector<std::string>& earlier) {
  if (std::count(earlier.begin(), earlier.end(), written.name) > 0) {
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
  const auto resolve = [&](const Node& node) -> Result<std::optional<std::size_t>> {
    if (!node.is(Node::Kind::Column) && !is_aggregate_call(node)) return std::nullopt;
    const auto found = std::find(earlier.begin(), earlier.end(), node.name);
    if (node.is(Node::Kind::Column) && found != earlier.end()) return found - earlier.begin();
    return script.fault("bad-query", node, "a default can read only the columns before it");
  };
  column.default_value = TRY(Formulas::compile(script, {{&written.children.front()}}, resolve));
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
    const double seconds =
        static_cast<double>(rows_made_ + 1) / definition_->settings.rows_per_second;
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

Result<std::shared_ptr<const Definition>> Definition::compile(const Script& script,
                                                              const Node& statement) {
  auto definition = std::make_shared<Definition>();
  definition->name = statement.name;
  definition->is_random = statement.is(Node::Kind::CreateRandomStream);
  definition->settings = TRY(Settings::of(script, statement));
  for (const Node* column : statement.find_all(Node::Kind::ColumnDefinition)) {
    definition->columns.push_back(TRY(compile_column(script, *column, definition->column_names())));
  }
  const Node& time = definition->settings.event_time_column;
  const auto names = definition->column_names();
  if (!time.name.empty() && std::count(names.begin(), names.end(), time.name) == 0) {
    return script
        .fault("unknown-column", time,
               fmt::format("{} has no column `{}`", statement.name, time.name))
        .with_hint(did_you_mean(time.name, names,
                                "for an expression, add a column that has it as its DEFAULT"));
  }
  definition->awaited = awaited_columns(script, *definition);
  const auto database = TRY(open_database({}));
  TRY(RowCaster::prepare(*definition, *database));
  return definition;
}

std::vector<std::string> Definition::column_names() const {
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const Column& column : columns) names.push_back(column.name);
  return names;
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
    if (column.name == definition_->settings.event_time_column.name)
      row_.key(kTimeColumn).value(values_.back());
  }
  row_.end();
  return row_.view();
}

std::shared_ptr<const engine::Program> stream_program(
    std::shared_ptr<const Definition> definition) {
  return std::make_shared<StreamProgram>(std::move(definition));
}

}  // namespace flowsim::stream
