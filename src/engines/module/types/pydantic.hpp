#pragma once

#include <string>
#include <vector>

#include "engines/module/types/model.hpp"

namespace flowsim::module {

struct PydanticModels {
  /// It needs the modules `builtins`, `pydantic` and `typing`, each under its name after `_`.
  std::string text;
  /// It also needs `_Lenient`, `_Unknown`, `_Published` and `_Open`.
  bool is_lenient = false;
  /// Some field has the name of a method of every model, which pydantic warns of.
  bool shadows_methods = false;
};

/// A class for each object, nested as the objects are, and an alias for each other declaration.
PydanticModels write_models(const std::vector<Declaration>& declarations, bool has_open_source);

}  // namespace flowsim::module
