#include "engines/stream/streaming/program.hpp"

#include <fmt/core.h>

#include "base/suggest.hpp"
#include "engines/stream/bind/binder.hpp"

namespace flowsim::stream {
namespace {

Result<const spec::Transform*> only_transform(const spec::Derive& derive, const Script& script,
                                              const Node& stream) {
  const spec::Transform* found = nullptr;
  std::vector<std::string> names;
  for (const spec::Transform& transform : derive.transforms) {
    names.push_back(transform.name.value);
    if (transform.name.value == stream.name) found = &transform;
  }
  if (!found) {
    return script
        .fault("unknown-stream", stream, fmt::format("no transform is named `{}`", stream.name))
        .with_hint(did_you_mean(stream.name, names,
                                "a stream has the name of the transform that feeds it"));
  }
  for (const spec::Transform& transform : derive.transforms) {
    if (transform.lambda_where)
      return error("bad-query", transform.lambda_where, "a stream derivation has no lambdas");
    if (&transform == found || transform.disabled) continue;
    return error("bad-query", transform.name.where,
                 fmt::format("the query does not read `{}`", transform.name.value))
        .with_hint("a windowed query reads one stream; merge sources in a SQLite derivation first");
  }
  return found;
}

}  // namespace

Result<std::shared_ptr<const SelectProgram>> SelectProgram::compile(
    std::shared_ptr<const Script> script, std::shared_ptr<const Select> select,
    std::shared_ptr<const Definition> definition, Duration read_delay) {
  auto program = std::make_shared<SelectProgram>();
  program->select_ = TRY(compile_select(*script, std::move(select), read_delay));
  if (definition) program->select_.undeclared = definition->awaited;
  program->definition_ = std::move(definition);
  for (const sql::Token& token : script->tokens) {
    if (!token.is(";")) program->fingerprint_.append(token.text).append(" ");
  }
  program->script_ = std::move(script);
  TRY(program->open({}));
  return program;
}

Result<std::shared_ptr<const engine::Program>> compile_derivation(const spec::Derive& derive,
                                                                  Diagnostics& notes) {
  const auto script = TRY(parse_script(std::get<spec::UsingStream>(derive.code).query));
  const Node& select = script->statements.back();
  const Node* window = select.is(Node::Kind::Select) ? window_of(select) : nullptr;
  const Node* stream = window != nullptr ? &window->children.front() : nullptr;
  if (!stream || !stream->is(Node::Kind::Table) || stream->is_table ||
      select.find(Node::Kind::With)) {
    return script
        ->fault("not-windowed", select,
                "a derivation's query is one SELECT over a window of its stream")
        .with_hint(
            "select FROM tumble(…), hop(…) or session(…); other queries would wait for the end of "
            "input");
  }
  const spec::Transform& transform = *TRY(only_transform(derive, *script, *stream));

  std::shared_ptr<Definition> definition;
  for (const Node& statement : std::span{script->statements}.first(script->statements.size() - 1)) {
    if (definition || !statement.is(Node::Kind::CreateStream) || statement.name != stream->name) {
      return script->fault("bad-query", statement,
                           "only its stream's CREATE STREAM may come before a derivation's SELECT");
    }
    definition = TRY(Definition::compile(*script, statement));
  }
  report_idle_settings(*script, {&select}, notes);
  const Environment environment{[&](const Node& name) -> Result<Relation> {
    return definition ? definition->relation() : Relation{name.name};
  }};
  const auto bound = TRY(bind_select(*script, select, environment, notes));
  if (definition) definition->await_columns_of(*bound);
  return TRY(SelectProgram::compile(script, bound, definition, transform.read_delay));
}

}  // namespace flowsim::stream
