#include "cli/manual/function_index.hpp"

#include <fmt/core.h>

#include <set>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "cli/commands/help.hpp"
#include "engines/stream/functions/table.hpp"

namespace flowsim::cli {
namespace {

using stream::Function;
using stream::ValueType;

constexpr std::string_view kFunctionsPage =
    R"(<!-- Generated from src/engines/stream/functions/table.cpp by write_manual. -->
# Functions of stream SQL

These are all the functions of [stream SQL](stream-sql.md), in queries, derivations and workloads.
Any other name is an error. Their names are not reserved, so a column may be called `latest`.

## Scalar functions

NULL in gives NULL out, except that `if` and `multi_if` choose among their values. `t` is an
[instant](clock.md) in any spelling. Times are read in UTC unless a `zone` such as `'Asia/Tokyo'` is
given. `json` is an object, an array or JSON text; other text has no properties.

{}
## Aggregates

Each works in a window and without one, and takes `FILTER (WHERE c)` after it. Rows where `x` or
`by` is NULL are skipped. Over no values, counts are 0, arrays are `[]` and the rest are NULL.

{}
## SQLite's own

These mean [what they do in SQLite](https://sqlite.org/lang_corefunc.html), and work anywhere:

{}
These aggregates and window functions are only for a SELECT that runs over tables:

{})";

std::string_view name_of_type(ValueType type) {
  switch (type) {
    case ValueType::Unknown: break;
    case ValueType::Boolean: return "bool";
    case ValueType::Integer: return "int64";
    case ValueType::Float: return "float";
    case ValueType::Text:
    case ValueType::String: return "string";
    case ValueType::Instant:
    case ValueType::WrittenTime: return "datetime64";
    case ValueType::Date: return "date";
    case ValueType::Array: return "array";
  }
  return "as given";
}

/// Neighbours with one meaning share a row.
std::string table_of_functions(Function::Kind kind) {
  std::string table = "| Function | Type | Gives |\n|---|---|---|\n";
  const auto functions = stream::all_functions();
  std::vector<std::string> signatures;
  for (std::size_t i = 0; i < functions.size(); ++i) {
    const Function& function = functions[i];
    if (function.kind != kind || function.meaning.empty()) continue;
    signatures.push_back(fmt::format("`{}`", function.signature()));
    if (i + 1 < functions.size() && functions[i + 1].meaning == function.meaning) continue;
    table += fmt::format("| {} | {} | {} |\n", join(signatures, ", "), name_of_type(function.gives),
                         function.meaning);
    signatures.clear();
  }
  return table;
}

std::string list_of_sqlites(bool are_scalar) {
  std::set<std::string_view> names;
  for (const Function& function : stream::all_functions()) {
    if (function.by == Function::By::Sqlite && function.meaning.empty() &&
        (function.kind == Function::Kind::Scalar) == are_scalar)
      names.insert(function.name);
  }
  return wrap_help(fmt::format("`{}`.", join(names, "`, `")));
}

}  // namespace

std::string function_index_page() {
  return fmt::format(kFunctionsPage, table_of_functions(Function::Kind::Scalar),
                     table_of_functions(Function::Kind::Aggregate), list_of_sqlites(true),
                     list_of_sqlites(false));
}

}  // namespace flowsim::cli
