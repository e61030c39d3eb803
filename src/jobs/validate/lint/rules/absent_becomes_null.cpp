#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "data/doc/json_writer.hpp"
#include "data/schema/reduce/combiner.hpp"
#include "jobs/validate/lint/probe/probe.hpp"
#include "jobs/validate/lint/rules.hpp"

namespace flowsim::lint {
namespace {

/// The parts of a document's key, in any order. A lambda may turn "7" into 7, and keep the key.
std::multiset<std::string> key_values(const doc::Key& key, doc::Value document) {
  std::multiset<std::string> values;
  for (const doc::Extractor& part : key) {
    const doc::Value value = part.extract(document);
    values.insert(value.is_string() ? std::string{value.as_string()} : doc::to_json(value));
  }
  return values;
}

/// Adds the places that are null in `after`, and hold something else in `before`.
void add_nulled(doc::Value before, doc::Value after, const doc::Pointer& at,
                std::vector<doc::Pointer>& nulled) {
  if (!before || before.is_null()) return;
  if (after.is_null()) nulled.push_back(at);
  if (!after.is_object() || at.text() == "/_meta") return;
  for (const auto [name, member] : after.members()) {
    add_nulled(before.find(name), member, at.child(name), nulled);
  }
}

/// Creates a row and updates it, once in full and then once without each optional property. A value
/// that the first run leaves in the derived collection and another overwrites with null is lost.
class NullSearch {
 public:
  NullSearch(const DerivationFacts& facts, Probe& probe, const InventedRow& row)
      : derived_{*facts.collection}, probe_{probe}, row_{row} {}

  /// For each statement that does it, the source's properties whose absence it turns into null.
  using Losses = std::map<const StatementFacts*, std::set<std::string>>;

  Result<Losses> run() && {
    for (std::size_t number = 0; number < probe_.variant_count() && runs_ < kEnoughRuns; ++number) {
      const Variant variant{number, true};
      const std::vector<doc::Pointer> optional = row_.kept_when_left_out(variant);
      if (optional.empty()) continue;
      const Output whole = TRY(output_of(variant, nullptr));
      if (whole.published.empty()) continue;
      for (const doc::Pointer& left_out : optional) {
        compare(whole, TRY(output_of(variant, &left_out)), left_out);
      }
    }
    return std::move(losses_);
  }

 private:
  /// A variant takes a run for each optional property, so a wide table gets fewer variants.
  static constexpr std::size_t kEnoughRuns = 200;

  /// What was published under the row's own key.
  struct Output {
    std::vector<Published> published;
    /// Where the update's part of that starts.
    std::size_t update_start = 0;
  };

  /// Empty if a lambda failed.
  Result<Output> output_of(Variant variant, const doc::Pointer* left_out) {
    ++runs_;
    TRY(probe_.reset());
    // A join may be on the key, or on another field.
    probe_.create_others(row_.source(), {variant.number, false});
    probe_.create_others(row_.source(), variant);
    Output output;
    add_output(row_.creation(variant), output);
    output.update_start = output.published.size();
    add_output(row_.update(variant, left_out), output);
    return probe_.has_failed() ? Output{} : output;
  }

  void add_output(const doc::Document& change, Output& output) {
    const auto key = key_values(row_.source().key, change.root());
    for (Published& one : probe_.read(row_.source(), change)) {
      if (key_values(derived_.key, one.document.root()) == key) {
        output.published.push_back(std::move(one));
      }
    }
  }

  void compare(const Output& whole, const Output& partial, const doc::Pointer& left_out) {
    for (std::size_t i = partial.update_start; i < partial.published.size(); ++i) {
      const Published& update = partial.published[i];
      std::vector<doc::Pointer> nulled;
      for (const Published& before : whole.published) {
        add_nulled(before.document.root(), update.document.root(), {}, nulled);
      }
      const auto is_lost = [&](const doc::Pointer& at) {
        return ends_with_value(whole, at) && !ends_with_value(partial, at);
      };
      if (std::ranges::any_of(nulled, is_lost)) {
        losses_[update.statement].insert(left_out.text().substr(1));
      }
    }
  }

  /// Whether the reduced document has something other than null there. A later statement may put
  /// the value back, or the derived schema may ignore a null, as `firstWriteWins` does.
  bool ends_with_value(const Output& output, const doc::Pointer& at) const {
    schema::Combiner combiner{*derived_.read_schema, derived_.key, schema::Combiner::Mode::Full};
    const bool is_valid = std::ranges::all_of(output.published, [&](const Published& one) {
      return static_cast<bool>(combiner.add(one.document, {}));
    });
    std::vector<schema::Combined> reduced;
    doc::Value last;
    if (is_valid && combiner.drain(reduced)) {
      last = at.find(reduced.back().document.root());
    } else {
      // The null or an invented value breaks the schema, so go by the last that was published.
      for (const Published& one : output.published) {
        if (const doc::Value value = at.find(one.document.root())) last = value;
      }
    }
    return last && !last.is_null();
  }

  const collection::Collection& derived_;
  Probe& probe_;
  const InventedRow& row_;
  Losses losses_;
  std::size_t runs_ = 0;
};

bool may_merge_into(const collection::Collection& source, const collection::Collection& derived) {
  return source.read_schema && derived.read_schema && source.key.size() == derived.key.size() &&
         Branches{*source.read_schema}.can_merge();
}

Diagnostic describe_loss(const StatementFacts& statement, const collection::Collection& source,
                         const std::set<std::string>& properties) {
  return warning("absent-becomes-null", statement.where(),
                 fmt::format("an update that leaves out {} is published with null in its place",
                             abbreviate(join(properties, " or "))))
      .with_detail(fmt::format("{} merges updates, so there the earlier value stays", source.name))
      .with_hint(
          "pass the document on with json($flow_document), or keep the row in a table and "
          "fill the gaps with coalesce. If every update has it, make it `required`");
}

}  // namespace

// A parameter is NULL both for a null and for an absent property, which a merge tells apart.
Status check_absent_becomes_null(const DerivationFacts& facts, Diagnostics& found) {
  const auto is_suspect = [&](const TransformFacts& transform) {
    return may_merge_into(*transform.source, *facts.collection);
  };
  if (std::ranges::none_of(facts.transforms, is_suspect)) return {};
  Probe probe = TRY(Probe::open(facts));
  for (const InventedRow& row : probe.rows()) {
    if (!may_merge_into(row.source(), *facts.collection)) continue;
    // A source that marks only creations and deletions has no updates.
    if (row.can_be_marked("c") && !row.can_be_marked("u")) continue;
    const NullSearch::Losses losses = TRY(NullSearch(facts, probe, row).run());
    for (const auto& [statement, properties] : losses) {
      found.add(describe_loss(*statement, row.source(), properties));
    }
  }
  return {};
}

}  // namespace flowsim::lint
