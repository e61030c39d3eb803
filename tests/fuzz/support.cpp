#include <cstdlib>
#include <fstream>
#include <iostream>
#include <utility>

#include "cli/render/diagnostic.hpp"
#include "data/doc/json_parser.hpp"
#include "fuzz/targets.hpp"

namespace flowsim::fuzz {
namespace {

TemporaryFolder make_scratch_folder() {
  auto folder = TemporaryFolder::create();
  require(static_cast<bool>(folder), "a scratch folder can be made");
  return std::move(folder).take();
}

}  // namespace

void require(bool holds, std::string_view promise) {
  if (holds) return;
  std::cerr << "broken promise: " << promise << '\n';
  std::abort();
}

void require_sound(const Diagnostic& diagnostic) {
  require(!diagnostic.code.empty() && !diagnostic.message.empty(), "a diagnostic says something");
  const Location& where = diagnostic.where;
  require(!where || where.offset <= where.file->text().size(), "a place is inside its file");
  require(cli::render(diagnostic).ends_with('\n'), "a diagnostic ends its line");
  require(static_cast<bool>(doc::parse_json(cli::render_json({diagnostic}))), "a report is JSON");
}

void require_sound(const Diagnostics& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics.sorted()) require_sound(diagnostic);
}

ScratchFile::ScratchFile(std::string_view bytes) : folder_{make_scratch_folder()} {
  std::ofstream file{path()};
  require((file << bytes).flush().good(), "a scratch file can be written");
}

}  // namespace flowsim::fuzz
