#pragma once

#include "engines/stream/lower/lower.hpp"
#include "engines/stream/lower/measure.hpp"
#include "engines/stream/lower/row_translator.hpp"

namespace flowsim::stream::lower {

/// The measure for one of a window's aggregates, with its names still to be given. Refuses one that
/// `form` cannot compute as the query does.
Result<Measure> measure_for(const Script& script, const Expression& call,
                            const Aggregate& aggregate, const RowTranslator& rows, Form form);

}  // namespace flowsim::stream::lower
