#include "catalog/spec/grammar.hpp"

namespace flowsim::spec {
namespace {

/// Checks what steps share, and gives the `collection`.
Field open_step(const Field& body, yaml::Names keys) {
  body.object(keys);
  body.optional("description").string();
  return body.required("collection");
}

decltype(Step::action) read_action(const std::string& kind, const Field& body, Files& files) {
  if (kind == "advance") return Advance{body.duration().value_or(Duration{0})};
  if (kind == "at") return At{body.instant().value_or(Instant{})};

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

Test read_test(const Field& field, Files& files) {
  const bool is_bare_list = !field.node()->is_object();
  if (!is_bare_list) field.object({"steps", "description", "expectPubId", "delete"});
  field.optional("description").string();

  Test test;
  for (const Field& step : (is_bare_list ? field : field.required("steps")).list()) {
    const std::size_t errors_before = step.error_count();
    const auto [kind, body] =
        step.variant({"ingest", "verify", "advance", "at", "seedState", "verifyState"});
    if (!body) continue;
    Step read{{kind, step.node()->entries.front().key->where()}, read_action(kind, body, files)};
    if (step.error_count() == errors_before) test.steps.push_back(std::move(read));
  }
  return test;
}

}  // namespace flowsim::spec
