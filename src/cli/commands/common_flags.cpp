#include "cli/commands/common_flags.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/codes.hpp"
#include "base/files.hpp"
#include "base/parallel.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "catalog/spec/load.hpp"
#include "cli/render/reports/formats.hpp"

namespace flowsim::cli {

Flag source_flag(std::string& source) {
  return text_flag("--source", "PATH", source,
                   "The catalog: a file, or a folder that holds flow.yaml (default: .)")
      .offering(Flag::Offers::Files);
}

Flag sources_flag(std::vector<std::string>& sources) {
  return list_flag("--source", "PATH", sources,
                   "A catalog: a file, or a folder that holds flow.yaml (default: .). Repeats")
      .offering(Flag::Offers::Files);
}

std::vector<std::string> catalog_paths(const std::vector<std::string>& sources) {
  std::vector<std::string> paths;
  paths.reserve(sources.size());
  for (const std::string& source : sources) paths.push_back(spec::catalog_path(source));
  if (paths.empty()) paths.push_back(spec::catalog_path("."));
  return paths;
}

Flag format_flag(std::string& format) {
  return choice_flag("--format", report_format_names(), format,
                     "Report for people, as one line of JSON, or as GitHub annotations")
      .under(Head::Output);
}

Flag allow_flag(std::vector<std::string>& allowed, std::span<const std::string_view> codes,
                const std::string& what) {
  Flag flag =
      list_flag("--allow", "CODE", allowed, "Silence " + what + ". Repeats").under(Head::Output);
  flag.choices.assign(codes.begin(), codes.end());
  flag.take = [&allowed, codes, what](const std::string& code) -> Status {
    if (std::find(codes.begin(), codes.end(), code) == codes.end()) {
      return bad_flag_value(fmt::format("`{}` is not the code of {}", code, what))
          .with_hint(did_you_mean(code, codes,
                                  "errors cannot be silenced; use one of " + join(codes, ", ")));
    }
    allowed.push_back(code);
    return {};
  };
  return flag;
}

Flag allow_any_flag(std::vector<std::string>& allowed) {
  static const std::vector<std::string_view> kCodes = [] {
    std::vector<std::string_view> names = code_names();
    std::erase_if(names, [](std::string_view name) {
      return (find_code(name)->traits & (Code::kWarning | Code::kNote)) == 0;
    });
    return names;
  }();
  return allow_flag(allowed, kCodes, "a warning or a note");
}

Flag shards_flag(std::uint64_t& shards) {
  return number_flag("--shards", 1, 1024, shards,
                     "Split each derivation over N shards, up to 1024, by Flow's hash (default: 1)")
      .under(Head::Running);
}

Flag jobs_flag(std::uint64_t& jobs) {
  jobs = core_count();
  return number_flag("--jobs", 1, 1024, jobs,
                     "Use up to N threads. Results do not depend on it (default: one a core)")
      .under(Head::Running);
}

Flag report_flag(std::string& path) {
  const auto take = [&path](const std::string& given) {
    path = given;
    return given.empty() || given == "-" ? bad_flag_value("name a file, such as run.html")
                                         : Status{};
  };
  return {.name = "--report",
          .value_name = "FILE",
          .help = "Also write an HTML page that draws what ran, and says why each document came",
          .take = take,
          .offers = Flag::Offers::Files,
          .head = Head::Output};
}

Flag seed_flag(std::uint64_t& seed) {
  return number_flag("--seed", 0, UINT64_MAX, seed, "Seed all random numbers with N (default: 0)")
      .under(Head::Running);
}

Flags module_flags(Limits& limits) {
  return under(Head::Limits,
               {
                   number_flag("--max-seconds", 1, UINT32_MAX, limits.module_seconds,
                               "Limit a module's loading, or one of its transactions, by the wall "
                               "clock (default: 30)"),
                   switch_flag("--allow-net", limits.modules_reach_network,
                               "Let modules reach the network, and Deno download their imports"),
               });
}

Flags limit_flags(Limits& limits) {
  return under(
      Head::Limits,
      {
          size_flag("--max-document", limits.document_bytes,
                    "Limit one input or derived document (default: 64MiB)"),
          number_flag("--max-steps", 1, UINT64_MAX / 1000, limits.steps,
                      "Limit SQLite's steps for one lambda on one document (default: 100000000)"),
          number_flag("--max-depth", 1, UINT32_MAX - 1, limits.depth,
                      "Limit derivation hops from an input document (default: 10000)"),
          size_flag("--max-memory", limits.memory_bytes,
                    "Limit state, pending reads and open transactions (default: 4GiB)"),
      });
}

Status check_sql_or_file(const std::string& sql, const std::string& file,
                         std::string_view command) {
  if (sql.empty() == file.empty()) {
    return bad_flag_value("give the SQL either as an argument or with --file")
        .with_hint(fmt::format("see `flowsim {} --help`", command));
  }
  if (!sql.ends_with(".sql") || !disk().exists(sql)) return {};
  return bad_flag_value(fmt::format("`{}` is a file, and not SQL", sql))
      .with_hint("write --file " + sql);
}

}  // namespace flowsim::cli
