#pragma once

#include "catalog/spec/catalog.hpp"
#include "catalog/spec/files.hpp"

/// Flow's grammar, a reader for each part. They report faults through their Field.
namespace flowsim::spec {

Collection read_collection(const Field& field, Files& files);
Task read_capture(const Field& field, Files& files);
Task read_materialization(const Field& field, Files& files);
Test read_test(const Field& field, Files& files);

/// `delete`, `reset` and `expectPubId`.
void read_publication_fields(const Field& field, Entity& entity);
/// Without a place if it is absent or no string.
Name read_name(const Field& field);
Source read_source(const Field& field);
/// The `connector`, `local` or `dekaf` of an endpoint or of `using`.
void read_connector(const std::string& kind, const Field& field, Files& files);
std::string read_redact_salt(const Field& field);
void read_string_map(const Field& field);

struct Shards {
  bool disabled = false;
  bool indirect_specs = false;
};
Shards read_shards(const Field& field);

}  // namespace flowsim::spec
