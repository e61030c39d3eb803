# The check of the source tree finds each kind of fault, and nothing in comments or strings.
--- src/doc/fine.cpp
#include <simdjson.h>
#include "base/text.hpp"
#include "doc/value.hpp"
// Not on stdout.
const char* sql = "SELECT printf('%d', 1)";
--- src/cli/fine.cpp
#include "author/init.hpp"
void greet() { std::puts("hello"); }
$ python3 "$ROOT/tests/layers.py" src
--- src/rows/wrong.hpp
#include <nlohmann/json.hpp>
#include "stream/query.hpp"
#include <plan/plan.hpp>
#include "rows/../cli/render.hpp"
inline void a() { std::cerr << 1; }
inline void b() { fmt::print("b"); }
inline void c() { std::printf("c"); }
--- src/util/new.cpp
$ python3 "$ROOT/tests/layers.py" src
rows/wrong.hpp:1: nlohmann/json.hpp belongs in a source file, not a header
rows/wrong.hpp:2: rows may not include stream
rows/wrong.hpp:3: rows may not include plan
rows/wrong.hpp:4: include rows/../cli/render.hpp by its path from src
rows/wrong.hpp:5: only cli prints
rows/wrong.hpp:6: only cli prints
rows/wrong.hpp:7: only cli prints
util/new.cpp: this is in no known folder; give it a row in tests/layers.py
[1]
$ python3 "$ROOT/tests/layers.py" nowhere
nowhere holds no C++
[1]
