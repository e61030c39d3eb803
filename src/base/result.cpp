#include "base/result.hpp"

namespace flowsim {

void Failure::Delete::operator()(Diagnostic* boxed) const noexcept { delete boxed; }

Failure Failure::of(Diagnostic&& cause) { return {{new Diagnostic{std::move(cause)}, Delete{}}}; }

}  // namespace flowsim
