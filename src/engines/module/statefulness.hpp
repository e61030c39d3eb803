#pragma once

#include <string_view>

namespace flowsim::module {

/// Whether a module's source has anywhere to keep something from one read to the next: a field, a
/// variable outside its methods, or a state that it returns. It goes by words alone, and leans to
/// yes, so it is fit to decide on a warning but not to leave a check out.
bool seems_to_keep_state(std::string_view source);

}  // namespace flowsim::module
