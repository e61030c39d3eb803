#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "data/doc/builder.hpp"
#include "data/schema/validate/validator.hpp"
#include "sim/input/entry_reader.hpp"
#include "sim/input/event.hpp"

namespace flowsim::sim {

/// Where the documents of one name go.
struct Route {
  /// Nothing if they are dropped without a word.
  std::optional<plan::CollectionId> collection;
  /// Whether anything that runs reads them.
  bool is_read = true;
  bool needs_uuid = true;
};

struct IntakeOptions {
  /// Called once for each name, perhaps on another thread. A failure has no location.
  std::function<Result<Route>(std::string_view name)> route;
  /// Where documents say what time it is: by collection, or else for all.
  std::map<plan::CollectionId, doc::Pointer> time_fields;
  std::optional<doc::Pointer> time_field;
};

/// Turns one file's entries into events: finds each document's collection and time, and checks it
/// against the read schema.
class alignas(kCacheLinePair) Intake {
 public:
  /// Borrows `plan` and `options`.
  Intake(EntryReader reader, const plan::Plan& plan, const IntakeOptions& options)
      : reader_{std::move(reader)}, plan_{&plan}, options_{&options} {}

  /// Reads on to the next event, of which the last is EndOfFile.
  Status advance();
  const Event& event() const { return event_; }
  Event& event() { return event_; }
  const TextInput& input() const { return reader_.values().input(); }

 private:
  struct Destination {
    Route route;
    const doc::Pointer* time_field = nullptr;
    std::optional<schema::Validator> validator;
  };

  Result<Destination*> destination_of(std::string_view name);
  /// False if the document is dropped without a word.
  Result<bool> admit(const Entry& entry);
  Status read_time(const doc::Pointer& field, doc::Value document);

  EntryReader reader_;
  const plan::Plan* plan_;
  const IntakeOptions* options_;
  std::map<std::string, Destination, std::less<>> destinations_;
  /// The entry last found there, which the next document most often wants too.
  std::pair<const std::string, Destination>* latest_ = nullptr;
  doc::Builder document_;
  Event event_{Event::Kind::EndOfFile};
};

}  // namespace flowsim::sim
