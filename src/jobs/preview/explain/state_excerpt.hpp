#pragma once

#include <functional>
#include <set>
#include <string>

#include "data/doc/builder.hpp"
#include "data/doc/document.hpp"

namespace flowsim::explain {

/// Cuts a module's large state down to what a story needs of it.
class StateExcerpt {
 public:
  /// Takes the shuffle key, an array, of a read that the story has.
  void mind(doc::Value shuffle_key);

  /// `state` without the properties, at any depth, that are the same in `other`. Modules mostly
  /// keep their state by key, so where an object has a property that is named for a part of a
  /// shuffle key in mind and differs, those of other keys are left out too.
  doc::Document of(doc::Value state, doc::Value other) const;

 private:
  void write(doc::Value value, doc::Value other, doc::Builder& out) const;

  std::set<std::string, std::less<>> names_;
};

}  // namespace flowsim::explain
