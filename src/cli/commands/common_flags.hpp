#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.hpp"
#include "cli/commands/command.hpp"
#include "sim/plan/compile.hpp"

/// Flags that several commands share.
namespace flowsim::cli {

Flag source_flag(std::string& source);
/// Repeats. With none given, the working folder is the source.
Flag sources_flag(std::vector<std::string>& sources);
std::vector<std::string> catalog_paths(const std::vector<std::string>& sources);
Flag baseline_flag(std::string& baseline, std::string help);

Flag format_flag(std::string& format);
/// `what` is what has these codes, such as "a finding".
Flag allow_flag(std::vector<std::string>& allowed, std::span<const std::string_view> codes,
                const std::string& what);
/// `--allow` for a command that runs stream SQL, whose run can give most warnings and notes.
Flag allow_any_flag(std::vector<std::string>& allowed);
Flag shards_flag(std::uint64_t& shards);
Flag jobs_flag(std::uint64_t& jobs);
Flag report_flag(std::string& path);
Flag seed_flag(std::uint64_t& seed);
Flags limit_flags(Limits& limits);
/// For the commands that may run a TypeScript or Python module.
Flags module_flags(Limits& limits);

/// Compiles a catalog and reports its errors and warnings. Nothing if there were errors.
std::optional<plan::Plan> load_plan(const std::string& source, const Limits& limits,
                                    Console& console);

}  // namespace flowsim::cli
