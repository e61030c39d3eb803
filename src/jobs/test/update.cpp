#include "jobs/test/update.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <map>

#include "jobs/test/revise.hpp"
#include "jobs/test/steps.hpp"

namespace flowsim::testing {
namespace {

/// The revisions of one file.
struct FileRevision {
  const yaml::Node* root = nullptr;
  yaml::MergeKeys merge_keys = yaml::MergeKeys::Keep;
  std::vector<edit::ListRevision> lists;
};

/// Null for a step that has none.
const spec::Documents* documents_of(const plan::Step& step) {
  const auto& action = step.spec->action;
  if (const auto* ingest = std::get_if<spec::Ingest>(&action)) return &ingest->documents;
  if (const auto* verify = std::get_if<spec::Verify>(&action)) return &verify->documents;
  if (const auto* state = std::get_if<spec::VerifyState>(&action)) return &state->rows;
  return nullptr;
}

/// One spelling for a file, whatever links lead to it.
std::string identity_of(const SourceFile& file) {
  std::error_code fault;
  const auto canonical = std::filesystem::canonical(file.path(), fault);
  return fault ? file.path() : canonical.string();
}

Status check_key_order(const plan::Step& step, const edit::ListRevision& revision) {
  for (std::size_t i = 1; i < revision.items.size(); ++i) {
    const auto& before = revision.items[i - 1].value;
    if (doc::compare_keys(revision.key, before.root(), revision.items[i].value.root()) <= 0)
      continue;
    return error("cannot-update", step.where(),
                 "these documents leave out some of the key, and would no longer be in key order")
        .with_hint("give each one its whole key");
  }
  return {};
}

class Updater {
 public:
  Updater(const plan::Plan& plan, RunOptions options) : plan_{plan}, options_{std::move(options)} {
    options_.observers.clear();
    for (const plan::Test& test : plan.tests) {
      for (const plan::Step& step : test.steps) {
        const spec::Documents* documents = documents_of(step);
        if (!documents || documents->written == documents->list) continue;
        readers_[identity_of(*documents->list->file)].push_back(&step);
      }
    }
  }

  Status revise_test(const plan::Test& test) {
    // The ordinary run knows what to skip, and what cannot be run at all.
    testing::Outcome outcome = testing::run_test(plan_, test, options_);
    if (outcome.verdict != testing::Verdict::Failed || !outcome.cause) return {};
    Status revised = outcome.cause->code == "mismatch" ? revise_steps(test) : *outcome.cause;
    if (revised) return revised;
    return std::move(revised.error())
        .with_detail(fmt::format("in the test {}, so no file was updated", test.name()));
  }

  Result<std::vector<Updated>> write() const {
    std::vector<std::string> contents;
    for (const auto& [path, file] : files_) {
      edit::Splices splices = TRY(edit::rewrite_lists(*file.root, file.merge_keys, file.lists));
      contents.push_back(TRY(edit::spliced_bytes(disk(), *file.root->file, std::move(splices))));
    }
    std::vector<Updated> updated;
    for (const auto& [path, file] : files_) {
      TRY(replace_file(path, contents[updated.size()]));
      updated.push_back({path, file.lists.size()});
    }
    return updated;
  }

 private:
  Status revise_steps(const plan::Test& test) {
    RunOptions fitted = options_;
    if (fitted.shards > 1 && testing::reason_for_one_shard(plan_, test, fitted)) fitted.shards = 1;
    StepRunner runner{plan_, test, fitted};
    for (const plan::Step& step : test.steps) {
      Status ran = runner.run(step);
      if (!ran && ran.error().code == "mismatch") ran = revise_step(step, runner);
      if (ran) continue;
      if (!ran.error().where) ran.error().where = step.where();
      return ran;
    }
    return runner.finish();
  }

  Status revise_step(const plan::Step& step, StepRunner& runner) {
    const spec::Documents& documents = *documents_of(step);
    edit::ListRevision revision{documents.list};
    if (std::holds_alternative<spec::Verify>(step.spec->action)) {
      revision.key = plan_.collections[step.collection].key;
    }
    revision.items = revise_expectation(step.documents, TRY(runner.observe(step)), revision.key);
    TRY(check_key_order(step, revision));

    const std::string& path = documents.list->file->path();
    FileRevision& file = files_[path];
    if (documents.written == documents.list) {
      file.merge_keys = yaml::MergeKeys::Apply;
      file.root = TRY(plan_.catalog->library->tree(path, {}, file.merge_keys));
    } else {
      TRY(check_sole_reader(step, documents));
      file.root = documents.list;
    }
    file.lists.push_back(std::move(revision));
    return {};
  }

  Status check_sole_reader(const plan::Step& step, const spec::Documents& documents) {
    const SourceFile& file = *documents.list->file;
    for (const plan::Step* other : readers_[identity_of(file)]) {
      if (other == &step) continue;
      return error("cannot-update", documents.written->where(),
                   fmt::format("{} needs to change, but another step uses it", file.path()))
          .with_detail("the other step is at " + other->where().file_and_line())
          .with_hint("give each step a file of its own");
    }
    return {};
  }

  const plan::Plan& plan_;
  RunOptions options_;
  /// The steps that name each file of documents, in any test.
  std::map<std::string, std::vector<const plan::Step*>> readers_;
  std::map<std::string, FileRevision> files_;
};

}  // namespace

Result<std::vector<Updated>> update_expectations(const plan::Plan& plan,
                                                 const std::vector<const plan::Test*>& tests,
                                                 const RunOptions& options) {
  Updater updater{plan, options};
  for (const plan::Test* test : tests) TRY(updater.revise_test(*test));
  return updater.write();
}

}  // namespace flowsim::testing
