#include "sim/input/document_checker.hpp"

#include <fmt/core.h>

#include "data/doc/json_writer.hpp"
#include "data/doc/stamp.hpp"

namespace flowsim::sim {

Status DocumentChecker::advance() {
  while (true) {
    const FixtureLine line = TRY(reader_.next());
    event_ = {.kind = InputEvent::Kind::EndOfFile, .origin = reader_.values().origin()};
    validator_ = nullptr;
    switch (line.kind) {
      case FixtureLine::Kind::End: return {};
      case FixtureLine::Kind::Stop: event_.kind = InputEvent::Kind::Stop; return {};
      case FixtureLine::Kind::Commit: event_.kind = InputEvent::Kind::Commit; return {};
      case FixtureLine::Kind::Advance:
      case FixtureLine::Kind::At:
        event_.kind =
            line.kind == FixtureLine::Kind::At ? InputEvent::Kind::At : InputEvent::Kind::Advance;
        event_.time = line.at;
        event_.advance = line.advance;
        event_.text = reader_.values().text();
        return {};
      case FixtureLine::Kind::Document: break;
    }
    if (TRY(check_document(line).at([&] { return reader_.values().where(); }))) return {};
  }
}

Result<DocumentChecker::Destination*> DocumentChecker::destination_of(std::string_view name) {
  if (latest_ != nullptr && doc::same_name(latest_->first, name)) return &latest_->second;
  if (const auto known = destinations_.find(name); known != destinations_.end()) {
    latest_ = &*known;
    return &known->second;
  }
  Destination destination{TRY(find_route(options_->router, name))};
  if (const auto id = destination.route.collection) {
    const auto own_field = options_->time_fields.find(*id);
    if (own_field != options_->time_fields.end()) {
      destination.time_field = &own_field->second;
    } else if (options_->time_field) {
      destination.time_field = &*options_->time_field;
    }
    const auto& schema = plan_->collections[*id].read_schema;
    if (schema && options_->validates) destination.validator.emplace(*schema);
  }
  return &destinations_.emplace(name, std::move(destination)).first->second;
}

Result<bool> DocumentChecker::check_document(const FixtureLine& line) {
  Destination& destination = *TRY(destination_of(line.collection));
  if (!destination.route.collection) return false;
  event_.collection = *destination.route.collection;
  event_.kind = destination.route.is_read ? InputEvent::Kind::Document : InputEvent::Kind::Dropped;
  if (!destination.route.is_read) return true;

  event_.is_bare = reader_.reads_bare_documents();
  if (destination.time_field) TRY(read_time(*destination.time_field, line.document));
  event_.document = line.document;
  // The placeholder goes in before validation, since a read schema may require the UUID.
  if (destination.route.needs_uuid && !event_.keeps_uuid) {
    TRY(doc::add_uuid_placeholder(line.document, document_));
    event_.document = document_.view();
  }
  if (destination.validator) validator_ = &*destination.validator;
  return true;
}

Status DocumentChecker::read_time(const doc::Pointer& field, doc::Value document) {
  const doc::Value value = field.find(document);
  if (!value) {
    return error("bad-time-field", {}, fmt::format("this document has no {}", field.text()))
        .with_hint("--time-field needs a time in every document of the collection");
  }
  // A Flow UUID holds the time at which its document was published.
  event_.keeps_uuid = field.text() == "/_meta/uuid";
  if (!event_.keeps_uuid) {
    event_.time = doc::to_instant(value);
  } else if (value.is_string()) {
    event_.time = doc::time_of_uuid(value.as_string());
  }
  if (event_.time) return {};
  return error("bad-time-field", {},
               fmt::format("{} is {}, which is not {}", field.text(), doc::to_brief_json(value),
                           event_.keeps_uuid ? "a version-1 UUID" : "an instant"))
      .with_hint(event_.keeps_uuid ? "use the UUIDs that Flow wrote, or another --time-field"
                                   : bad_instant({}, "").hint);
}

}  // namespace flowsim::sim
