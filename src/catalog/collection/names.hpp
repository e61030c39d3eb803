#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "catalog/spec/catalog.hpp"

namespace flowsim::collection {

/// A token is letters, digits, `_`, `.` and `-`. A path is tokens joined by single slashes.
enum class NameForm { Token, Path };

/// `what` is a noun such as "transform".
void check_name(const spec::Name& name, NameForm form, std::string_view what,
                Diagnostics& diagnostics);

/// Names that may not collide. Flow compares them with case and Unicode forms folded away.
class Namespace {
 public:
  void add(const spec::Name& name, Diagnostics& diagnostics);

 private:
  std::map<std::string, spec::Name> by_folded_name_;
};

/// The candidate that `name` was probably meant for: the first that it is the end of, as `orders`
/// is of `shop/orders`, or else the nearest within `edits`.
std::optional<std::string> likely_name(std::string_view name,
                                       std::span<const std::string> candidates, std::size_t edits);

}  // namespace flowsim::collection
