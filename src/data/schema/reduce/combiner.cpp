#include "data/schema/reduce/combiner.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "data/schema/compile/linked.hpp"
#include "data/schema/reduce/key_table.hpp"
#include "data/schema/reduce/redact.hpp"
#include "data/schema/reduce/reducer.hpp"
#include "data/schema/validate/validator.hpp"

namespace flowsim::schema {
namespace {

/// About how much larger a document is as a tree.
constexpr std::size_t kTreeGrowth = 4;

}  // namespace

/// Holds the output documents in `pending_`, in order of arrival. A key may have several in partial
/// mode, and only its latest takes more. A document stays packed, as it came, until a strategy has
/// to change part of it; so the common cases, a unique key and last write wins, build no tree.
class Combiner::State {
 public:
  State(Schema schema, doc::Key key, Mode mode, std::optional<std::string> salt)
      : has_reduce_{schema.linked().has_reduce},
        mode_{mode},
        salt_{schema.linked().has_redact ? std::move(salt) : std::nullopt},
        validator_{std::move(schema)},
        keys_{std::move(key)} {}

  bool empty() const { return pending_.empty(); }
  std::uint32_t last_taker() const { return last_taker_; }

  Status add(doc::Document document, const Provenance& provenance) {
    // A transaction of one document never hashes a key.
    if (pending_.empty()) return start(std::move(document), provenance, true);
    // So the first document's key is entered only now that there is a second.
    if (keys_.empty()) slot_of(pending_.front().document.root()).number = 0;

    KeyTable::Slot& slot = slot_of(document.root());
    const bool is_first = slot.number == KeyTable::kNone;
    if (!is_first && (mode_ == Mode::Full || !pending_[slot.number].is_first)) {
      if (TRY(reduce_into(pending_[slot.number], document, provenance))) return {};
    }
    // The key is new, or its latest document cannot take this one.
    const auto number = static_cast<std::uint32_t>(pending_.size());
    TRY(start(std::move(document), provenance, is_first));
    slot.number = number;
    return {};
  }

  Status drain(std::vector<Combined>& out) {
    Status status = emit_all(out);
    pending_.clear();
    keys_.clear();
    memory_.release_all();
    return status;
  }

 private:
  /// What has been reduced into one output document.
  struct Accumulated {
    Tree tree;
    /// Measuring walks the tree, so it is done only once the estimate has doubled.
    std::size_t measured_bytes = 0;
    std::size_t estimated_bytes = 0;
  };

  /// A document on its way out.
  struct Pending {
    /// As it was added. Once something is reduced into it, it only supplies the key.
    doc::Document document;
    Provenance provenance;
    std::unique_ptr<Accumulated> reduced;
    /// In partial mode, nothing is reduced into the first of a key.
    bool is_first = false;
    bool deleted = false;

    std::size_t footprint() const {
      return document.footprint() + (reduced ? reduced->estimated_bytes : 0);
    }
  };

  auto document_of() const {
    return [this](std::uint32_t number) { return pending_[number].document.root(); };
  }

  KeyTable::Slot& slot_of(doc::Value document) {
    return keys_.find(document, pending_.size(), document_of());
  }

  Status start(doc::Document document, const Provenance& provenance, bool is_first) {
    TRY(validator_.validate(document.root()));
    TRY(memory_.charge(document.footprint() + sizeof(Pending) + KeyTable::kBytesEach));
    pending_.push_back({std::move(document), provenance, nullptr, is_first});
    last_taker_ = provenance.number;
    return {};
  }

  /// False if the step is not associative, and so changed nothing.
  Result<bool> reduce_into(Pending& left, const doc::Document& right,
                           const Provenance& provenance) {
    const std::size_t bytes_before = left.footprint();
    const bool absorbed = TRY(reduce_documents(left, right));
    if (absorbed) {
      left.provenance.origin = provenance.origin;
      left.provenance.depth = std::max(left.provenance.depth, provenance.depth);
      last_taker_ = left.provenance.number;
    }
    memory_.release(bytes_before);
    TRY(memory_.charge(left.footprint()));
    return absorbed;
  }

