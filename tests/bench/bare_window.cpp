// The floor for a sliding window: its statements in a plain loop, with nothing around them. Input
// is parsed before the timer starts, and results are printed after it stops.
//
//     bare_window INPUT TABLES ARRIVE EXPIRE > RESULTS
//
// The last three are SQL. It prints the loop's seconds on standard error.

#include <sqlite3.h>

#include <chrono>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

#include "data/doc/json_parser.hpp"
#include "data/doc/json_writer.hpp"
#include "data/doc/stamp.hpp"
#include "data/sql/database.hpp"

namespace {

using namespace flowsim;

struct Parcel {
  std::string parcel;
  std::string depot;
  std::int64_t kilos;
  std::string at;
  Instant arrives;
  /// What a window with the columns of specs/window gave.
  std::int64_t parcels_24h = 0;
  std::int64_t kilos_24h = 0;
  /// What one with a single column gave.
  std::string json;
};

std::vector<Parcel> read_parcels(const char* path) {
  std::vector<Parcel> parcels;
  doc::JsonParser parser;
  doc::Builder builder;
  std::ifstream input{path};
  for (std::string line; std::getline(input, line) && parser.try_parse(line, builder);) {
    const doc::Value read = builder.view();
    const auto text = [&](const char* name) { return std::string{read.find(name).as_string()}; };
    parcels.push_back({text("parcel"), text("depot"), read.find("kilos").as_integer(), text("at"),
                       doc::to_instant(read.find("at")).value()});
  }
  return parcels;
}

/// A statement, and the number of each of its parameters: 0 for one that it lacks.
struct Statement {
  sqlite3_stmt* handle;
  int parcel = sqlite3_bind_parameter_index(handle, "$parcel");
  int depot = sqlite3_bind_parameter_index(handle, "$depot");
  int kilos = sqlite3_bind_parameter_index(handle, "$kilos");
  int at = sqlite3_bind_parameter_index(handle, "$at");
  int columns = sqlite3_column_count(handle);
};

std::vector<Statement> prepare(sqlite3* connection, const char* sql) {
  std::vector<Statement> statements;
  while (*sql != '\0') {
    sqlite3_stmt* handle = nullptr;
    if (sqlite3_prepare_v2(connection, sql, -1, &handle, &sql) != SQLITE_OK) std::abort();
    if (handle != nullptr) statements.push_back({handle});
  }
  return statements;
}

void run(const Statement& statement, Parcel& read) {
  sqlite3_stmt* handle = statement.handle;
  const auto bind = [&](int number, const std::string& text) {
    if (number > 0)
      sqlite3_bind_text(handle, number, text.data(), static_cast<int>(text.size()), nullptr);
  };
  bind(statement.parcel, read.parcel);
  bind(statement.depot, read.depot);
  bind(statement.at, read.at);
  if (statement.kilos > 0) sqlite3_bind_int64(handle, statement.kilos, read.kilos);
  while (sqlite3_step(handle) == SQLITE_ROW) {
    if (statement.columns == 1) {
      read.json = reinterpret_cast<const char*>(sqlite3_column_text(handle, 0));
    } else {
      read.parcels_24h = sqlite3_column_int64(handle, 2);
      read.kilos_24h = sqlite3_column_int64(handle, 3);
    }
  }
  sqlite3_reset(handle);
}

void slide(const std::vector<Statement>& arrive, const std::vector<Statement>& expire,
           std::vector<Parcel>& parcels) {
  auto oldest = parcels.begin();
  for (Parcel& arriving : parcels) {
    for (; oldest->arrives + std::chrono::hours{24} <= arriving.arrives; ++oldest) {
      for (const Statement& statement : expire) run(statement, *oldest);
    }
    for (const Statement& statement : arrive) run(statement, arriving);
  }
}

void print(const std::vector<Parcel>& parcels) {
  std::ios::sync_with_stdio(false);
  doc::JsonParser parser;
  doc::Builder result;
  doc::Builder published;
  for (const Parcel& done : parcels) {
    if (done.parcels_24h > 0) {
      std::cout << R"({"_meta":{"uuid":")" << doc::kUuidPlaceholder << R"("},"depot":")"
                << done.depot << R"(","kilos_24h":)" << done.kilos_24h << R"(,"parcel":")"
                << done.parcel << R"(","parcels_24h":)" << done.parcels_24h << "}\n";
    } else if (parser.try_parse(done.json, result) &&
               doc::add_uuid_placeholder(result.view(), published)) {
      std::cout << doc::to_json(published.view()) << '\n';
    }
  }
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): input that is not the benchmark's should abort.
int main(int argc, char** argv) {
  if (argc != 5) return 2;
  std::vector<Parcel> parcels = read_parcels(argv[1]);
  // flowsim's own connection, for the same settings, less its count of steps.
  const auto database = sql::Database::open({});
  sqlite3* connection = (*database)->handle();
  sqlite3_progress_handler(connection, 0, nullptr, nullptr);
  if (!(*database)->execute_own(argv[2])) return 1;
  const std::vector<Statement> arrive = prepare(connection, argv[3]);
  const std::vector<Statement> expire = prepare(connection, argv[4]);

  const auto began = std::chrono::steady_clock::now();
  slide(arrive, expire, parcels);
  std::cerr << std::chrono::duration<double>{std::chrono::steady_clock::now() - began}.count();
  print(parcels);
}
