#include "base/assert.hpp"

#include <cstdio>
#include <cstdlib>

namespace flowsim {

void assertion_failed(const char* condition, const char* file, int line) {
  std::fprintf(stderr,
               "flowsim: internal error at %s:%d: expected %s\n  this is a bug in flowsim\n", file,
               line, condition);
  std::abort();
}

}  // namespace flowsim
