#include "jobs/author/generate/generate.hpp"

#include <poll.h>

#include <cerrno>
#include <map>
#include <set>

#include "base/new_files.hpp"
#include "base/os.hpp"
#include "base/paths.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "catalog/collection/names.hpp"
#include "catalog/spec/load.hpp"
#include "data/yaml/edit/section.hpp"
#include "jobs/author/generate/module_files.hpp"
#include "jobs/author/generate/stand_in.hpp"
#include "sim/input/fixture_reader.hpp"
#include "sim/plan/compile.hpp"

namespace flowsim::author {
namespace {

constexpr std::string_view kLambdaStub =
    "-- Runs once for each source document, whose fields are parameters such as $id.\n"
    "-- Each row that a statement returns is published. This stub returns none.\n"
    "SELECT 1 WHERE false;\n";
constexpr std::string_view kMigrationStub =
    "-- Runs once on each shard, before any lambda. Replace this stub with tables, such as:\n"
    "--   CREATE TABLE totals (name TEXT PRIMARY KEY, total INTEGER NOT NULL);\n"
    "SELECT 1 WHERE false;\n";

class BlockingWaiter final : public sim::Waiter {
 public:
  Result<bool> wait_for(int descriptor) override {
    pollfd input{descriptor, POLLIN, 0};
    while (os::poll_input({&input, 1}, -1) < 0) {
      if (errno != EINTR) return cannot_read("the fixture");
    }
    return true;
  }
};

/// Drafts every file in memory and compiles the catalog with the drafts in place. Only if that goes
/// well does it write them.
class Generator {
 public:
  Generator(const FileSource& files, const std::string& path, const Limits& limits,
            Diagnostics& diagnostics)
      : files_{files}, path_{path}, limits_{limits}, diagnostics_{diagnostics}, drafts_{files} {
    done_.side_file = spec::side_file_path(path);
  }

  std::optional<Generated> run(const std::vector<sim::InputFile>& samples) && {
    draft_stubs();
    Diagnostics grammar;
    spec::load(drafts_, path_, grammar);
    const plan::Compiled compiled = plan::compile(drafts_, path_, limits_);
    for (const Diagnostic& fault : compiled.diagnostics.sorted()) {
      if (fault.severity == Severity::Error) ++done_.errors;
    }
    // An error that is not one of grammar may be a stub's doing, as when a lambda uses a table that
    // the missing migration would have made. So with stubs to write, those do not stop it.
    if (grammar.has_errors() || (done_.errors > 0 && done_.stubs.empty())) {
      diagnostics_.add(compiled.diagnostics);
      return std::nullopt;
    }
    for (const Diagnostic& found : compiled.diagnostics.all()) {
      if (found.severity != Severity::Error) diagnostics_.add(found);
    }
    if (!collect(draft_stand_ins(compiled.plan, samples), diagnostics_) ||
        !stand_ins_fit(compiled)) {
      return std::nullopt;
    }
    draft_editor_files(with_stand_ins_ ? with_stand_ins_->plan : compiled.plan);
    if (!collect(write(), diagnostics_)) return std::nullopt;
    return std::move(done_);
  }

 private:
  void draft_new_file(NewFile file) {
    drafts_.add(file);
    new_files_.push_back(std::move(file));
  }

  void draft_stubs() {
    using Role = spec::MissingSql::Role;
    Diagnostics ignored;
    const spec::Catalog catalog = spec::load(files_, path_, ignored);
    for (const spec::MissingSql& missing : catalog.missing_sql) {
      const auto stub = missing.role == Role::Lambda ? kLambdaStub : kMigrationStub;
      draft_stub({missing.path, std::string{stub}});
    }
    for (NewFile& stub : module_stubs(catalog)) draft_stub(std::move(stub));
  }

  void draft_stub(NewFile stub) {
    if (drafts_.exists(stub.path)) return;
    done_.stubs.push_back(stub.path);
    draft_new_file(std::move(stub));
  }

  void draft_editor_files(const plan::Plan& plan) {
    auto [created, renewed] = editor_files(drafts_, plan);
    for (NewFile& file : created) {
      done_.editor_files.push_back(file.path);
      draft_new_file(std::move(file));
    }
    for (NewFile& file : renewed) {
      done_.editor_files.push_back(file.path);
      replaced_.push_back(std::move(file));
    }
  }

