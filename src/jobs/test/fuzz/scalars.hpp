#pragma once

#include <cstdint>

#include "base/random.hpp"
#include "base/time.hpp"
#include "data/doc/document.hpp"
#include "jobs/test/fuzz/demands.hpp"

/// Numbers and strings that aim at what a schema demands. They may miss, so they are validated.
///
/// A *pooled* value depends only on its index and on the demands. Fields that draw small indexes
/// therefore collide, even across collections, which is what makes keys repeat and joins meet.
namespace flowsim::testing {

doc::Document pooled_number(const Demands& demands, std::uint64_t index);
/// Any number, but often one at an edge: zero, negative, a bound, or a fraction such as 19.99.
doc::Document edgy_number(const Demands& demands, bool may_have_fraction, Random& random);

/// Dates and times lie near `now`.
doc::Document pooled_string(const Demands& demands, std::uint64_t index, Instant now);
doc::Document edgy_string(const Demands& demands, Instant now, Random& random);

}  // namespace flowsim::testing
