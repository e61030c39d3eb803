#include "engines/sqlite/program.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "data/sql/analysis/inert.hpp"
#include "engines/sqlite/shard.hpp"

namespace flowsim::sqlite {
namespace {

/// A column that is just a parameter takes the name of its field.
std::string property_for(const std::string& column, const std::vector<Parameter>& parameters) {
  for (const Parameter& parameter : parameters) {
    if (parameter.name == column) return parameter.projection.field;
  }
  return column;
}

void note_undeclared(const Parameter& parameter, Location where,
                     const engine::TransformSource& reading, Lambda& lambda) {
  const doc::Pointer& pointer = parameter.projection.extractor.pointer;
  const auto is_same = [&](const engine::UndeclaredField& f) { return f.pointer == pointer; };
  if (std::any_of(lambda.undeclared.begin(), lambda.undeclared.end(), is_same)) return;
  lambda.undeclared.push_back(
      {pointer, warning("parameter-never-bound", std::move(where),
                        fmt::format("{} was always NULL: no document read from {} had {}",
                                    parameter.name, reading.source->name, pointer.text()))
                    .with_hint("check its spelling against the documents")});
}

void compile_statement(const sql::StatementText& text, const engine::TransformSource& reading,
                       sql::Database& database, Lambda& lambda, Diagnostics& diagnostics) {
  Statement statement{text};
  const auto prepared = collect(database.prepare(text, &statement.accesses), diagnostics);
  if (!prepared || reading.source->broken) return;

  for (const std::string& name : prepared->parameter_names()) {
    auto parameter = resolve_parameter(name, *reading.source);
    if (!parameter) {
      parameter.error().where = prepared->locate_parameter(name);
      diagnostics.add(std::move(parameter.error()));
      continue;
    }
    if (!parameter->declared) {
      note_undeclared(*parameter, prepared->locate_parameter(name), reading, lambda);
    }
    statement.parameters.push_back(std::move(*parameter));
  }
  const auto columns = prepared->column_names();
  for (const std::string& column : columns) {
    statement.properties.push_back(property_for(column, statement.parameters));
  }
  // Flow goes by the column's name, which without an AS is the text of the call, `json_object(…)`.
  statement.column_is_document = columns.size() == 1 && to_lower(columns[0]).starts_with("json");
  lambda.statements.push_back(std::move(statement));
}

/// Without a `database`, only checks that the lambda is a block of statements.
Lambda compile_lambda(const engine::TransformSource& reading, sql::Database* database,
                      Diagnostics& diagnostics) {
  const spec::Transform& transform = *reading.transform;
  Lambda lambda;
  if (!transform.lambda) {
    diagnostics.add(error("missing-lambda",
                          transform.lambda_where ? transform.lambda_where : transform.where,
                          fmt::format("the `lambda` of {} must be SQL", transform.name.value))
                        .with_hint("write the SQL inline, or name a file that holds it"));
    return lambda;
  }
  const auto script =
      collect(sql::split_script(*transform.lambda, sql::Ending::Semicolon), diagnostics);
  if (!script || !database) return lambda;
  for (const auto& text : *script) compile_statement(text, reading, *database, lambda, diagnostics);
  return lambda;
}

bool writes_a_table(const Statement& statement) {
  return std::any_of(statement.accesses.begin(), statement.accesses.end(), [](const auto& access) {
    return access.kind != sql::Access::Kind::Read && access.kind != sql::Access::Kind::Call;
  });
}

}  // namespace

std::unique_ptr<Program> Program::compile(const engine::CompileRequest& request) {
  Diagnostics& diagnostics = request.diagnostics;
  const std::size_t errors_before = diagnostics.error_count();
  auto program = std::make_unique<Program>();
  program->where_ = request.derive.kind.where;
  for (const MappedText& block : request.derive.migrations()) {
    if (auto script = collect(sql::split_script(block, sql::Ending::Semicolon), diagnostics)) {
      const Location where = script->empty() ? block.locate(0) : script->front().locate();
      program->migrations_.push_back({block.text(), std::move(*script), where});
    }
  }
  // If the migrations failed, every lambda would fail too for want of their tables, so then the
  // lambdas are only split into statements.
  std::unique_ptr<sql::Database> database;
  if (diagnostics.error_count() == errors_before) {
    database =
        collect(program->open_state({.limits = request.limits}), diagnostics).value_or(nullptr);
  }
  bool is_sound = true;
  for (const engine::TransformSource& reading : request.transforms) {
    program->lambdas_.push_back(compile_lambda(reading, database.get(), diagnostics));
    is_sound = is_sound && !reading.source->broken;
  }
  return is_sound && diagnostics.error_count() == errors_before ? std::move(program) : nullptr;
}

engine::Traits Program::traits() const {
  const bool writes = std::any_of(lambdas_.begin(), lambdas_.end(), [](const Lambda& lambda) {
    return std::any_of(lambda.statements.begin(), lambda.statements.end(), writes_a_table);
  });
  return {.keeps_state = writes, .can_be_seeded = true, .streams_state = true};
}

std::vector<engine::CoverageUnit> Program::coverage_units() const {
  const auto scratch = sql::Database::open({});
  std::vector<engine::CoverageUnit> units;
  for (std::size_t transform = 0; transform < lambdas_.size(); ++transform) {
    const std::vector<Statement>& statements = lambdas_[transform].statements;
    for (std::size_t index = 0; index < statements.size(); ++index) {
      if (scratch && sql::is_inert(statements[index].text.text(), **scratch)) continue;
      units.push_back({transform, index, statements[index].text.locate()});
    }
  }
  return units;
}

Result<std::unique_ptr<sql::Database>> Program::open_state(
    const engine::OpenRequest& request) const {
  auto database = TRY(sql::Database::open(
      {request.limits.steps, request.random, request.saved, request.saved_file}));
  const bool is_new = request.starts_afresh();
  TRY(is_new ? create_flow_tables(*database) : restore_random(*database));
  TRY(migrate(*database, migrations_, is_new ? request.start : request.now, where_));
  return database;
}

Result<std::unique_ptr<engine::Engine>> Program::open(const engine::OpenRequest& request) const {
  return open_shard(TRY(open_state(request)), lambdas_);
}

}  // namespace flowsim::sqlite
