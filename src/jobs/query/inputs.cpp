#include "jobs/query/inputs.hpp"

#include <fmt/core.h>

#include <memory>

namespace flowsim::query {
namespace {

class QueryRouter {
 public:
  QueryRouter(const QueryInputs& inputs, bool ignore_unknown)
      : inputs_{inputs}, ignore_unknown_{ignore_unknown} {}

  sim::Routing route(const std::string& name) {
    if (const auto exact = inputs_.streams.find(name); exact != inputs_.streams.end())
      return to(exact->second.collection);
    if (const auto source = inputs_.catalog_sources.find(name);
        source != inputs_.catalog_sources.end())
      return to(source->second);

    const auto stream = inputs_.streams.find(std::string{last_segment(name)});
    if (stream == inputs_.streams.end()) {
      if (ignore_unknown_) return sim::Route{};
      return sim::Route{.collection = inputs_.unread, .is_read = false};
    }
    const std::string& first_name = long_names_.emplace(stream->first, name).first->second;
    if (first_name == name) return to(stream->second.collection);
    return sim::Refusal{
        error("unknown-stream", {},
              fmt::format("the stream `{}` could be {} or {}", stream->first, first_name, name))
            .with_hint("write the collection's whole name in double quotes")};
  }

 private:
  sim::Route to(plan::CollectionId id) const {
    return {.collection = id, .is_read = true, .needs_uuid = inputs_.needs_uuids};
  }

  const QueryInputs& inputs_;
  bool ignore_unknown_;
  /// For each stream that was matched by a last segment, the whole name that matched it first.
  std::map<std::string, std::string> long_names_;
};

}  // namespace

void QueryInputs::add_catalog_sources(const plan::Plan& plan, const plan::DerivationSet& running) {
  needs_uuids = plan.catalog != nullptr;
  for (plan::DerivationId id = 0; id < running.size(); ++id) {
    const plan::Derivation& derivation = plan.derivations[id];
    const bool is_of_catalog = derivation.spec != nullptr;
    if (!is_of_catalog || !running[id]) continue;
    for (const plan::Transform& transform : derivation.transforms)
      catalog_sources[plan.collections[transform.source].name] = transform.source;
  }
}

sim::Router QueryInputs::router(bool ignore_unknown) const {
  // Copies of the function have to share what it remembers.
  return [shared = std::make_shared<QueryRouter>(*this, ignore_unknown)](std::string_view name) {
    return shared->route(std::string{name});
  };
}

void QueryInputs::report_unfed(const sim::Simulation& simulation, Diagnostics& warnings) const {
  for (const auto& [name, input] : streams) {
    if (!input.needs_input || simulation.has_published(input.collection)) continue;
    warnings.add(
        warning("unfed-stream", input.needs_input, fmt::format("nothing fed the stream `{}`", name))
            .with_hint(fmt::format("pass --input {}=FILE, or a fixture that has it", name)));
  }
}

std::string_view last_segment(std::string_view name) {
  const std::size_t slash = name.rfind('/');
  return slash == std::string_view::npos ? name : name.substr(slash + 1);
}

Result<std::optional<plan::CollectionId>> find_by_stream_name(
    std::span<const collection::Collection> collections, const std::string& name) {
  std::optional<plan::CollectionId> found;
  for (plan::CollectionId id = 0; id < collections.size(); ++id) {
    const std::string& full = collections[id].name;
    if (full != name && last_segment(full) != name) continue;
    if (found) {
      return error("unknown-stream", {},
                   fmt::format("`{}` could be {} or {}", name, collections[*found].name, full))
          .with_hint("write the collection's whole name in double quotes");
    }
    found = id;
  }
  return found;
}

}  // namespace flowsim::query
