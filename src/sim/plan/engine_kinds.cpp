#include "sim/plan/engine_kinds.hpp"

#include <array>

#include "engines/module/program.hpp"
#include "engines/sqlite/program.hpp"
#include "engines/stream/streaming/program.hpp"

namespace flowsim::plan {
namespace {

void compile_sqlite(const engine::CompileRequest& request, Derivation& derivation) {
  auto program = sqlite::Program::compile(request);
  derivation.sqlite = program.get();
  derivation.program = std::move(program);
}

void compile_module(const engine::CompileRequest& request, Derivation& derivation) {
  // A project of several `files` has no module, and stays unsupported.
  if (!std::holds_alternative<spec::UsingModule>(request.derive.code)) return;
  auto program = std::make_shared<module::Program>(module::define(request), request.limits);
  derivation.module = &program->definition();
  derivation.program = std::move(program);
}

void compile_stream(const engine::CompileRequest& request, Derivation& derivation) {
  auto program = stream::compile_derivation(request.derive, request.advice);
  derivation.program = collect(std::move(program), request.diagnostics).value_or(nullptr);
}

constexpr std::array kEngineKinds{
    EngineKind{.name = "sqlite", .compile = compile_sqlite},
    EngineKind{.name = "typescript", .compile = compile_module},
    EngineKind{.name = "python", .compile = compile_module},
    EngineKind{.name = "stream", .compile = compile_stream, .is_extension = true},
};

}  // namespace

const EngineKind* find_engine_kind(const spec::Derive& derive) {
  for (const EngineKind& kind : kEngineKinds) {
    if (kind.name == derive.kind.value) return &kind;
  }
  return nullptr;
}

}  // namespace flowsim::plan
