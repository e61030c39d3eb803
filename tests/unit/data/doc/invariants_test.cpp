#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "base/function_ref.hpp"
#include "data/doc/json_parser.hpp"
#include "support/check.hpp"

namespace flowsim::doc {
namespace {

/// Runs `misuse` in a process of its own, and tells whether it failed an assertion.
bool aborts(FunctionRef<void()> misuse) {
  constexpr int kAborted = 42;
  const pid_t child = ::fork();
  if (child == 0) {
    ::close(STDERR_FILENO);
    std::signal(SIGABRT, [](int) { std::_Exit(kAborted); });
    misuse();
    std::_Exit(0);
  }
  int status = 0;
  return ::waitpid(child, &status, 0) == child && WIFEXITED(status) &&
         WEXITSTATUS(status) == kAborted;
}

TEST_CASE("reading a value as another kind, or past its end, fails an assertion") {
  const Document document = test::must(parse_json(R"({"list": [1.5], "name": "x"})"));
  const Value root = document.root();
  const Value list = root.find("list");
  CHECK_FALSE(aborts([&] { list.item(0).as_float(); }));
  CHECK(aborts([&] { list.item(0).as_integer(); }));
  CHECK(aborts([&] { list.item(0).as_unsigned(); }));
  CHECK(aborts([&] { list.item(0).as_boolean(); }));
  CHECK(aborts([&] { list.as_float(); }));
  CHECK(aborts([&] { list.as_string(); }));
  CHECK(aborts([&] { list.item(1); }));
  CHECK(aborts([&] { list.member(0); }));
  CHECK(aborts([&] { root.item(0); }));
  CHECK(aborts([&] { root.member(2); }));
  CHECK(aborts([&] { root.find("name").size(); }));
  CHECK(aborts([&] { root.find("absent").kind(); }));
}

TEST_CASE("calls to a builder that spell no JSON value fail an assertion") {
  Builder out;
  CHECK(aborts([&] { out.view(); }));
  CHECK(aborts([&] { out.end(); }));
  CHECK(aborts([&] { out.key("a"); }));
  out.begin_object();
  CHECK(aborts([&] { out.null(); }));
  CHECK(aborts([&] { out.view(); }));
  out.key("a");
  CHECK(aborts([&] { out.key("b"); }));
  CHECK(aborts([&] { out.end(); }));
  out.begin_array();
  CHECK(aborts([&] { out.key("b"); }));
  CHECK(aborts([&] { out.value(Value{}); }));
  out.end();
  out.end();
  CHECK(aborts([&] { out.null(); }));
  CHECK(out.view().find("a").is_array());
}

TEST_CASE("a JSON fault says what kind it is") {
  const auto kind_of = [](std::string_view text) {
    Builder out;
    return JsonParser{}.parse(text, out, 2).value().kind;
  };
  CHECK(kind_of(R"({"a": "never closed)") == JsonFault::Kind::UnclosedString);
  CHECK(kind_of(R"({"a": "closed")") == JsonFault::Kind::Syntax);
  CHECK(kind_of(R"("missing closing quote \x")") == JsonFault::Kind::Syntax);
  CHECK(kind_of("[[[1]]]") == JsonFault::Kind::TooDeep);
  CHECK(kind_of("\"\xFF\"") == JsonFault::Kind::BadEncoding);
}

}  // namespace
}  // namespace flowsim::doc
