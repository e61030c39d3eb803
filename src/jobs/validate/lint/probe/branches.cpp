#include "jobs/validate/lint/probe/branches.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace flowsim::lint {

// References may form cycles and long chains, so this does not recurse.
Branches::Subschemas Branches::taken(Subschemas roots, doc::Value value) const {
  Subschemas all = std::move(roots);
  std::set<const schema::Subschema*> seen{all.begin(), all.end()};
  const auto add = [&](const schema::Subschema* next) {
    if (next != nullptr && seen.insert(next).second) all.push_back(next);
  };
  const auto holds = [&](const schema::Subschema* test) {
    return static_cast<bool>(validator_.validate(*test, value, {}));
  };
  // The list grows as it is read.
  std::size_t visited = 0;
  while (visited < all.size()) {
    const schema::Logic* logic = all[visited++]->logic.get();
    if (!logic) continue;
    if (logic->ref) add(&schema_.target_of(*logic->ref));
    if (logic->dynamic_ref) add(&schema_.target_of(*logic->dynamic_ref));
    for (const auto* part : logic->all_of) add(part);
    for (const auto* choices : {&logic->any_of, &logic->one_of}) {
      // If none fits, an invented value is likely at fault, and any of them may be meant.
      const bool takes_all = !value || std::ranges::none_of(*choices, holds);
      for (const auto* choice : *choices) {
        if (takes_all || holds(choice)) add(choice);
      }
    }
    for (const auto& [name, dependent] : logic->dependent_schemas) {
      if (!value || value.find(name)) add(dependent);
    }
    if (!value) {
      for (const auto* part : {logic->condition, logic->then, logic->otherwise, logic->negated}) {
        add(part);
      }
    } else if (logic->condition) {
      add(holds(logic->condition) ? logic->then : logic->otherwise);
    }
  }
  return all;
}

const schema::Reduction* Branches::reduction_of(doc::Value document) const {
  const schema::Reduction* found = nullptr;
  for (const auto* branch : taken({&schema_.root()}, document)) {
    if (branch->reduce && (!found || branch->reduce->deletes)) found = branch->reduce.get();
  }
  return found;
}

bool Branches::deletes(doc::Value document) const {
  const schema::Reduction* reduction = reduction_of(document);
  return reduction != nullptr && reduction->deletes;
}

void Branches::add_required(const Subschemas& roots, doc::Value value, const doc::Pointer& at,
                            std::set<std::string>& required) const {
  std::map<std::string, Subschemas> of_objects;
  for (const auto* branch : taken(roots, value)) {
    if (!branch->object) continue;
    for (const auto& property : branch->object->properties) {
      const doc::Value member = value.find(property.name);
      if (member && property.required) required.insert(at.child(property.name).text());
      if (member.is_object() && property.schema) {
        of_objects[property.name].push_back(property.schema);
      }
    }
  }
  for (const auto& [name, below] : of_objects) {
    add_required(below, value.find(name), at.child(name), required);
  }
}

std::set<std::string> Branches::required_of(doc::Value document) const {
  std::set<std::string> required;
  add_required({&schema_.root()}, document, {}, required);
  return required;
}

bool Branches::can_delete() const {
  return std::ranges::any_of(taken({&schema_.root()}, {}), [](const auto* branch) {
    return branch->reduce && branch->reduce->deletes;
  });
}

bool Branches::can_merge() const {
  return std::ranges::any_of(taken({&schema_.root()}, {}), [](const auto* branch) {
    return branch->reduce && branch->reduce->strategy == schema::Strategy::Merge;
  });
}

std::set<std::string> Branches::deciding_properties() const {
  std::set<std::string> names;
  Subschemas tests;
  for (const auto* branch : taken({&schema_.root()}, {})) {
    const schema::Logic* logic = branch->logic.get();
    if (!logic) continue;
    if (logic->condition) tests.push_back(logic->condition);
    tests.insert(tests.end(), logic->any_of.begin(), logic->any_of.end());
    tests.insert(tests.end(), logic->one_of.begin(), logic->one_of.end());
    for (const auto& [name, dependent] : logic->dependent_schemas) names.insert(name);
  }
  for (const auto* test : taken(std::move(tests), {})) {
    if (!test->object) continue;
    for (const auto& property : test->object->properties) names.insert(property.name);
  }
  return names;
}

}  // namespace flowsim::lint