  Status read_samples(const plan::Plan& plan, const sim::InputFile& file) {
    // A fixture may hold other collections too, but a name that is typed out is meant.
    if (file.collection && !plan.find_collection(*file.collection)) {
      const auto meant = collection::likely_name(*file.collection, plan.collection_names(),
                                                 typo_limit(*file.collection));
      return error("unknown-collection", {},
                   "the catalog neither defines nor reads " + abbreviate(*file.collection))
          .with_hint(meant ? proposal(*meant) : "give --input the name of a transform's source");
    }
    BlockingWaiter waiter;
    auto reader = TRY(sim::FixtureReader::open(file, waiter, limits_));
    for (;;) {
      const sim::FixtureLine entry = TRY(reader.next());
      if (entry.kind == sim::FixtureLine::Kind::End) return {};
      if (entry.kind != sim::FixtureLine::Kind::Document) continue;
      const auto id = plan.find_collection(entry.collection);
      if (!id || plan.collections[*id].is_defined()) continue;
      documents_[*id].emplace_back(entry.document);
      TRY(memory_.charge(documents_[*id].back().footprint()));
    }
  }

  Status draft_stand_ins(const plan::Plan& plan, const std::vector<sim::InputFile>& samples) {
    for (const sim::InputFile& file : samples) TRY(read_samples(plan, file));
    std::string entries;
    for (plan::CollectionId id = 0; id < plan.collections.size(); ++id) {
      const collection::Collection& collection = plan.collections[id];
      if (collection.is_defined() || collection.deleted) continue;
      if (documents_.contains(id)) {
        entries += TRY(write_stand_in(plan, id, documents_[id], diagnostics_));
      } else {
        done_.undefined.push_back(collection.name);
      }
    }
    if (entries.empty()) return {};
    done_.stand_ins = edit::spell_section("collections", entries);
    const std::string& side = done_.side_file;
    if (!files_.exists(side)) {
      draft_new_file(
          {side, "# flowsim loads this file, and flowctl never does.\n" + done_.stand_ins});
      return {};
    }
    const yaml::Node& root = *TRY(plan.catalog->library->tree(side, {}, yaml::MergeKeys::Apply));
    const edit::Splice addition = TRY(edit::extend_section(root, "collections", entries));
    std::string extended = TRY(edit::spliced_bytes(files_, *root.file, {addition}));
    replaced_.push_back({side, std::move(extended)});
    drafts_.add(replaced_.back());
    return {};
  }

  /// A defined source is checked where an undefined one was not, which may bring errors to light.
  bool stand_ins_fit(const plan::Compiled& before) {
    if (done_.stand_ins.empty()) return true;
    std::set<std::string> known;
    for (const Diagnostic& fault : before.diagnostics.all()) known.insert(fault.message);
    with_stand_ins_.emplace(plan::compile(drafts_, path_, limits_));
    for (Diagnostic fault : with_stand_ins_->diagnostics.sorted()) {
      if (fault.severity != Severity::Error || known.contains(fault.message)) continue;
      diagnostics_.add(std::move(fault).with_detail(
          "this would be an error with the stand-ins, so nothing was written"));
    }
    return !diagnostics_.has_errors();
  }

  Status write() const {
    TRY(create_files(new_files_));
    for (const NewFile& file : replaced_) TRY(replace_file(file.path, file.bytes));
    return {};
  }

  const FileSource& files_;
  const std::string& path_;
  const Limits& limits_;
  Diagnostics& diagnostics_;
  DraftFiles drafts_;
  std::vector<NewFile> new_files_;
  /// The side file, if it was there before, and generated types.
  std::vector<NewFile> replaced_;
  std::optional<plan::Compiled> with_stand_ins_;
  std::map<plan::CollectionId, std::vector<doc::Document>> documents_;
  MemoryAccount memory_;
  Generated done_;
};

}  // namespace

std::optional<Generated> generate(const FileSource& files, const GenerateOptions& options,
                                  Diagnostics& diagnostics) {
  return Generator{files, options.catalog, options.limits, diagnostics}.run(options.samples);
}

}  // namespace flowsim::author
