#include "engines/module/connector_state.hpp"

#include <nlohmann/json.hpp>

#include "data/doc/json_writer.hpp"

namespace flowsim::module {

// A packed document would be copied whole for each small patch.
struct ConnectorState::Tree {
  nlohmann::json root = nlohmann::json::object();
};

ConnectorState::ConnectorState(doc::Value initial) : tree_{std::make_unique<Tree>()} {
  if (initial) tree_->root = nlohmann::json::parse(doc::to_json(initial));
}

ConnectorState::~ConnectorState() = default;

void ConnectorState::update(doc::Value updated, bool is_merge_patch) {
  if (!is_merge_patch) tree_->root = nullptr;
  tree_->root.merge_patch(nlohmann::json::parse(doc::to_json(updated)));
}

std::string ConnectorState::to_json() const { return tree_->root.dump(); }

}  // namespace flowsim::module
