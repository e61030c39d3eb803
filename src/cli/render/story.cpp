#include "cli/render/story.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "cli/render/story_values.hpp"
#include "engines/module/places.hpp"
#include "engines/sqlite/program.hpp"

namespace flowsim::cli {
namespace {

using explain::Index;

/// Earlier reads are many, and their documents are shown only as far as this.
constexpr std::size_t kLongestEarlierDocument = 400;
/// Of a longer run of reads that have been told already, only the ends are named.
constexpr std::size_t kMostNamed = 3;

class StoryPrinter {
 public:
  StoryPrinter(const explain::Story& story, const plan::Plan& plan, Console& console)
      : story_{story}, record_{story.record}, plan_{plan}, console_{console} {}

  Status print() {
    const bool has_documents = std::ranges::any_of(
        story_.chapters, [](const explain::Chapter& one) { return !one.documents.empty(); });
    for (const explain::Chapter& chapter : story_.chapters) {
      if (!has_documents || !chapter.documents.empty()) TRY(print_chapter(chapter));
    }
    return has_documents ? Status{} : print_fruitless_reads();
  }

 private:
  /// Starts a paragraph.
  void headline(std::string_view text, std::string_view document = {}) {
    if (std::exchange(has_printed_, true)) console_.print("\n");
    console_.print(console_.out_palette().paint(Palette::Colour::Bold, printable_line(text)));
    if (!document.empty()) console_.print(" " + printable_line(document));
    console_.print("\n");
  }

  /// Without a label, it goes on from the line before.
  void line(std::string_view label, std::string_view text) {
    const std::string padded = fmt::format("{:<9}", label);
    console_.print(fmt::format("  {}  {}\n",
                               console_.out_palette().paint(Palette::Colour::Cyan, padded),
                               printable_line(text)));
  }

  const std::string& name_of(plan::DerivationId id) const { return plan_.derivations[id].name; }
  const plan::Transform& transform_of(const explain::Read& read) const {
    return plan_.derivations[read.derivation].transforms[read.transform];
  }
  const sql::StatementText& statement_of(const explain::Read& read, std::size_t index) const {
    const sqlite::Program* program = plan_.derivations[read.derivation].sqlite;
    ASSERT(program != nullptr);
    return program->lambdas()[read.transform].statements[index].text;
  }

  Status print_chapter(const explain::Chapter& chapter) {
    const std::size_t count = chapter.documents.size();
    headline(fmt::format("{} published {} under {}.", name_of(chapter.derivation),
                         count == 0 ? "nothing" : count_of(count, "document"), chapter.key));
    for (std::size_t index = 0; index < count; ++index) {
      for (const explain::Step& step : chapter.documents[index]) {
        const explain::Output& output = record_.outputs[step.output];
        headline(&step == chapter.documents[index].data()
                     ? fmt::format("Document {}:", index + 1)
                     : fmt::format("Before that, {} published", name_of(output.derivation)),
                 shown_document(output.document.root()));
        print_step(step);
        TRY(console_.flush_if_full());
      }
    }
    if (!chapter.reduced) return {};
    const doc::Value reduced = chapter.reduced->root();
    headline("Reduced:", reduced ? shown_document(reduced) : "the key is deleted");
    return {};
  }

  void print_step(const explain::Step& step) {
    const explain::Output& output = record_.outputs[step.output];
    line("at", format_instant(output.at));
    const std::uint64_t parts = step.unlisted + step.hops.size();
    if (parts > 1) {
      const std::string cut = fmt::format(", of which the last {} follow", step.hops.size());
      line("combines",
           fmt::format("{} documents of one transaction{}", parts, step.unlisted > 0 ? cut : ""));
    }
    std::uint64_t part = step.unlisted;
    for (const explain::Hop& hop : step.hops) {
      if (parts > 1) {
        console_.print("\n");
        line(fmt::format("part {}", ++part),
             shown_document(record_.emissions[hop.emission].document.root()));
      }
      print_hop(hop, plan_.derivations[output.derivation]);
    }
  }

  void print_hop(const explain::Hop& hop, const plan::Derivation& derivation) {
    const explain::Emission& emission = record_.emissions[hop.emission];
    if (emission.window) return print_window_hop(emission, *emission.window, derivation);
    if (!emission.read) return line("emitted", "as a transaction ended, by a shard with no reads");
    const explain::Read& read = record_.reads[*emission.read];
    print_read(*emission.read);
    if (emission.statement) {
      const sql::StatementText& statement = statement_of(read, *emission.statement);
      print_code("statement", statement.locate(), statement.text());
    }
    if (const module::Definition* code = derivation.module) {
      print_method(*code, emission.is_flush ? "flush" : code->transforms[read.transform].method);
    }
    print_effects(read, read.state ? "state" : "changed", "");
    // Where there is state, that nothing came before may be the very reason.
    const bool is_first =
        read.shuffle_key && !read.previous && derivation.program->traits().keeps_state;
    if (hop.earlier.empty() && !is_first) return;
    const std::string key = shown_document(read.shuffle_key.root());
    line("earlier", fmt::format("{} with the shuffle key {}", how_many(hop.earlier, "read"), key));
    print_earlier(hop.earlier);
  }

  void print_window_hop(const explain::Emission& emission, const explain::Window& window,
                        const plan::Derivation& derivation) {
    const doc::Value group = window.group.root();
    line("window",
         fmt::format("{} to {}{}", format_instant(window.start), format_instant(window.end),
                     group.size() > 0 ? ", of the group " + shown_document(group) : ""));
    if (!window.is_closed) {
      line("", "still open, so this is its result so far");
    } else {
      line("", emission.read ? "closed during the read below"
                             : "closed by the clock, a timeout or the drain");
    }
    if (emission.read) print_read(*emission.read);
    if (const auto* code = std::get_if<spec::UsingStream>(&derivation.spec->code)) {
      print_code("query", code->query.locate(0), code->query.text());
    }
    line("rows", how_many(window.rows, "row"));
    print_earlier(window.rows);
  }

