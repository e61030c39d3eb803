#include "engines/stream/streaming/program.hpp"

#include <utility>

namespace flowsim::stream {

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

Diagnostic query_changed(Location where) {
  return error("query-changed", std::move(where), "the saved state was not left by this query")
      .with_hint("restore the query, or start from a new folder");
}

}  // namespace flowsim::stream
