#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.hpp"
#include "cli/commands/command.hpp"

/// Flags that several commands share.
namespace flowsim::cli {

Flag source_flag(std::string& source);
/// Repeats. With none given, the working folder is the source.
Flag sources_flag(std::vector<std::string>& sources);
std::vector<std::string> catalog_paths(const std::vector<std::string>& sources);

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

/// Fails unless the SQL is given in just one way, and as SQL rather than as the name of its file.
Status check_sql_or_file(const std::string& sql, const std::string& file, std::string_view command);

}  // namespace flowsim::cli
