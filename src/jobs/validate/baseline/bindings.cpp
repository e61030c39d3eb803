#include "jobs/validate/baseline/bindings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <variant>

#include "data/doc/agreement.hpp"
#include "data/doc/json_writer.hpp"

namespace flowsim::baseline {
namespace {

/// A binding's resource as a document, from its file if it names one.
doc::Document read_resource(const spec::Catalog& catalog, const yaml::Node& written) {
  const auto file = catalog.file_contents.find(&written);
  const yaml::Node* const* parsed =
      file == catalog.file_contents.end() ? nullptr : std::get_if<const yaml::Node*>(&file->second);
  return yaml::to_document(parsed ? **parsed : written);
}

/// What a binding is known by, the surest first. Flow pairs bindings by the path that the connector
/// gives their resources, which a spec that was pulled from Flow records. Offline there is
/// otherwise only the resource itself.
std::vector<std::string> identities_of(const spec::Catalog& catalog,
                                       const spec::Task::Binding& binding) {
  if (binding.resource == nullptr) return {};
  const doc::Document document = read_resource(catalog, *binding.resource);
  const doc::Value resource = document.root();
  if (!resource.is_object()) return {doc::to_json(resource)};
  std::vector<std::string> identities;
  if (const doc::Value path = resource.find("_meta").find("path"); path.is_array()) {
    identities.push_back(doc::to_json(path));
  }
  identities.push_back(doc::to_json(doc::without_meta(resource).root()));
  return identities;
}

using BackfillCounters = std::map<std::string, std::uint32_t>;

void check_backfill(const BackfillCounters& published, const spec::Catalog& catalog,
                    const spec::Task::Binding& binding, Diagnostics& found) {
  for (const std::string& identity : identities_of(catalog, binding)) {
    const auto was = published.find(identity);
    if (was == published.end()) continue;
    if (binding.backfill.value >= was->second) return;
    found.add(
        error("backfill-lowered", binding.backfill.where,
              fmt::format("this binding of {} was published with backfill {}, and now has {}",
                          binding.source.collection.value, was->second, binding.backfill.value))
            .with_hint(fmt::format("Flow lets it only go up: write `backfill: {}`", was->second)));
    return;
  }
}

}  // namespace

bool compare_materializations(const spec::Catalog& before, const spec::Catalog& after,
                              Diagnostics& found) {
  bool compared_any = false;
  for (const spec::Task& is : after.materializations) {
    const auto was = std::ranges::find_if(before.materializations, [&](const spec::Task& one) {
      return one.name.value == is.name.value && !one.in_side_file && !one.deleted;
    });
    if (was == before.materializations.end() || is.in_side_file || is.deleted) continue;
    compared_any = true;
    if (is.is_reset || is.broken) continue;
    BackfillCounters published;
    for (const spec::Task::Binding& binding : was->bindings) {
      for (const std::string& identity : identities_of(before, binding)) {
        published.emplace(identity, binding.backfill.value);
      }
    }
    for (const spec::Task::Binding& binding : is.bindings) {
      if (!binding.disabled) check_backfill(published, after, binding, found);
    }
  }
  return compared_any;
}

}  // namespace flowsim::baseline
