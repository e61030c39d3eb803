// The floor for a sliding window: the statements of specs/window in a plain loop, with nothing
// around them. Input is parsed before the timer starts, and results are printed after it stops.
//
//     bare_window INPUT TABLES_SQL > RESULTS    prints the loop's seconds on standard error

#include <sqlite3.h>

#include <chrono>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

#include "data/doc/json_parser.hpp"
#include "data/doc/stamp.hpp"
#include "data/sql/database.hpp"

namespace {

using namespace flowsim;

struct Parcel {
  std::string parcel;
  std::string depot;
  std::int64_t kilos;
  Instant at;
  std::int64_t parcels_24h = 0;
  std::int64_t kilos_24h = 0;
};

std::vector<Parcel> read_parcels(const char* path) {
  std::vector<Parcel> parcels;
  doc::JsonParser parser;
  doc::Builder builder;
  std::ifstream input{path};
  for (std::string line; std::getline(input, line) && parser.try_parse(line, builder);) {
    const doc::Value read = builder.view();
    parcels.push_back({std::string{read.find("parcel").as_string()},
                       std::string{read.find("depot").as_string()}, read.find("kilos").as_integer(),
                       doc::to_instant(read.find("at")).value()});
  }
  return parcels;
}

sqlite3_stmt* prepare(sqlite3* connection, const char* sql) {
  sqlite3_stmt* statement = nullptr;
  if (sqlite3_prepare_v2(connection, sql, -1, &statement, nullptr) != SQLITE_OK) std::abort();
  return statement;
}

/// Runs a statement whose parameters are the parcel, the depot and perhaps the kilos.
int start(sqlite3_stmt* statement, const Parcel& read) {
  sqlite3_reset(statement);
  sqlite3_bind_text(statement, 1, read.parcel.data(), static_cast<int>(read.parcel.size()),
                    nullptr);
  sqlite3_bind_text(statement, 2, read.depot.data(), static_cast<int>(read.depot.size()), nullptr);
  if (sqlite3_bind_parameter_count(statement) > 2) sqlite3_bind_int64(statement, 3, read.kilos);
  return sqlite3_step(statement);
}

void slide(sqlite3* connection, std::vector<Parcel>& parcels) {
  sqlite3_stmt* count = prepare(connection,
                                "SELECT ?1, ?2, count(*) + 1, coalesce(sum(kilos), 0) + ?3"
                                " FROM recent WHERE depot = ?2 AND parcel <> ?1");
  sqlite3_stmt* insert = prepare(connection, "REPLACE INTO recent VALUES (?2, ?1, ?3)");
  sqlite3_stmt* remove = prepare(connection, "DELETE FROM recent WHERE depot = ?2 AND parcel = ?1");
  auto oldest = parcels.begin();
  for (Parcel& arriving : parcels) {
    while (oldest->at + std::chrono::hours{24} <= arriving.at) start(remove, *oldest++);
    for (int code = start(count, arriving); code == SQLITE_ROW; code = sqlite3_step(count)) {
      arriving.parcels_24h = sqlite3_column_int64(count, 2);
      arriving.kilos_24h = sqlite3_column_int64(count, 3);
    }
    start(insert, arriving);
  }
  for (sqlite3_stmt* statement : {count, insert, remove}) sqlite3_finalize(statement);
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): input that is not the benchmark's should abort.
int main(int argc, char** argv) {
  if (argc != 3) return 2;
  std::vector<Parcel> parcels = read_parcels(argv[1]);
  // flowsim's own connection, for the same settings, less its count of steps.
  const auto database = sql::Database::open({});
  sqlite3_progress_handler((*database)->handle(), 0, nullptr, nullptr);
  if (!(*database)->execute_own(argv[2])) return 1;

  const auto began = std::chrono::steady_clock::now();
  slide((*database)->handle(), parcels);
  std::cerr << std::chrono::duration<double>{std::chrono::steady_clock::now() - began}.count();

  std::ios::sync_with_stdio(false);
  for (const Parcel& done : parcels) {
    std::cout << R"({"_meta":{"uuid":")" << doc::kUuidPlaceholder << R"("},"depot":")" << done.depot
              << R"(","kilos_24h":)" << done.kilos_24h << R"(,"parcel":")" << done.parcel
              << R"(","parcels_24h":)" << done.parcels_24h << "}\n";
  }
}
