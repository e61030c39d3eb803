// The stream SQL of a derivation `using: stream`.

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "base/suggest.hpp"
#include "engines/stream/bind/binder.hpp"
#include "engines/stream/bind/settings.hpp"
#include "engines/stream/streaming/chain.hpp"
#include "engines/stream/streaming/program.hpp"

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

Diagnostic not_windowed(const Script& script, const Node& where) {
  return script
      .fault("not-windowed", where,
             "a derivation's query is one SELECT over a window of its stream")
      .with_hint(
          "select FROM tumble(…), hop(…) or session(…); other queries, and table(…), would wait "
          "for "
          "the end of input");
}

Diagnostic misplaced_statement(const Script& script, const Node& statement) {
  return script.fault(
      "bad-query", statement,
      "only its stream's CREATE STREAM, and plain views, may come before a derivation's SELECT");
}

/// The CREATE STREAM before the last statement, or null.
Result<const Node*> find_creation(const Script& script) {
  const Node* creation = nullptr;
  for (const Node& statement : std::span{script.statements}.first(script.statements.size() - 1)) {
    if (statement.is(Node::Kind::CreatePlainView)) continue;
    if (creation != nullptr || !statement.is(Node::Kind::CreateStream))
      return misplaced_statement(script, statement);
    creation = &statement;
  }
  return creation;
}

/// `last` and the SELECTs that feed it, from the one that reads the stream.
Result<std::vector<std::shared_ptr<const Select>>> list_stages(const Script& script,
                                                               std::shared_ptr<const Select> last) {
  if (!last->is_windowed()) return not_windowed(script, *last->written);
  std::vector<std::shared_ptr<const Select>> stages;
  for (auto stage = std::move(last); stage; stage = stage->core().from.front().select) {
    for (const Source& source : stage->core().from) {
      if (source.written->is_table) return not_windowed(script, *source.written);
    }
    stages.push_back(stage);
  }
  std::reverse(stages.begin(), stages.end());
  return stages;
}

}  // namespace

Result<std::shared_ptr<const engine::Program>> compile_derivation(const spec::Derive& derive,
                                                                  Diagnostics& notes) {
  const auto script = TRY(parse_script(std::get<spec::UsingStream>(derive.code).query));
  const Node& select = script->statements.back();
  if (!select.is(Node::Kind::Select) || !aggregates_as_it_streams(select))
    return not_windowed(*script, select);
  const Node* creation = TRY(find_creation(*script));
  std::shared_ptr<Definition> definition;
  if (creation != nullptr) definition = TRY(Definition::compile(*script, *creation));
  const Environment environment{[&](const Node& name) -> Result<Relation> {
    if (!definition) return Relation{name.name};
    if (definition->name != name.name) return misplaced_statement(*script, *creation);
    return definition->relation();
  }};
  const auto bound = TRY(bind_select(*script, select, environment, notes));
  if (definition) definition->await_columns_of(*bound);
  const auto stages = TRY(list_stages(*script, bound));
  const Node& stream = *stages.front()->core().from.front().written;
  Duration read_delay = TRY(only_transform(derive, *script, stream))->read_delay;

  std::set<const Node*> streaming;
  std::vector<std::shared_ptr<const SelectProgram>> programs;
  for (const auto& stage : stages) {
    streaming.insert(stage->written);
    programs.push_back(TRY(SelectProgram::compile(
        script, stage, programs.empty() ? definition : nullptr, read_delay)));
    // A window's results are read as soon as they are made.
    if (stage->is_windowed()) read_delay = {};
  }
  report_idle_settings(*script, streaming, notes);
  return chain_selects(std::move(programs));
}

}  // namespace flowsim::stream
