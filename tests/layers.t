# The check of the source tree finds each kind of fault, and nothing in comments or strings.
--- src/layers.txt
# Lowest first.
base
engines
engines/sqlite
engines/stream
sim/plan
cli
--- src/engines/stream/syntax/fine.cpp
#include <simdjson.h>
#include "base/text.hpp"
#include "engines/engine.hpp"
#include "engines/sqlite/program.hpp"
// Not on stdout.
const char* sql = "SELECT printf('%d', 1)";
--- src/cli/fine.cpp
#include "sim/plan/plan.hpp"
void greet() { std::puts("hello"); }
$ python3 "$ROOT/tests/layers.py" src
--- src/engines/sqlite/wrong.hpp
#include <nlohmann/json.hpp>
#include "engines/stream/query.hpp"
#include <sim/plan/plan.hpp>
#include "engines/../cli/render.hpp"
inline void a() { std::cerr << 1; }
inline void b() { fmt::print("b"); }
inline void c() { std::printf("c"); }
--- src/sim/new.cpp
$ python3 "$ROOT/tests/layers.py" src
engines/sqlite/wrong.hpp:1: nlohmann/json.hpp belongs in a source file, not a header
engines/sqlite/wrong.hpp:2: engines/sqlite may not include engines/stream
engines/sqlite/wrong.hpp:3: engines/sqlite may not include sim/plan
engines/sqlite/wrong.hpp:4: include engines/../cli/render.hpp by its path from src
engines/sqlite/wrong.hpp:5: only cli prints
engines/sqlite/wrong.hpp:6: only cli prints
engines/sqlite/wrong.hpp:7: only cli prints
sim/new.cpp: this is in no known folder; give it a line in layers.txt
[1]
$ python3 "$ROOT/tests/layers.py" nowhere
nowhere holds no C++
[1]
