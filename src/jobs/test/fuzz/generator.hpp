#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "base/time.hpp"
#include "data/schema/validate/validator.hpp"
#include "jobs/test/fuzz/demands.hpp"
#include "jobs/test/fuzz/hints.hpp"

namespace flowsim::testing {

/// What is asked of one invented document, beyond its schemas. Places are JSON pointers, as text.
struct Wishes {
  Instant now;
  /// These places have exactly these values, and an absent one must be left out.
  std::map<std::string, doc::Document> fixed;
  /// These mostly take one of the first so many pooled values.
  std::map<std::string, std::uint64_t> pooled;
};

/// Invents documents that are valid under several schemas at once.
///
/// It walks the compiled schemas together. At each value it picks one way through their choices
/// (demands.hpp), aims at what that way asks (scalars.hpp), and has the real validator judge the
/// result, trying again if it must. So a keyword that it does not aim at can cost attempts, but can
/// never let an invalid document through. Keep one for each thread.
class Generator {
 public:
  /// Borrows `hints`.
  Generator(std::vector<schema::Schema> schemas, const Hints& hints);

  /// Absent if no attempt was valid. Fails with `cannot-generate` at a pattern that nothing known
  /// matches, even that of an optional property, which would otherwise never be tried.
  Result<doc::Document> invent(const Wishes& wishes, Random& random);
  bool is_valid(doc::Value document);
  /// The deepest place for which the last `invent` found no value, and its subschema.
  const std::pair<std::string, Location>& hardest() const { return hardest_; }

 private:
  Result<doc::Document> make(const Rules& rules, const std::string& place, std::size_t depth);
  Result<doc::Document> attempt(const Demands& demands, const std::string& place,
                                std::size_t depth);
  Result<doc::Document> make_object(const Demands& demands, const std::string& place,
                                    std::size_t depth);
  Result<doc::Document> make_array(const Demands& demands, const std::string& place,
                                   std::size_t depth);
  Result<doc::Document> make_matching(const Demands& demands, const std::string& place);
  doc::Document make_scalar(const Demands& demands, schema::Types type, const std::string& place);

  schema::Types pick_type(schema::Types allowed, const std::string& place, std::size_t depth);
  Result<std::map<std::string, bool>> pick_names(const Demands& demands, const std::string& place,
                                                 std::size_t depth);
  std::optional<std::uint64_t> pick_pool_index(const std::string& place);
  std::vector<doc::Value> known_values(const Demands& demands, const std::string& place,
                                       bool with_all_literals) const;
  bool has_fixed_value_in(const std::string& place) const;
  bool obeys(const Rules& rules, doc::Value value);

  std::vector<schema::Schema> schemas_;
  std::vector<schema::Validator> validators_;
  const Hints& hints_;

  // These are of the call in progress.
  const Wishes* wishes_ = nullptr;
  Random* random_ = nullptr;
  /// Retries multiply with depth, so all the values of one document share a budget.
  std::size_t attempts_left_ = 0;
  /// One in this many optional properties is left out.
  std::uint64_t absence_odds_ = 0;
  std::pair<std::string, Location> hardest_;
};

}  // namespace flowsim::testing
