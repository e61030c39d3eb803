#include "engines/module/statefulness.hpp"

#include <doctest/doctest.h>

#include <string>

namespace flowsim::module {
namespace {

TEST_CASE("a module seems to keep state only if it has somewhere to put it") {
  const std::string typescript =
      "const RATE = 3;\ntype Id = number;\nexport class Derivation extends IDerivation {\n"
      "  copy({ doc }) {\n    const id = doc.id;\n    return [{ id }];\n  }\n}\n";
  const std::string python =
      "UNIT = 'kg'\nclass Derivation(IDerivation):\n    async def copy(self, read):\n"
      "        yield Document(id=read.doc.id)\n";
  CHECK_FALSE(seems_to_keep_state(typescript));
  CHECK_FALSE(seems_to_keep_state(python));

  for (const char* more : {"let count;", "const seen = new Set();", "export const all = [];",
                           "  this.count++;", "  startCommit() {}"}) {
    CAPTURE(more);
    CHECK(seems_to_keep_state(typescript + more));
  }
  for (const char* more : {"seen: dict[str, int] = {}", "    global UNIT", "    self.count += 1"}) {
    CAPTURE(more);
    CHECK(seems_to_keep_state(python + more));
  }
}

}  // namespace
}  // namespace flowsim::module
