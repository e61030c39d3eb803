# The check of the table of codes passes a tree that agrees with itself, and finds each way not to.
--- src/base/codes.cpp
{"plain", kError, "..."},
{"either-a", kWarning, "..."},
{"either-b", kWarning, "..."},
{"passed-on", kError, "..."},
{"in-a-field", kError | kNote, "..."},
--- src/base/helper.hpp
Diagnostic fault(const Node& node, std::string code) { return error(std::move(code), at(node), ""); }
--- src/base/fine.cpp
// error("in-a-comment", {}, "")
auto a = error("plain", {}, format("{}, {}", "not-a-code", 2));
auto b = warning(x == "text" ? "either-a" : "either-b", {}, "");
auto c = script.fault(nodes(1, 2), "passed-on");
auto d = Fault{.code = "in-a-field"};
--- tests/shown.t
\$ run
x: error[plain]: a
{"code":"either-a"}
--- docs/page.md
```console
\$ run
x: warning[either-b]: b
```
--- tests/unit/a_test.cpp
CHECK(fault_of(a) == "f.yaml:1:2: passed-on");
CHECK(b.code == "in-a-field");
$ python3 "$ROOT/tests/codes.py" .
--- src/base/wrong.cpp
auto a = error("unlisted", {}, "");
auto b = script.fault(node, "unlisted-too");
auto c = note("plain", {}, "");
auto d = error(prefix + "-limit", {}, "");
auto e = warning(x ? "either-a" : other, {}, "");
bool f = fault.code == "misspelt";
bool g = fault.code == "never-given";
auto h = error("never-shown", {}, "");
--- src/jobs/validate/lint.cpp
auto a = warning("either-a", {}, "");
--- more-rows
{"plain", kError, "..."},
{"never-given", kError, "..."},
{"never-shown", kError, "..."},
--- tests/not-shown.t
# error[never-shown]
\--- input
error[never-shown]
\$ run | grep -v 'error[never-shown]'
--- docs/prose.md
error[never-shown]
--- tests/unit/b_test.cpp
TEST_CASE("never-shown") { take(error("never-shown", {}, "")); }  // "never-shown"
$ cat more-rows >> src/base/codes.cpp; python3 "$ROOT/tests/codes.py" .
src/base/codes.cpp: `plain` is repeated, or is not kebab-case
src/base/wrong.cpp:4: write the code as a literal, or call it `code`
src/base/wrong.cpp:5: write the code as a literal, or call it `code`
src/base/wrong.cpp:1: `unlisted` has no row in src/base/codes.cpp
src/base/wrong.cpp:2: `unlisted-too` has no row in src/base/codes.cpp
src/base/wrong.cpp:3: the row of `plain` lacks kNote
src/base/wrong.cpp:6: `misspelt` has no row in src/base/codes.cpp
src/jobs/validate/lint.cpp:1: the row of `either-a` lacks kAllowable
src/base/codes.cpp: nothing gives `never-given`
src/base/codes.cpp: no test shows `never-shown`
[1]
$ : > src/base/codes.cpp; python3 "$ROOT/tests/codes.py" .
src/base/codes.cpp: there are no rows
[1]
