#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "data/doc/builder.hpp"
#include "data/schema/validate/validator.hpp"
#include "sim/input/fixture_reader.hpp"
#include "sim/input/input_event.hpp"
#include "sim/input/route.hpp"

namespace flowsim::sim {

struct CheckerOptions {
  Router router;
  /// Where the documents of each collection say what time it is.
  std::map<plan::CollectionId, doc::Pointer> time_fields;
  /// The same, for collections that are not listed there.
  std::optional<doc::Pointer> time_field;
  bool validates = true;
};

/// Turns one file's lines into events: finds each document's collection and time, and checks it
/// against the read schema.
class alignas(kCacheLinePair) DocumentChecker {
 public:
  /// Borrows `plan` and `options`.
  DocumentChecker(FixtureReader reader, const plan::Plan& plan, const CheckerOptions& options)
      : reader_{std::move(reader)}, plan_{&plan}, options_{&options} {}

  /// Reads on to the next event, of which the last is EndOfFile or Stop.
  Status advance();
  /// Checks the event's document against its schema. This is a step apart, because an event may be
  /// read only to learn its time, and never be played.
  Status validate() {
    if (validator_ == nullptr) return {};
    return validator_->validate(event_.document).at([&] { return reader_.values().where(); });
  }
  const InputEvent& event() const { return event_; }
  InputEvent& event() { return event_; }
  const TextInput& input() const { return reader_.values().input(); }

 private:
  /// What is worked out once for each name in the file.
  struct Destination {
    Route route;
    const doc::Pointer* time_field = nullptr;
    std::optional<schema::Validator> validator;
  };

  Result<Destination*> destination_of(std::string_view name);
  /// Fills in `event_` from a document. Returns false if the router says to ignore it.
  Result<bool> check_document(const FixtureLine& line);
  Status read_time(const doc::Pointer& field, doc::Value document);

  FixtureReader reader_;
  const plan::Plan* plan_;
  const CheckerOptions* options_;
  std::map<std::string, Destination, std::less<>> destinations_;
  /// The one last looked up, since the next document most often has the same name.
  std::pair<const std::string, Destination>* latest_ = nullptr;
  /// Set if the event has a document, and that has a schema.
  schema::Validator* validator_ = nullptr;
  /// Holds the copy of the current document that has the UUID placeholder.
  doc::Builder document_;
  InputEvent event_{InputEvent::Kind::EndOfFile};
};

}  // namespace flowsim::sim
