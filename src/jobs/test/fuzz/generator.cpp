#include "jobs/test/fuzz/generator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "data/doc/builder.hpp"
#include "jobs/test/fuzz/scalars.hpp"
#include "jobs/test/fuzz/values.hpp"

namespace flowsim::testing {
namespace {

using schema::Types;

constexpr std::size_t kAttemptsAtOneValue = 24;
constexpr std::size_t kAttemptsAtOneDocument = 50'000;
/// From here down, only what is required is made, so that a recursive schema ends.
constexpr std::size_t kDeepestOptional = 5;
constexpr std::size_t kDeepest = 40;
constexpr std::uint64_t kSmallPool = 3;
constexpr std::uint64_t kPooledCandidates = 8;

std::string place_of(const std::string& parent, std::string_view name) {
  return parent + "/" + doc::Pointer::escape(name);
}

/// Flow itself writes the first, and skips a document that has the second.
bool belongs_to_flow(const std::string& place) {
  return place == "/_meta/uuid" || place == "/_meta/ack";
}

}  // namespace

Generator::Generator(std::vector<schema::Schema> schemas, const Hints& hints)
    : schemas_{std::move(schemas)}, hints_{hints} {
  validators_.reserve(schemas_.size());
  for (const schema::Schema& schema : schemas_) validators_.emplace_back(schema);
}

bool Generator::is_valid(doc::Value document) {
  return std::all_of(validators_.begin(), validators_.end(), [&](schema::Validator& validator) {
    return static_cast<bool>(validator.validate(document));
  });
}

bool Generator::obeys(const Rules& rules, doc::Value value) {
  return std::all_of(rules.begin(), rules.end(), [&](const Rule& rule) {
    return static_cast<bool>(validators_[rule.schema].validate(*rule.subschema, value, ""));
  });
}

Result<doc::Document> Generator::invent(const Wishes& wishes, Random& random) {
  // Some bugs need every property, and others the lack of several.
  static constexpr std::array<std::uint64_t, 4> kAbsenceOdds{2, 4, 4, 50};
  wishes_ = &wishes;
  random_ = &random;
  attempts_left_ = kAttemptsAtOneDocument;
  absence_odds_ = any_of_list(kAbsenceOdds, random);
  hardest_ = {};
  Rules roots;
  roots.reserve(schemas_.size());
  for (const schema::Schema& schema : schemas_) roots.push_back({roots.size(), &schema.root()});
  return make(roots, "", 0);
}

Result<doc::Document> Generator::make(const Rules& rules, const std::string& place,
                                      std::size_t depth) {
  if (const auto fixed = wishes_->fixed.find(place); fixed != wishes_->fixed.end()) {
    return fixed->second && obeys(rules, fixed->second.root()) ? fixed->second : doc::Document{};
  }
  const auto is_false = [](const Rule& rule) { return rule.subschema->types.empty(); };
  if (depth > kDeepest || std::any_of(rules.begin(), rules.end(), is_false)) return doc::Document{};

  for (std::size_t tried = 0; tried < kAttemptsAtOneValue && attempts_left_ > 0; ++tried) {
    --attempts_left_;
    doc::Document value = TRY(attempt(Demands{schemas_, rules, *random_}, place, depth));
    if (value && obeys(rules, value.root())) return value;
  }
  if (!rules.empty() && (!hardest_.second || place.size() > hardest_.first.size())) {
    hardest_ = {place, rules.front().subschema->where};
  }
  return doc::Document{};
}

Result<doc::Document> Generator::attempt(const Demands& demands, const std::string& place,
                                         std::size_t depth) {
  if (const auto listed = demands.listed_values()) {
    if (listed->empty()) return doc::Document{};
    const bool is_pooled = wishes_->pooled.contains(place);
    const auto index = is_pooled ? pick_pool_index(place) : std::nullopt;
    return doc::Document{index ? (*listed)[*index % listed->size()]
                               : any_of_list(*listed, *random_)};
  }
  const Types type = pick_type(demands.types(), place, depth);
  if (type.empty()) return doc::Document{};
  if (type == Types::kObject) return make_object(demands, place, depth);
  if (type == Types::kArray) return make_array(demands, place, depth);
  if (type == Types::kString && demands.string().pattern != nullptr)
    return make_matching(demands, place);
  return make_scalar(demands, type, place);
}

/// A number comes as kInteger if it has to be one, and otherwise as kNumber.
Types Generator::pick_type(Types allowed, const std::string& place, std::size_t depth) {
  if (depth == 0 || has_fixed_value_in(place)) {
    if (allowed.overlaps(Types::kObject)) return Types::kObject;
    return allowed & Types::kArray;
  }
  if (allowed == Types::kAny) {
    // An untyped field that is an array one time in seven would only show that nothing expects
    // that.
    Types seen;
    if (const auto sampled = hints_.sampled.find(place); sampled != hints_.sampled.end()) {
      for (const doc::Document& value : sampled->second) seen = seen | Types::of(value.root());
    }
    allowed = seen.empty() ? Types::kString | Types::kInteger | Types::kNull : seen;
  }
  std::vector<Types> choices;
  for (const Types type :
       {Types::kBoolean, Types::kNumber, Types::kString, Types::kArray, Types::kObject}) {
    if (!allowed.overlaps(type)) continue;
    const bool is_whole = type == Types::kNumber && !allowed.overlaps(Types::kFractional);
    choices.push_back(is_whole ? Types::kInteger : type);
  }
  const bool takes_null = choices.empty() || depth > kDeepestOptional || one_in(5, *random_);
  if (allowed.overlaps(Types::kNull) && takes_null) return Types::kNull;
  return choices.empty() ? Types::kNone : any_of_list(choices, *random_);
}

bool Generator::has_fixed_value_in(const std::string& place) const {
  return std::any_of(wishes_->fixed.begin(), wishes_->fixed.end(), [&](const auto& fixed) {
    return fixed.second && fixed.first.starts_with(place) && fixed.first.size() > place.size() &&
           fixed.first[place.size()] == '/';
  });
}

std::optional<std::uint64_t> Generator::pick_pool_index(const std::string& place) {
  const auto pooled = wishes_->pooled.find(place);
  if (pooled == wishes_->pooled.end()) {
    // A field that nothing is known to match on may still be what a lambda joins by.
    if (one_in(3, *random_)) return random_->below(kSmallPool);
  } else if (!one_in(pooled->second == 1 ? 200 : 12, *random_)) {
    return random_->below(pooled->second);
  }
  return std::nullopt;
}

std::vector<doc::Value> Generator::known_values(const Demands& demands, const std::string& place,
                                                bool with_all_literals) const {
  std::vector<doc::Value> values = demands.examples();
  const auto add = [&](const auto& by_name, std::string_view name) {
    const auto found = by_name.find(name);
    if (found == by_name.end()) return;
    for (const doc::Document& value : found->second) values.push_back(value.root());
  };
  add(hints_.sampled, place);
  add(hints_.literals_near, std::string_view{place}.substr(place.rfind('/') + 1));
  if (with_all_literals) {
    for (const doc::Document& value : hints_.literals) values.push_back(value.root());
  }
  return values;
}

doc::Document Generator::make_scalar(const Demands& demands, Types type, const std::string& place) {
  if (type == Types::kNull) return doc::Document{doc::Value::null()};
  if (type == Types::kBoolean) {
    doc::Builder value;
    value.boolean(one_in(2, *random_));
    return value.finish();
  }
  const bool is_string = type == Types::kString;
  const Instant now = wishes_->now;
  if (const auto index = pick_pool_index(place)) {
    return is_string ? pooled_string(demands, *index, now) : pooled_number(demands, *index);
  }
  // A sample's date would be far from the clock, and a literal is seldom base64.
  const schema::Format* format = is_string ? demands.string().format : nullptr;
  const bool is_special =
      (format != nullptr && format->name.starts_with("date")) || demands.is_base64();
  if (!is_special && one_in(2, *random_)) {
    std::vector<doc::Value> known = known_values(demands, place, one_in(3, *random_));
    std::erase_if(known, [&](doc::Value value) { return !type.overlaps(Types::of(value)); });
    if (!known.empty()) return doc::Document{any_of_list(known, *random_)};
  }
  if (is_string) return edgy_string(demands, now, *random_);
  return edgy_number(demands, type == Types::kNumber, *random_);
}

Result<doc::Document> Generator::make_matching(const Demands& demands, const std::string& place) {
  const schema::Pattern& pattern = *demands.string().pattern;
  std::vector<doc::Document> matching;
  const auto consider = [&](doc::Value value) {
    if (value.is_string() && pattern.matches(value.as_string())) matching.emplace_back(value);
  };
  for (const doc::Value value : known_values(demands, place, true)) consider(value);
  const auto pooled = wishes_->pooled.find(place);
  const std::uint64_t pool = pooled == wishes_->pooled.end() ? 0 : pooled->second;
  for (std::uint64_t index = 0; index < std::max(pool, kPooledCandidates); ++index) {
    consider(pooled_string(demands, index, wishes_->now).root());
  }
  if (matching.empty()) {
    return error("cannot-generate", demands.where(),
                 fmt::format("no string that is known matches the pattern of {}", place))
        .with_hint("give it `examples`, or pass samples with --fixture or --input");
  }
  const auto index = pool > 0 ? pick_pool_index(place) : std::nullopt;
  return index ? matching[*index % matching.size()] : any_of_list(matching, *random_);
}

Result<doc::Document> Generator::make_array(const Demands& demands, const std::string& place,
                                            std::size_t depth) {
  const schema::CountRange range = demands.item_count();
  if (range.least > range.most) return doc::Document{};
  const std::size_t extra = depth > kDeepestOptional ? 0 : random_->below(4);
  const std::size_t wanted =
      extra > 0 ? std::max(demands.described_items(), range.least + extra - 1) : 0;
  const std::size_t count = std::clamp(std::max(wanted, extra), range.least, range.most);
  doc::Builder array;
  array.begin_array();
  for (std::size_t index = 0; index < count; ++index) {
    // A key may name one position.
    std::string item_place = place_of(place, std::to_string(index));
    if (!wishes_->fixed.contains(item_place) && !wishes_->pooled.contains(item_place))
      item_place = place + "/*";
    const doc::Document item =
        TRY(make(demands.rules_of_item(index, count), item_place, depth + 1));
    if (!item) break;
    array.value(item.root());
  }
  array.end();
  return array.finish();
}

/// The properties to make, and for each whether the object cannot do without it.
Result<std::map<std::string, bool>> Generator::pick_names(const Demands& demands,
                                                          const std::string& place,
                                                          std::size_t depth) {
  std::map<std::string, bool> names;
  for (const auto& [name, is_required] : demands.properties()) {
    const std::string inside = place_of(place, name);
    const auto fixed = wishes_->fixed.find(inside);
    const bool is_fixed = fixed != wishes_->fixed.end();
    const bool is_wanted = !is_fixed && !belongs_to_flow(inside) && depth <= kDeepestOptional &&
                           !one_in(absence_odds_, *random_);
    if (!is_required && !is_wanted) continue;
    names[std::string{name}] = is_required;
    for (const std::string_view dependent : demands.dependents_of(name))
      names.try_emplace(std::string{dependent}, false);
  }
  // A fixed value has to be there even if this way through the schemas does not declare it.
  for (const auto& [inside, value] : wishes_->fixed) {
    if (!value || !inside.starts_with(place + "/")) continue;
    if (const auto rest = doc::Pointer::parse(inside.substr(place.size())))
      names[rest->steps().front().name] = true;
  }

  const schema::CountRange range = demands.property_count();
  const bool is_map =
      demands.describes_other_properties() && depth > 0 && depth <= kDeepestOptional;
  const std::size_t wanted =
      std::max<std::size_t>(range.least, names.size() + (is_map ? random_->below(3) : 0));
  Rules name_rules = demands.rules_of_names();
  for (std::size_t tried = 0; names.size() < wanted && tried < 4 * wanted; ++tried) {
    const doc::Document name =
        name_rules.empty()
            ? pooled_string(Demands{schemas_, {}, *random_}, random_->below(2 * wanted + 1), {})
            : TRY(make(name_rules, place + "/*", depth + 1));
    if (name.root().is_string()) names.try_emplace(std::string{name.root().as_string()}, false);
  }
  return names;
}

Result<doc::Document> Generator::make_object(const Demands& demands, const std::string& place,
                                             std::size_t depth) {
  doc::Builder object;
  object.begin_object();
  const auto names = TRY(pick_names(demands, place, depth));
  for (const auto& [name, is_needed] : names) {
    const doc::Document value =
        TRY(make(demands.rules_of_property(name), place_of(place, name), depth + 1));
    if (value) {
      object.key(name).value(value.root());
    } else if (is_needed) {
      return doc::Document{};
    }
  }
  object.end();
  return object.finish();
}

}  // namespace flowsim::testing