  static std::string how_many(const std::vector<Index>& reads, std::string_view noun) {
    // Saved state does not say which reads made it.
    if (reads.empty()) return fmt::format("no {} of this run", noun);
    const bool is_cut = reads.size() == explain::kMostEarlier;
    return (is_cut ? "the last " : "") + count_of(reads.size(), noun);
  }

  void print_read(Index index) {
    told_reads_.insert(index);
    const explain::Read& read = record_.reads[index];
    const plan::Transform& transform = transform_of(read);
    const std::string& source = plan_.collections[transform.source].name;
    line("read", shown_document(read.document.root()));
    line("from", read.source ? fmt::format("{}, which made it from {}", source, read.origin)
                             : fmt::format("{}, in {}", read.origin, source));
    std::string how = transform.name;
    if (is_sharded_) how += fmt::format(", on shard {}", read.shard);
    if (read.at != read.published) how += ", delayed since " + format_instant(read.published);
    line("transform", how);
  }

  void print_method(const module::Definition& definition, const std::string& method) {
    line(
        "method",
        fmt::format("{}, {}", module::place_of_method(definition, method).file_and_line(), method));
  }

  /// The same code may emit every document of the key, so it is quoted once.
  void print_code(std::string_view label, const Location& where, std::string_view code) {
    const bool is_new = told_code_.emplace(where.file.get(), where.offset).second;
    line(label, where.file_and_line() + (is_new ? "" : ", as above"));
    if (!is_new) return;
    for (const std::string_view text : split(code, '\n')) {
      if (!trim(text).empty()) line("", replace_all(text, "\t", "  "));
    }
  }

  /// What a read did to the state. Only the first line has the label.
  void print_effects(const explain::Read& read, std::string_view label, std::string_view indent) {
    const auto next = [&](const std::string& text) {
      line(std::exchange(label, ""), std::string{indent} + text);
    };
    for (const sql::RowChange& row : read.changes.rows) {
      next(fmt::format("{}  ({})", shown_row_change(row),
                       statement_of(read, row.statement).locate().file_and_line()));
    }
    if (read.changes.unlisted > 0) {
      next(read.changes.rows.empty() ? count_of(read.changes.unlisted, "row") + ", not listed"
                                     : "and " + count_of(read.changes.unlisted, "more row"));
    }
    // The reads of one transaction share what it did.
    if (!read.state || !told_states_.insert(*read.state).second) return;
    for (const std::string& text : shown_state_change(record_.states[*read.state])) next(text);
  }

  /// Those that the story has told of are only named.
  void print_earlier(const std::vector<Index>& reads) {
    std::vector<std::string_view> told;
    const auto name_told = [&] {
      if (told.size() > kMostNamed) {
        line("", fmt::format("{} of them, from {} to {}, as above", told.size(), told.front(),
                             told.back()));
      } else if (!told.empty()) {
        line("", join(told, ", ") + ", as above");
      }
      told.clear();
    };
    for (const Index index : reads) {
      const explain::Read& read = record_.reads[index];
      if (!told_reads_.insert(index).second) {
        told.push_back(read.origin);
        continue;
      }
      name_told();
      const std::string how = read.row_time ? "" : transform_of(read).name + "  ";
      line("",
           fmt::format("{}  {}  {}{}", read.origin, format_instant(read.row_time.value_or(read.at)),
                       how, shown_document(read.document.root(), kLongestEarlierDocument)));
      print_effects(read, "", "  ");
    }
    name_told();
  }

  Status print_fruitless_reads() {
    const std::size_t listed = story_.fruitless_reads.size();
    const std::string cut = fmt::format(" The last {} follow.", listed);
    console_.print(fmt::format("It is the source key or the shuffle key of {}.{}\n",
                               count_of(listed + story_.unlisted_reads, "read"),
                               story_.unlisted_reads > 0 ? cut : ""));
    for (const Index index : story_.fruitless_reads) {
      const explain::Read& read = record_.reads[index];
      const std::size_t emitted = read.emissions.size();
      headline(fmt::format("{} emitted {}", name_of(read.derivation),
                           emitted == 0 ? "nothing" : count_of(emitted, "document")));
      line("at", format_instant(read.at));
      print_read(index);
      if (read.is_late) line("window", "had closed, so the row was late");
      print_effects(read, read.state ? "state" : "changed", "");
      const std::size_t shown = std::min(emitted, explain::kMostEarlier);
      std::string_view label = "emitted";
      for (const Index emission : std::span{read.emissions}.first(shown)) {
        line(std::exchange(label, ""),
             shown_document(record_.emissions[emission].document.root(), kLongestEarlierDocument));
      }
      if (shown < emitted) line("", fmt::format("and {} more", emitted - shown));
      TRY(console_.flush_if_full());
    }
    return {};
  }

  const explain::Story& story_;
  const explain::Record& record_;
  const plan::Plan& plan_;
  Console& console_;
  bool is_sharded_ =
      std::ranges::any_of(record_.reads, [](const explain::Read& read) { return read.shard > 0; });

  bool has_printed_ = false;
  std::set<Index> told_reads_;
  std::set<Index> told_states_;
  std::set<std::pair<const SourceFile*, std::size_t>> told_code_;
};

}  // namespace

Status print_story(const explain::Story& story, const plan::Plan& plan, Console& console) {
  return StoryPrinter{story, plan, console}.print();
}

}  // namespace flowsim::cli
