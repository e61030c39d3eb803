#include "data/doc/json_parser.hpp"
#include "data/doc/json_writer.hpp"
#include "fuzz/targets.hpp"
#include "sim/input/fixture_reader.hpp"

namespace flowsim::fuzz {
namespace {

struct NeverWaits final : sim::Waiter {
  Result<bool> wait_for(int /*descriptor*/) override { return true; }
};

Status read_every_entry(const sim::InputFile& file) {
  NeverWaits waiter;
  auto reader = TRY(sim::FixtureReader::open(file, waiter, {.document_bytes = 2048}));
  while (true) {
    const sim::FixtureLine entry = TRY(reader.next());
    if (entry.kind == sim::FixtureLine::Kind::End) return {};
    if (entry.kind != sim::FixtureLine::Kind::Document) continue;
    const std::string printed = doc::to_json(entry.document);
    const auto again = doc::parse_json(printed);
    require(again && doc::to_json(again->root()) == printed, "a printed document reads back");
  }
}

}  // namespace

void try_fixture(std::string_view bytes) {
  const ScratchFile file{bytes};
  for (const sim::InputFile& input :
       {sim::InputFile{file.path(), {}}, sim::InputFile{file.path(), "bare/documents"}}) {
    if (const Status read = read_every_entry(input); !read) require_sound(read.error());
  }
}

}  // namespace flowsim::fuzz
