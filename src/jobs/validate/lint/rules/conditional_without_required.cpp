#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "jobs/validate/lint/rules.hpp"

namespace flowsim::lint {
namespace {

using schema::Shape;
using schema::Subschema;
using Subschemas = std::vector<const Subschema*>;

const Shape* shape_below(const Shape& shape, std::string_view name) {
  const Shape::Property* property = shape.find_property(name);
  return property ? property->shape : &Shape::anything();
}

/// `false` asks that a property be absent, and `true` asks nothing.
bool tests_value(const Subschema* subschema) {
  return subschema != nullptr && !subschema->types.empty() &&
         (subschema->types != schema::Types::kAny || !subschema->constrained.empty());
}

/// `properties` says nothing about a property that is absent, so `if: {properties: {op: {const:
/// d}}}` also holds for a document with no `op`. When the `if` chooses a reduction, that document
/// is reduced the wrong way. This finds each such `if`, and the properties that it tests and that
/// nothing requires.
class ConditionCheck {
 public:
  ConditionCheck(const schema::Schema& schema, Diagnostics& found)
      : schema_{schema}, found_{found} {}

  void run() {
    walk({&schema_.root(), &schema_.shape()}, [&](const Site& site, std::vector<Site>& next) {
      if (site.subschema->logic) check_conditional(site, *site.subschema->logic);
      add_applied(site, next);
    });
  }

 private:
  /// A subschema, with what is known of the value that it is applied to.
  struct Site {
    const Subschema* subschema;
    const Shape* shape;
    /// Others that are known to hold for the same value.
    Subschemas given;
    /// While inside an `if`, the way from the value that it tests to this one.
    doc::Pointer pointer;
  };

  /// References may form cycles and long chains, so this does not recurse.
  template <typename Visit>
  static void walk(Site start, Visit visit) {
    std::set<std::pair<const Subschema*, const Shape*>> seen;
    std::vector<Site> pending{std::move(start)};
    while (!pending.empty()) {
      const Site site = std::move(pending.back());
      pending.pop_back();
      if (site.subschema && seen.emplace(site.subschema, site.shape).second) visit(site, pending);
    }
  }

  /// Those that hold whenever `subschema` does.
  Subschemas implied_by(const Subschema& subschema) const {
    if (!subschema.logic) return {};
    Subschemas implied = subschema.logic->all_of;
    for (const auto* reference : {&subschema.logic->ref, &subschema.logic->dynamic_ref}) {
      if (*reference) implied.push_back(&schema_.target_of(**reference));
    }
    return implied;
  }

  /// `all`, and whatever they imply, at any remove.
  Subschemas closure_of(Subschemas all) const {
    std::set<const Subschema*> seen{all.begin(), all.end()};
    for (std::size_t i = 0; i < all.size(); ++i) {
      for (const Subschema* implied : implied_by(*all[i])) {
        if (seen.insert(implied).second) all.push_back(implied);
      }
    }
    return all;
  }

  /// Another subschema for the same value, which is then known to satisfy that of `site`.
  static Site beside(const Site& site, const Subschema* subschema) {
    Site next{subschema, site.shape, site.given, site.pointer};
    next.given.push_back(site.subschema);
    return next;
  }

  /// Adds the subschemas that apply to the same value: references, allOf, anyOf and oneOf.
  void add_in_place(const Site& site, std::vector<Site>& next) const {
    const schema::Logic* logic = site.subschema->logic.get();
    if (!logic) return;
    for (const Subschemas& group : {implied_by(*site.subschema), logic->any_of, logic->one_of}) {
      for (const Subschema* member : group) next.push_back(beside(site, member));
    }
  }

  /// Everything under `site` whose annotations can reach a document.
  void add_applied(const Site& site, std::vector<Site>& next) const {
    add_in_place(site, next);
    const Subschema& here = *site.subschema;
    const auto add_inner = [&](const Subschema* inner) {
      next.push_back({inner, &Shape::anything()});
    };
    if (here.logic) {
      next.push_back(beside(site, here.logic->then));
      if (here.logic->condition) next.back().given.push_back(here.logic->condition);
      next.push_back(beside(site, here.logic->otherwise));
      for (const auto& entry : here.logic->dependent_schemas)
        next.push_back(beside(site, entry.second));
      add_inner(here.logic->unevaluated_properties);
      add_inner(here.logic->unevaluated_items);
    }
    if (here.object) {
      for (const auto& property : here.object->properties) {
        next.push_back({property.schema, shape_below(*site.shape, property.name)});
      }
      for (const auto& entry : here.object->patterns) add_inner(entry.second);
      add_inner(here.object->additional);
    }
    if (here.array) {
      for (const Subschema* item : here.array->prefix) add_inner(item);
      add_inner(here.array->items);
    }
  }

  bool reduces(const Subschema* branch) const {
    bool any = false;
    walk({branch, &Shape::anything()}, [&](const Site& site, std::vector<Site>& next) {
      any = any || site.subschema->reduce != nullptr;
      if (!any) add_applied(site, next);
    });
    return any;
  }

  /// Adds the properties that `site` tests to `next`, and to `optional` if they may be absent.
  void add_tested(const Site& site, std::vector<Site>& next,
                  std::set<std::string>& optional) const {
    if (!site.subschema->object) return;
    const Subschemas holding = closure_of(beside(site, nullptr).given);
    for (const auto& tested : site.subschema->object->properties) {
      if (!tests_value(tested.schema)) continue;
      Site below{tested.schema,
                 shape_below(*site.shape, tested.name),
                 {},
                 site.pointer.child(tested.name)};
      const Shape::Property* declared = site.shape->find_property(tested.name);
      bool is_required = declared != nullptr && declared->required;
      for (const Subschema* holder : holding) {
        if (!holder->object) continue;
        for (const auto& property : holder->object->properties) {
          if (property.name != tested.name) continue;
          is_required = is_required || property.required;
          if (property.schema) below.given.push_back(property.schema);
        }
      }
      if (!is_required) optional.insert(below.pointer.text());
      next.push_back(std::move(below));
    }
  }

  void check_conditional(const Site& holder, const schema::Logic& logic) {
    if (!logic.condition || !(reduces(logic.then) || reduces(logic.otherwise))) return;
    std::set<std::string> optional;
    walk(beside(holder, logic.condition), [&](const Site& site, std::vector<Site>& next) {
      add_in_place(site, next);
      add_tested(site, next, optional);
    });
    if (optional.empty()) return;
    found_.add(
        warning("conditional-without-required", holder.subschema->where_is("if"),
                fmt::format("this `if` chooses a reduction, and also matches documents without {}",
                            join(optional, " or ")))
            .with_hint("beside each `properties` of the `if`, list its names in `required`"));
  }

  const schema::Schema& schema_;
  Diagnostics& found_;
};

}  // namespace

void check_conditional_without_required(const CatalogFacts& facts, Diagnostics& found) {
  for (const collection::Collection& collection : facts.plan.collections) {
    if (collection.broken || !collection.write_schema || !collection.read_schema) continue;
    ConditionCheck{*collection.write_schema, found}.run();
    if (collection.has_two_schemas()) ConditionCheck{*collection.read_schema, found}.run();
  }
}

}  // namespace flowsim::lint
