#include "catalog/spec/grammar.hpp"

namespace flowsim::spec {
namespace {

/// Checks what steps share, and gives the `collection`.
Field open_step(const Field& body, yaml::Names keys) {
  body.object(keys);
  body.optional("description").string();
  return body.required("collection");
}

VerifyQuery read_verify_query(const Field& body, Files& files) {
  const bool is_mapping = body.object({"query", "rows", "equals", "description"});
  body.optional("description").string();
  VerifyQuery step{files.text(body.required("query"))};
  const Field rows = body.optional("rows");
  const Field equals = body.optional("equals");
  if (is_mapping && static_cast<bool>(rows) == static_cast<bool>(equals)) {
    body.report(
        error("bad-value", body.where(), "a verifyQuery has exactly one of `rows` and `equals`")
            .with_hint("list the rows to expect, or give a second query that must agree"));
  }
  if (rows) step.rows = files.documents(rows);
  if (equals) step.equals = files.text(equals);
  return step;
}

Fuzz read_fuzz(const Field& body) {
  constexpr std::int64_t kDefaultRuns = 200;
  // A bare `- fuzz:` takes the defaults.
  const Field given = body.or_null();
  given.object({"runs", "collections", "description"});
  given.optional("description").string();
  Fuzz step{static_cast<std::uint64_t>(
      given.optional("runs").integer(1, UINT32_MAX).value_or(kDefaultRuns))};
  for (const Field& name : given.optional("collections").list())
    step.collections.push_back(name.located_string());
  return step;
}

Replay read_replay(const Field& body, Files& files) {
  body.object({"fixture", "timeField", "description"});
  body.optional("description").string();
  Replay step{files.existing_path(body.required("fixture"))};
  const Field time_field = body.optional("timeField");
  if (const auto text = time_field.string()) {
    step.time_field = doc::Pointer::parse(*text);
    if (!step.time_field || text->empty()) time_field.mismatch("a JSON pointer, such as /paid_at");
  }
  return step;
}

decltype(Step::action) read_action(const std::string& kind, const Field& body, Files& files) {
  if (kind == "advance") return Advance{body.duration().value_or(Duration{0})};
  if (kind == "at") return At{body.instant().value_or(Instant{})};
  if (kind == "verifyQuery") return read_verify_query(body, files);
  if (kind == "fuzz") return read_fuzz(body);
  if (kind == "replay") return read_replay(body, files);

  if (kind == "seedState") {
    const Field collection = open_step(body, {"collection", "key", "sql", "description"});
    body.optional("key").list();
    return SeedState{collection.located_string(), body.optional("key").node(),
                     files.text(body.required("sql"))};
  }
  if (kind == "verifyState") {
    const Field collection = open_step(body, {"collection", "query", "rows", "description"});
    return VerifyState{collection.located_string(), files.text(body.required("query")),
                       files.documents(body.required("rows"))};
  }
  const Field collection = open_step(body, {"collection", "documents", "description"});
  const Documents documents = files.documents(body.required("documents"));
  if (kind == "verify") return Verify{read_source(collection), documents};
  return Ingest{collection.located_string(), documents};
}

}  // namespace

Assumption read_assumption(const Field& field) {
  field.object({"keys", "schema", "description"});
  field.optional("description").string();
  return {.has_unique_keys = field.optional("keys").one_of({"unique"}).has_value(),
          .schema = field.optional("schema").node()};
}

Test read_test(const Field& field, Files& files) {
  const bool is_bare_list = !field.node()->is_object();
  if (!is_bare_list) field.object({"steps", "description", "expectPubId", "delete"});
  field.optional("description").string();

  Test test;
  for (const Field& step : (is_bare_list ? field : field.required("steps")).list()) {
    const std::size_t errors_before = step.error_count();
    const auto [kind, body] = step.variant({"ingest", "verify", "advance", "at", "seedState",
                                            "verifyState", "verifyQuery", "fuzz", "replay"});
    if (!body) continue;
    Step read{{kind, step.node()->entries.front().key->where()}, read_action(kind, body, files)};
    if (step.error_count() == errors_before) test.steps.push_back(std::move(read));
  }
  return test;
}

}  // namespace flowsim::spec
