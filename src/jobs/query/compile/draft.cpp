#include "jobs/query/compile/draft.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/paths.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "catalog/spec/load.hpp"
#include "engines/stream/bind/binder.hpp"
#include "engines/stream/bind/settings.hpp"
#include "engines/stream/lower/refusals.hpp"
#include "engines/stream/streaming/program.hpp"
#include "jobs/query/inputs.hpp"
#include "jobs/validate/lint/lint.hpp"
#include "sim/plan/allow.hpp"
#include "sim/plan/compile.hpp"
#include "sim/plan/extensions.hpp"

namespace flowsim::query::compile {
namespace {

namespace lower = stream::lower;

/// The one lint that a query's own expressions can draw, and that says nothing against the
/// translation.
constexpr std::string_view kLintOfQuery = "not-in-enum";

/// An import is a URL, in which some characters of a path have other meanings.
std::string import_url(const std::string& catalog, const std::string& from_folder) {
  const std::string path =
      std::filesystem::path{absolute_path(catalog)}.lexically_relative(absolute_path(from_folder));
  std::string url;
  for (const char c : path) {
    const bool is_plain = is_letter(c) || is_digit(c) || contains("/._-", {&c, 1});
    url += is_plain ? std::string{c} : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return url;
}

class Drafter {
 public:
  Drafter(const FileSource& files, const Options& options, const plan::Plan& catalog,
          Diagnostics& diagnostics)
      : files_{files},
        options_{options},
        catalog_{catalog},
        diagnostics_{diagnostics},
        target_{.name = options.name,
                .import = import_url(spec::catalog_path(options.source), options.out),
                .form = options.form,
                .grace = options.grace} {}

  Result<Draft> finish() && {
    TRY(bind_query());
    TRY(lower::check_clauses(*draft_.script, *draft_.select, options_.form));
    const collection::Collection& source = *TRY(find_source());
    query_ = TRY(stream::SelectProgram::compile(draft_.script, draft_.select));
    TRY(translate(source, diagnostics_));
    TRY(load_draft());
    if (report_lint()) {
      target_.allowed.emplace_back(kLintOfQuery);
      Diagnostics repeated;
      TRY(translate(source, repeated));
      TRY(load_draft());
    }
    return std::move(draft_);
  }

 private:
  Diagnostic refusal(const stream::Node& where, std::string reason) const {
    return lower::refuse(*draft_.script, where, std::move(reason));
  }

  Result<const collection::Collection*> collection_named(const stream::Node& where,
                                                         const std::string& name) const {
    const auto id =
        TRY(find_by_stream_name(catalog_.collections, name).at(draft_.script->locate(where)));
    if (id) return &catalog_.collections[*id];
    std::vector<std::string> names;
    names.reserve(catalog_.collections.size());
    for (const collection::Collection& known : catalog_.collections)
      names.emplace_back(contains(name, "/") ? known.name : last_segment(known.name));
    return draft_.script
        ->fault("unknown-stream", where, fmt::format("the catalog has no collection `{}`", name))
        .with_hint(did_you_mean(name, names, "name the catalog that defines it with --source"));
  }

  /// A query takes any property for a column, and knows none of their types. So does this, in
  /// order to give each name the meaning that it has there.
  Result<stream::Relation> relation_of(const stream::Node& name) const {
    const collection::Collection& source = *TRY(collection_named(name, name.name));
    stream::Relation relation{name.name};
    if (!source.read_schema) return relation;
    for (const auto& property : source.read_schema->shape().properties)
      relation.columns.push_back({std::string{property.name}});
    return relation;
  }

  Status bind_query() {
    const auto file = options_.file.empty() ? SourceFile::make("<query>", options_.sql)
                                            : TRY(load_text(files_, options_.file));
    draft_.script = TRY(stream::parse_script(MappedText{file}));
    const stream::Script& script = *draft_.script;
    if (script.statements.empty())
      return error("bad-query", script.locate(script.tokens.size()), "there is no SELECT here");
    for (const stream::Node& statement : script.statements) {
      if (statement.is(stream::Node::Kind::Select) && &statement == &script.statements.front())
        continue;
      return refusal(statement, "a derivation is made of one SELECT, and no other statement")
          .with_hint(
              "the source's schema says what its columns are; compile each SELECT by itself");
    }
    const stream::Environment environment{
        .stream = [this](const stream::Node& name) { return relation_of(name); }};
    draft_.select =
        TRY(stream::bind_select(script, script.statements.front(), environment, diagnostics_));
    stream::report_idle_settings(script, {&script.statements.front()}, diagnostics_);
    return {};
  }

  Result<const collection::Collection*> find_source() const {
    const stream::Source& read = draft_.select->core().from.front();
    const collection::Collection& source = *TRY(collection_named(*read.written, read.name));
    if (!source.read_schema) {
      return refusal(*read.written,
                     fmt::format("the catalog does not define {}, and the translation depends on "
                                 "its schema",
                                 source.name))
          .with_hint("import its definition, or have `flowsim generate` write one from samples");
    }
    if (source.spec->derive && plan::is_extension(*source.spec->derive)) {
      return refusal(*read.written,
                     fmt::format("{} is a derivation that Flow cannot run", source.name))
          .with_hint("compile that one first");
    }
    return &source;
  }

  Status translate(const collection::Collection& source, Diagnostics& remarks) {
    draft_.lowered =
        TRY(lower::to_derivation(*draft_.script, query_->select(), source, target_, remarks));
    for (NewFile& file : draft_.lowered.files) file.path = join_path(options_.out, file.path);
    // Checked now, since a draft would hide the file that it clashes with.
    return check_none_exists(draft_.lowered.files);
  }

  /// Flow has more rules than the translation knows of, on names above all, and this finds any that
  /// the draft breaks.
  Status load_draft() {
    auto files = std::make_unique<DraftFiles>(files_);
    for (const NewFile& file : draft_.lowered.files) files->add(file);
    plan::Compiled compiled =
        plan::compile(*files, draft_.lowered.files.front().path, options_.limits);
    for (const Diagnostic& fault : compiled.diagnostics.all()) {
      if (fault.severity != Severity::Error) continue;
      return refusal(*draft_.select->written, "the derivation would not be valid: " + fault.message)
          .with_hint(fault.hint);
    }
    draft_.plan = std::move(compiled.plan);
    draft_.files = std::move(files);
    const auto collection = draft_.plan.find_collection(options_.name);
    ASSERT(collection);
    draft_.derivation = *draft_.plan.derivation_of(*collection);
    return {};
  }

  bool is_in_draft(const Location& where) const {
    return where &&
           std::ranges::count(draft_.lowered.files, where.file->path(), &NewFile::path) > 0;
  }

  /// Says what `validate` would say of the new files, at the query, since that is what the user
  /// can mend. True if `kLintOfQuery` is among it.
  bool report_lint() const {
    std::vector<Diagnostic> found = lint::check(draft_.plan, options_.limits).sorted();
    plan::drop_allowed(found, {}, *draft_.plan.catalog);
    std::erase_if(found, [this](const Diagnostic& one) { return !is_in_draft(one.where); });
    Diagnostics moved;
    for (Diagnostic& one : found) {
      one.where = draft_.script->locate(*draft_.select->written);
      // The hint of a note is about the lambda, and not the query.
      if (one.code == "ignores-deletes")
        one.hint = "skip them with WHERE _meta ->> 'op' IS NOT 'd'";
      moved.add(one);
    }
    for (Diagnostic& one : moved.sorted()) diagnostics_.add(std::move(one));
    return std::ranges::count(found, kLintOfQuery, &Diagnostic::code) > 0;
  }

  const FileSource& files_;
  const Options& options_;
  const plan::Plan& catalog_;
  Diagnostics& diagnostics_;
  lower::Target target_;
  Draft draft_;
  std::shared_ptr<const stream::SelectProgram> query_;
};

}  // namespace

std::optional<Draft> make_draft(const FileSource& files, const Options& options,
                                Diagnostics& diagnostics) {
  const plan::Compiled catalog =
      plan::compile(files, spec::catalog_path(options.source), options.limits);
  for (Diagnostic& found : catalog.diagnostics.sorted()) diagnostics.add(std::move(found));
  if (catalog.diagnostics.has_errors()) return std::nullopt;
  return collect(Drafter{files, options, catalog.plan, diagnostics}.finish(), diagnostics);
}

}  // namespace flowsim::query::compile
