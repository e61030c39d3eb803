#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/result.hpp"
#include "data/doc/document.hpp"
#include "data/doc/pointer.hpp"
#include "data/schema/schema.hpp"

/// Flow's reductions: how documents with the same key become one.
///
/// A Combiner groups documents by key (key_table.hpp). For each document that joins an earlier one
/// it runs a Reducer (reducer.hpp), which applies the schema's `reduce` strategies, location by
/// location, to a Tree (tree.hpp) of what has accumulated. On the way out, redact.hpp applies the
/// `redact` annotations. A test's `verify` groups documents in a way of its own: full_combine.hpp.
///
/// A reduction is *full* if it starts from the key's very first document, as when a collection is
/// materialized. It is *partial* if earlier documents may exist elsewhere, as within one
/// transaction. A partial one must leave a result that can still be reduced into those, so it keeps
/// deletions and the filters of sets, and refuses a step whose outcome would depend on them.
namespace flowsim::schema {

/// Where a document comes from. A combined one keeps the latest origin and the greatest depth.
struct Provenance {
  Origin origin;
  std::uint32_t depth = 0;
  /// Any number that the caller likes. A combined document keeps that of its first part.
  std::uint32_t number = 0;
};

struct Combined {
  doc::Document document;
  Provenance provenance;
  /// A full reduction deleted it. Its content is intact.
  bool deleted = false;
};

/// Reduces documents that share a key. Its memory follows the distinct keys and what they have
/// accumulated, and is counted on the meter of the thread that uses it.
class Combiner {
 public:
  enum class Mode {
    /// As a commit combines: a key's first document stays alone, the rest reduce into a second,
    /// and a step that is not associative starts another.
    Partial,
    /// One document for each key, folded from left to right. A document after a deletion starts
    /// afresh, and a key's only document is never deleted.
    Full,
  };

  /// Redacts at drain if and only if a salt is given, even an empty one.
  Combiner(Schema schema, doc::Key key, Mode mode, std::optional<std::string> redaction_salt = {});
  Combiner(Combiner&& other) noexcept;
  Combiner& operator=(Combiner&& other) noexcept;
  ~Combiner();

  /// Validates the document and takes it. A failure has no location. After a `reduction-failed`,
  /// what the combiner holds for that key may be half reduced.
  Status add(doc::Document document, Provenance provenance);
  /// The `Provenance::number` of the document that the last `add` started, or was reduced into.
  std::uint32_t last_taker() const;
  bool empty() const;
  /// Appends everything in key order, and leaves the combiner empty even if it fails. A reduced
  /// document is validated again; a failure is located at that document's origin.
  Status drain(std::vector<Combined>& out);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace flowsim::schema
