#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engines/engine.hpp"
#include "engines/stream/streaming/formulas.hpp"
#include "engines/stream/window/windower.hpp"

namespace flowsim::stream {

/// A SELECT that runs as its one stream flows: over windows, or else row by row.
struct StreamingSelect {
  using Part = FormulaList::Part;

  /// What the formulas over a row take as an input.
  struct Input {
    enum class Source { Column, Time, WindowStart, WindowEnd };

    Source source;
    std::string column;
  };
  /// Over every row.
  struct Admission {
    Formulas formulas;
    Part filter;
    Part partition;
    /// Empty if the time is that of `time_column`.
    Part time;
  };
  /// Over a row that is admitted.
  struct Measures {
    Formulas formulas;
    /// With a window: the group's key, and what each aggregate takes.
    Part key;
    Part arguments;
    /// Without one.
    Part columns;
  };
  /// Over a window's start, its end, a group's key, and its aggregates.
  struct Results {
    Formulas formulas;
    Part columns;
    Part order;
    Part limit_by;
    Part having;
  };

  std::shared_ptr<const Select> bound;
  /// The names for the part `columns`.
  std::vector<std::string> columns;
  Location where;
  std::vector<Input> inputs;
  std::vector<engine::UndeclaredField> undeclared;
  /// The column that holds a row's time, when the row has it. Otherwise the clock is its time.
  std::string time_column{kTimeColumn};
  Admission admission;
  Measures measures;
  /// A row-by-row `SELECT *` over a stream that declares no columns.
  bool keeps_all_columns = false;

  std::optional<WindowSpec> window;
  Location window_where;
  /// It reads what JoinedRows gives.
  bool is_joined = false;
  Results results;
  /// On all the rows that it ever gives.
  std::optional<std::uint64_t> limit;
};

/// `select` can stream. Its rows are read `read_delay` after they are published.
Result<StreamingSelect> compile_select(const Script& script, std::shared_ptr<const Select> select,
                                       Duration read_delay = {});

}  // namespace flowsim::stream
