#include "data/yaml/edit/section.hpp"

#include "base/text.hpp"
#include "data/yaml/edit/rewrite.hpp"
#include "data/yaml/edit/spelling.hpp"

namespace flowsim::edit {
namespace {

/// Without the last line feed.
std::string indented(std::string_view lines, const std::string& indent) {
  return indent + replace_all(trim(lines), "\n", "\n" + indent);
}

/// The ways to add `entries`, which spell `added`, to a mapping. The best is first.
Splices ways_to_extend(const yaml::Node& mapping, const std::string& entries, doc::Value added) {
  const std::string& text = mapping.file->text();
  if (mapping.style == yaml::Style::Flow) {
    const std::string members = join(spell_members(added, Syntax::Yaml), ", ");
    return {
        {mapping.begin + 1, mapping.begin + 1, members + (mapping.entries.empty() ? "" : ", ")}};
  }
  const std::string lines = indented(entries, indent_to(text, mapping.begin));
  const std::size_t top = line_start(text, mapping.begin);
  return {{text.size(), text.size(), (text.ends_with('\n') ? "\n" : "\n\n") + lines + "\n"},
          insert_below(text, mapping.end, "\n" + lines),
          {top, top, lines + "\n\n"}};
}

doc::Document with_entries(doc::Value root, const std::string& section, doc::Value added) {
  doc::Builder entries;
  const doc::Value present = root.find(section);
  if (present) {
    entries.begin_object(present);
  } else {
    entries.begin_object();
  }
  for (const auto [name, definition] : added.members()) entries.key(name).value(definition);
  entries.end();
  doc::Builder whole;
  whole.object_with(root, section, entries.view());
  return whole.finish();
}

}  // namespace

std::string spell_section(const std::string& name, const std::string& entries) {
  return name + ":\n" + indented(entries, "  ") + "\n";
}

Result<Splice> extend_section(const yaml::Node& root, const std::string& name,
                              const std::string& entries) {
  const std::string section = spell_section(name, entries);
  if (root.is_null() && root.begin == root.end) {
    const std::string& text = root.file->text();
    const bool ends_line = text.empty() || text.ends_with('\n');
    return Splice{text.size(), text.size(), (ends_line ? "" : "\n") + section};
  }
  const auto tree = TRY(yaml::Tree::parse(SourceFile::make(name, section), yaml::MergeKeys::Apply));
  const doc::Document parsed = yaml::to_document(tree.root());
  const doc::Value added = parsed.root().find(name);
  const doc::Document intended = with_entries(yaml::to_document(root).root(), name, added);

  // YAML has too many layouts to be sure of a place, so try each, and read the result back.
  const yaml::Node* present = root.find(name);
  for (const Splice& way : present ? ways_to_extend(*present, entries, added)
                                   : ways_to_extend(root, section, parsed.root())) {
    if (reads_as(*root.file, {way}, yaml::MergeKeys::Apply, intended.root())) return way;
  }
  return error("cannot-generate", (present ? *present : root).where(),
               "nothing can be added here without changing what the file says")
      .with_hint("write `" + name + "` as a plain mapping, with no alias");
}

}  // namespace flowsim::edit
