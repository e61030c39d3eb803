#pragma once

#include <array>
#include <string>
#include <string_view>

#include "base/files.hpp"
#include "base/temporary_folder.hpp"

/// Each target takes any bytes, and aborts if flowsim breaks a promise over them.
namespace flowsim::fuzz {

/// flow.yaml. A line `--- PATH` starts another file.
void try_catalog(std::string_view bytes);
/// The side file of the catalog in `depot`. One runs its tests, and the other `flowsim fuzz`.
void try_steps(std::string_view bytes);
void try_assume(std::string_view bytes);
/// Bare documents of that catalog's undefined source, as samples for `flowsim fuzz`.
void try_samples(std::string_view bytes);
/// All that a module's harness says after its greeting.
void try_replies(std::string_view bytes);
/// What Deno, Python and pyright print when they check a module.
void try_checker(std::string_view bytes);
/// Read both as a fixture and as bare documents.
void try_fixture(std::string_view bytes);
/// A YAML list: a schema, then documents for it.
void try_schema(std::string_view bytes);
/// Stream SQL to run and to compile, row windows and workloads, over a stream called `rides`.
void try_query(std::string_view bytes);
void try_compile(std::string_view bytes);
void try_row_windows(std::string_view bytes);
void try_workload(std::string_view bytes);
void try_duration(std::string_view bytes);
void try_instant(std::string_view bytes);
void try_cron(std::string_view bytes);

struct Target {
  std::string_view name;
  void (*run)(std::string_view bytes);
};

/// Each has a folder of that name in `seeds`.
inline constexpr std::array kTargets{
    Target{"catalog", try_catalog},
    Target{"fixture", try_fixture},
    Target{"schema", try_schema},
    Target{"query", try_query},
    Target{"workload", try_workload},
    Target{"duration", try_duration},
    Target{"instant", try_instant},
    Target{"cron", try_cron},
    Target{"steps", try_steps},
    Target{"assume", try_assume},
    Target{"samples", try_samples},
    Target{"replies", try_replies},
    Target{"checker", try_checker},
    Target{"compile", try_compile},
    Target{"row-windows", try_row_windows},
};

void require(bool holds, std::string_view promise);
/// It has a code and a message, points inside its file, and can be shown in every format.
void require_sound(const Diagnostic& diagnostic);
void require_sound(const Diagnostics& diagnostics);

/// From here on, `deno`, `python3` and `pyright` are a script that prints `output` and fails. So no
/// mutated module is ever run, and no runtime need be installed.
void let_runtimes_say(std::string_view output);

/// Bytes behind a path, for code that opens files itself.
class ScratchFile {
 public:
  explicit ScratchFile(std::string_view bytes);
  std::string path() const { return folder_.path() + "/scratch"; }

 private:
  TemporaryFolder folder_;
};

}  // namespace flowsim::fuzz
