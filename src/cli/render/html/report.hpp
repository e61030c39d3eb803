#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.hpp"
#include "jobs/preview/report/recording.hpp"
#include "jobs/test/suite.hpp"

/// The file that --report writes: one page that fetches nothing, and is always under 5 MB.
///
/// The page is drawn in the browser, by the scripts in page/, from JSON that page/data.d.ts
/// describes. report.cpp writes that JSON, with less and less `Detail` until it fits; run_data.cpp
/// writes the part for one recording; and page.cpp puts it all in one file.
namespace flowsim::cli {

constexpr std::size_t kMostPageBytes = 5'000'000;

/// `recording` is empty if the preview failed before it ran. It failed if there is an error among
/// `diagnostics`.
std::string render_html(const std::optional<report::Recording>& recording,
                        const std::vector<Diagnostic>& diagnostics);

/// The suite must have been run with `RunOptions::records`. The page is under `most_bytes`, which
/// must leave room for its scripts.
std::string render_html(const testing::SuiteResult& suite, std::size_t most_bytes = kMostPageBytes);

}  // namespace flowsim::cli
