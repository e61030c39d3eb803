#include "cli/commands/query/entrances.hpp"

#include <fmt/core.h>

#include <memory>

namespace flowsim::cli {
namespace {

class QueryRouter {
 public:
  QueryRouter(const plan::QueryPlan& query, bool ignore_unknown)
      : query_{query}, ignore_unknown_{ignore_unknown} {}

  sim::Routing route(std::string_view name) {
    const auto& entrances = query_.entrances;
    if (const auto exact = entrances.find(std::string{name}); exact != entrances.end())
      return to(exact->second.collection);
    for (plan::DerivationId id = 0; id < query_.running.size(); ++id) {
      for (const plan::Transform& transform : query_.plan.derivations[id].transforms) {
        const bool is_catalog_source = query_.running[id] && transform.spec != nullptr;
        if (is_catalog_source && query_.plan.collections[transform.source].name == name)
          return to(transform.source);
      }
    }
    const auto short_named = entrances.find(std::string{plan::last_segment(name)});
    if (short_named == entrances.end())
      return ignore_unknown_ ? sim::Route{} : sim::Route{query_.unread, false};

    const auto [first, is_first] = long_names_.emplace(short_named->first, name);
    if (is_first || first->second == name) return to(short_named->second.collection);
    return sim::Refusal{
        error("unknown-stream", {},
              fmt::format("the stream `{}` could be {} or {}", first->first, first->second, name))
            .with_hint("write the collection's whole name in double quotes")};
  }

 private:
  /// Only a catalog's derivations have any use for a UUID.
  sim::Route to(plan::CollectionId id) const { return {id, true, query_.plan.catalog != nullptr}; }

  const plan::QueryPlan& query_;
  bool ignore_unknown_;
  std::map<std::string, std::string> long_names_;
};

}  // namespace

sim::Router query_router(const plan::QueryPlan& query, bool ignore_unknown) {
  return [router = std::make_shared<QueryRouter>(query, ignore_unknown)](std::string_view name) {
    return router->route(name);
  };
}

void report_unfed_streams(const plan::QueryPlan& query, sim::Simulation& simulation,
                          Diagnostics& warnings) {
  for (const auto& [name, entrance] : query.entrances) {
    if (!entrance.needs_input || simulation.has_published(entrance.collection)) continue;
    warnings.add(
        warning("unfed-stream", entrance.needs_input,
                fmt::format("nothing fed the stream `{}`", name))
            .with_hint(fmt::format("pass --input {}=FILE, or a fixture that has it", name)));
  }
}

}  // namespace flowsim::cli
