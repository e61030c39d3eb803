#include "jobs/test/update.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <map>

#include "jobs/test/fuzz/property.hpp"
#include "jobs/test/revise.hpp"
#include "jobs/test/step_runner.hpp"

namespace flowsim::testing {
namespace {

/// The revisions of one file.
struct FileRevision {
  const yaml::Node* root = nullptr;
  yaml::MergeKeys merge_keys = yaml::MergeKeys::Keep;
  std::vector<edit::ListRevision> lists;
};

/// Whether the step names a file of documents, rather than listing them itself.
bool is_in_own_file(const spec::Documents& documents) {
  return documents.written != documents.list;
}

/// One spelling for a file, whatever links lead to it.
std::string identity_of(const SourceFile& file) {
  std::error_code fault;
  const auto canonical = std::filesystem::canonical(file.path(), fault);
  return fault ? file.path() : canonical.string();
}

/// Flow refuses a `verify` whose documents are out of key order, so an update must not write one.
Status check_key_order(const plan::Step& step, const edit::ListRevision& revision) {
  for (std::size_t i = 1; i < revision.items.size(); ++i) {
    const auto& before = revision.items[i - 1].value;
    if (doc::compare_keys(revision.key, before.root(), revision.items[i].value.root()) <= 0)
      continue;
    return error("cannot-update", step.where,
                 "these documents leave out some of the key, and would no longer be in key order")
        .with_hint("give each one its whole key");
  }
  return {};
}

/// Gathers the revisions of every test first, and then writes them together.
class Updater {
 public:
  Updater(const plan::Plan& plan, RunOptions options) : plan_{plan}, options_{std::move(options)} {
    options_.observers.clear();
    for (const plan::Test& test : plan.tests) {
      for (const plan::Step& step : test.steps) {
        const spec::Documents* documents = step.written_documents;
        if (!documents || !is_in_own_file(*documents)) continue;
        readers_[identity_of(*documents->list->file)].push_back(&step);
      }
    }
  }

  Status revise_test(const plan::Test& test) {
    // No one run gives what a property test should expect.
    if (has_fuzz_step(test)) return {};
    // The ordinary run knows what to skip, and what cannot be run at all.
    const TestResult result = run_test(plan_, test, options_);
    if (result.verdict != Verdict::Failed || !result.cause) return {};
    Status revised = result.cause->code == "mismatch" ? revise_steps(test) : *result.cause;
    if (revised) return revised;
    return std::move(revised.error())
        .with_detail(fmt::format("in the test {}, so no file was updated", test.name));
  }

  Result<std::vector<UpdatedFile>> write() const {
    // Make every new text before writing any, so that a refusal leaves all files as they were.
    std::vector<std::string> contents;
    for (const auto& [path, file] : files_) {
      edit::Splices splices = TRY(edit::rewrite_lists(*file.root, file.merge_keys, file.lists));
      contents.push_back(TRY(edit::spliced_bytes(disk(), *file.root->file, std::move(splices))));
    }
    std::vector<UpdatedFile> updated;
    for (const auto& [path, file] : files_) {
      if (Status written = replace_file(path, contents[updated.size()]); !written) {
        for (const UpdatedFile& done : updated) {
          written.error().details.push_back(done.path + " was updated before this");
        }
        return std::move(written).error();
      }
      updated.push_back({path, file.lists.size()});
    }
    return updated;
  }

 private:
  Status revise_steps(const plan::Test& test) {
    RunOptions fitted = options_;
    if (fitted.shards > 1 && reason_for_one_shard(plan_, test, fitted)) fitted.shards = 1;
    StepRunner runner{plan_, test, fitted};
    for (const plan::Step& step : test.steps) {
      Status ran = runner.run(step);
      // An unmet expectation changes no state, so the later steps can be revised in the same run.
      if (const auto& mismatch = runner.mismatch()) ran = revise_step(step, *mismatch);
      TRY(std::move(ran).at(step.where));
    }
    return runner.finish();
  }

  Status revise_step(const plan::Step& step, const Comparison& mismatch) {
    ASSERT(step.written_documents);
    const spec::Documents& documents = *step.written_documents;
    edit::ListRevision revision{documents.list};
    revision.key = mismatch.key;
    revision.items = revise_expectation(mismatch.expected, mismatch.actual, mismatch.key);
    TRY(check_key_order(step, revision));

    const std::string& path = documents.list->file->path();
    FileRevision& file = files_[path];
    if (!is_in_own_file(documents)) {
      file.merge_keys = yaml::MergeKeys::Apply;
      file.root = TRY(plan_.catalog->library->tree(path, {}, file.merge_keys));
    } else {
      TRY(check_sole_reader(step, documents));
      file.root = documents.list;
    }
    file.lists.push_back(std::move(revision));
    return {};
  }

  /// Rewriting a file for one step would change what another step ingests or expects.
  Status check_sole_reader(const plan::Step& step, const spec::Documents& documents) {
    const SourceFile& file = *documents.list->file;
    for (const plan::Step* other : readers_[identity_of(file)]) {
      if (other == &step) continue;
      return error("cannot-update", documents.written->where(),
                   fmt::format("{} needs to change, but another step uses it", file.path()))
          .with_detail("the other step is at " + other->where.file_and_line())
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

Result<std::vector<UpdatedFile>> update_expectations(const plan::Plan& plan,
                                                     const std::vector<const plan::Test*>& tests,
                                                     const RunOptions& options) {
  Updater updater{plan, options};
  for (const plan::Test* test : tests) TRY(updater.revise_test(*test));
  return updater.write();
}

}  // namespace flowsim::testing