  Result<bool> reduce_documents(Pending& left, const doc::Document& right) {
    // With no `reduce` anywhere in the schema, the last write wins.
    if (!has_reduce_) {
      TRY(validator_.validate(right.root()));
      left.document = right;
      return true;
    }
    const Annotations annotations = TRY(validator_.annotate(right.root()));
    Reducer reducer{annotations, scratch_};
    const Reduction& root = *TRY(reducer.reduction_at(right.root()));
    const bool replaces = root.strategy == Strategy::LastWriteWins && root.associative;
    if (replaces || left.deleted) {
      left.document = right;
      left.reduced.reset();
      left.deleted = mode_ == Mode::Full && root.deletes;
      return true;
    }

    // Open the left side as a tree. If the step is then refused, it goes back to being packed.
    const bool was_verbatim = !left.reduced;
    if (was_verbatim) {
      left.reduced = std::make_unique<Accumulated>();
      left.reduced->tree.assign(left.document.root());
    }
    if (mode_ == Mode::Full) {
      left.deleted = TRY(reducer.reduce_fully(left.reduced->tree));
    } else if (!TRY(reducer.reduce_partially(left.reduced->tree))) {
      if (was_verbatim) left.reduced.reset();
      return false;
    }
    note_growth(*left.reduced, right);
    return true;
  }

  static void note_growth(Accumulated& reduced, const doc::Document& added) {
    reduced.estimated_bytes += kTreeGrowth * added.footprint();
    if (reduced.estimated_bytes <= 2 * reduced.measured_bytes) return;
    reduced.measured_bytes = reduced.tree.footprint();
    reduced.estimated_bytes = reduced.measured_bytes;
  }

  Status emit_all(std::vector<Combined>& out) {
    if (pending_.size() == 1) return emit(pending_.front(), out);
    for (const KeyTable::Sorted& next : keys_.sort(pending_.size(), document_of())) {
      TRY(emit(pending_[next.number], out));
    }
    return {};
  }

  Status emit(Pending& pending, std::vector<Combined>& out) {
    if (pending.reduced || salt_) {
      TRY(finish(pending).at([&] { return pending.provenance.origin.location(); }));
    }
    out.push_back({std::move(pending.document), pending.provenance, pending.deleted});
    return {};
  }

  /// Packs, validates and redacts, as far as each is needed.
  Status finish(Pending& pending) {
    if (pending.reduced) {
      scratch_.clear();
      pending.reduced->tree.pack(scratch_);
      pending.document = scratch_.finish();
      pending.reduced.reset();
      // Valid documents can reduce to an invalid one, as when a sum passes its `maximum`.
      if (Status status = validator_.validate(pending.document.root()); !status) {
        status.error().message.insert(0, "after reduction, ");
        return status;
      }
    }
    if (!salt_) return {};
    TRY(redact(TRY(validator_.annotate(pending.document.root())), *salt_, scratch_));
    pending.document = scratch_.finish();
    return {};
  }

  bool has_reduce_;
  Mode mode_;
  /// Empty when nothing is to be redacted.
  std::optional<std::string> salt_;
  Validator validator_;
  /// Finds each key's latest entry of `pending_`.
  KeyTable keys_;
  std::vector<Pending> pending_;
  std::uint32_t last_taker_ = 0;
  doc::Builder scratch_;
  MemoryAccount memory_;
};

Combiner::Combiner(Schema schema, doc::Key key, Mode mode,
                   std::optional<std::string> redaction_salt)
    : state_{std::make_unique<State>(std::move(schema), std::move(key), mode,
                                     std::move(redaction_salt))} {}

Combiner::Combiner(Combiner&& other) noexcept = default;
Combiner& Combiner::operator=(Combiner&& other) noexcept = default;
Combiner::~Combiner() = default;

Status Combiner::add(doc::Document document, Provenance provenance) {
  return state_->add(std::move(document), provenance);
}

std::uint32_t Combiner::last_taker() const { return state_->last_taker(); }

bool Combiner::empty() const { return state_->empty(); }

Status Combiner::drain(std::vector<Combined>& out) { return state_->drain(out); }

}  // namespace flowsim::schema
