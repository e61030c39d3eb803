#pragma once

#include <memory>
#include <vector>

#include "engines/sqlite/program.hpp"

namespace flowsim::sqlite {

/// The engine that runs `lambdas`, which must outlive it, on a migrated database.
Result<std::unique_ptr<engine::Engine>> open_shard(std::unique_ptr<sql::Database> database,
                                                   const std::vector<Lambda>& lambdas);

/// Continues the sequence of `random()` from where a saved shard left it.
Status restore_random(sql::Database& database);

}  // namespace flowsim::sqlite
