#pragma once

#include <memory>
#include <string>

#include "data/doc/value.hpp"

namespace flowsim::module {

/// The JSON that a module has asked Flow to keep for it. It lives here and not in the child, so a
/// restart is just a new instance, and only what the module really returned can reach that.
class ConnectorState {
 public:
  /// An absent value gives `{}`.
  explicit ConnectorState(doc::Value initial);
  ConnectorState(const ConnectorState&) = delete;
  ConnectorState& operator=(const ConnectorState&) = delete;
  ~ConnectorState();

  /// Applies `updated` as a merge patch (RFC 7396): to the state, or else to nothing. So either
  /// way, a property that is null is dropped.
  void update(doc::Value updated, bool is_merge_patch);
  std::string to_json() const;

 private:
  struct Tree;
  std::unique_ptr<Tree> tree_;
};

}  // namespace flowsim::module
