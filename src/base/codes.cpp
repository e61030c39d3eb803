// The table of diagnostic codes. To add one, give it a row under its topic, in alphabetical order,
// and run build/write_manual. tests/codes.py checks that the rows, the sources and the tests agree.

#include "base/codes.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace flowsim {
namespace {

constexpr unsigned kError = Code::kError;
constexpr unsigned kWarning = Code::kWarning;
constexpr unsigned kNote = Code::kNote;
constexpr unsigned kAllowable = Code::kAllowable;

constexpr auto kFileCodes = std::to_array<Code>({
    {"bad-duration", kError,
     "A duration cannot be read, or is over 10,000 years. Write numbers with units, such as "
     "`45s` or `1h30m`."},
    {"bad-encoding", kError,
     "A file or a SQL result is not text in UTF-8, or in UTF-16 with a byte order mark. Save or "
     "decompress the file as UTF-8, and leave binary SQL values as BLOBs."},
    {"bad-instant", kError,
     "A time cannot be read. Write it as `2024-06-01T10:00:00Z`, as `2024-06-01`, or as Unix "
     "seconds."},
    {"bad-json", kError,
     "The text is not valid JSON, or ends too early. Look for single quotes, comments, trailing "
     "commas and unclosed brackets."},
    {"bad-yaml", kError,
     "The file is not YAML that Flow reads. Check the indentation and the quotes at the place "
     "shown."},
    {"duplicate-key", kError,
     "A YAML mapping has the same key twice. Remove or rename one of them."},
    {"missing-file", kError,
     "A file that a flag or another file names does not exist. Check the path, which in a "
     "catalog is relative to the file that holds it."},
    {"remote-url", kError,
     "A catalog or a schema refers to a URL, and flowsim fetches nothing. Save the file locally, "
     "and name it by a relative path."},
    {"unreadable-file", kError,
     "A file exists but cannot be read. Check its permissions, and that it is not a folder."},
    {"usage", kError,
     "The command line is wrong, so the exit status is 2. Run the command with `--help` to see "
     "what it takes."},
    {"write-failed", kError,
     "A file or the output could not be written. Check that the folder exists, that you may "
     "write there, and that the disk has room."},
});

constexpr auto kCatalogCodes = std::to_array<Code>({
    {"bad-key", kError,
     "A key or a shuffle key is empty, or it or a `groupBy` names something that cannot be a key. "
     "Use fields that always hold an integer, a string or a boolean."},
    {"bad-name", kError,
     "A name has characters that Flow does not allow. Use letters, digits, `_`, `.` and `-`, "
     "with single slashes between the parts of a catalog name. A module's transform also needs a "
     "name that can be a method's."},
    {"bad-pointer", kError,
     "A location is not a JSON pointer. Start it with `/`, leave no step empty, and write `~` as "
     "`~0` and a `/` inside a name as `~1`."},
    {"bad-selector", kError,
     "A partition selector names a field that is not a partition, or a value that the field "
     "cannot have. Declare the projection with `partition: true`, and match its type."},
    {"bad-time-bounds", kError,
     "`notBefore` is later than `notAfter`, or a verify step has one of them. Swap or remove "
     "them."},
    {"bad-value", kError,
     "A setting has the right type, but a value that is not allowed there. Use one of those that "
     "the message gives."},
    {"deleted-collection", kError,
     "Something uses a collection that is marked `delete: true`. Remove or disable what uses it."},
    {"empty-catalog", kNote | kAllowable,
     "A catalog or a side file defines nothing, so nothing of it was checked. See that the file "
     "was saved, or remove it."},
    {"impossible-location", kError,
     "A key, a projection or a required property is at a place where the schema allows no value. "
     "Make the subschemas that describe it agree on a type."},
    {"missing-key", kError,
     "A mapping lacks a key that it needs. Add the key, or check its indentation if it seems to "
     "be there."},
    {"missing-shuffle", kError,
     "A transform does not say how its documents are spread over shards. Write `shuffle: {key: "
     "[/field]}` if it keeps state, and `shuffle: any` if not."},
    {"module-error", kError,
     "Deno, pyright or Python itself finds a fault in a module, so Flow would not publish it. "
     "Correct the line; `flowsim generate` writes the types out for an editor."},
    {"module-unchecked", kNote | kAllowable,
     "`validate` could not check all of a module's types, for the reason given, such as a checker "
     "or a package that is not installed. Flow may still refuse the module."},
    {"name-collision", kError,
     "Two things have the same name, or names that Flow cannot tell apart, as when only their "
     "case differs. Rename or remove one."},
    {"needs-publication", kNote | kAllowable,
     "Flow accepts this part of the catalog only if the collection that it relies on is already "
     "published. Publish that collection first."},
    {"not-publishable", kError | kWarning | kAllowable,
     "A file that flowctl reads holds or reads something that only flowsim understands. Move it "
     "to the side file that the hint names."},
    {"obsolete-syntax", kError,
     "The catalog uses a form of derivation that Flow no longer accepts. Write `derive:` with "
     "`using:` and a list of `transforms:`."},
    {"projection-remapped", kError,
     "One field name would stand for two locations, since Flow also names a field after each "
     "location. Give the projection another name."},
    {"schema-choice", kError,
     "A collection needs either `schema`, or both `writeSchema` and `readSchema`. Use `schema` "
     "alone unless readers need a different one."},
    {"shuffle-types", kError,
     "The shuffle keys of one derivation differ in type, or nothing says what their types are. "
     "Make them agree, and give `shuffleKeyTypes` if a lambda computes the key."},
    {"side-file-not-loaded", kWarning | kNote | kAllowable,
     "A file is named like a side file, but is not one, so its tests and stand-ins were left out. "
     "Beside `X.yaml`, call it `X.sim.yaml`."},
    {"too-many", kError,
     "A task has more transforms or bindings than Flow allows. Split it in two."},
    {"undefined-source", kWarning | kAllowable,
     "A source collection is not defined in this catalog, so nothing checks its documents. "
     "Import its definition, or run `flowsim generate` to write a stand-in."},
    {"unknown-collection", kError,
     "An input or a test names a collection that the catalog neither defines nor reads. Correct "
     "the name, or import the file that defines it."},
    {"unknown-field", kError | kWarning | kAllowable,
     "A name under a binding's `fields` is not a projection of its source. Correct the name, or "
     "declare the property. Under `exclude` it is only a warning."},
    {"unknown-key", kError,
     "A mapping has a key that means nothing there. Check its spelling and its indentation."},
    {"unknown-location", kError,
     "A key or a projection points at a place that the schema does not describe. Correct the "
     "pointer, or declare the property."},
    {"wrong-type", kError,
     "A setting has the wrong shape, such as a string where a list belongs. Write it as the "
     "message says."},
});

constexpr auto kSchemaCodes = std::to_array<Code>({
    {"bad-default", kError,
     "A `default` does not satisfy the schema beside it. Change one of them."},
    {"bad-pattern", kError,
     "A regular expression does not compile. Flow uses Rust's syntax, so rewrite it without "
     "lookaround or backreferences."},
    {"bad-redact", kError,
     "A `redact` annotation cannot work where it is, as when it blocks a required property or "
     "hashes one that may not be a string. Move it, or loosen the schema."},
    {"bad-schema", kError,
     "A schema keyword has a value of the wrong form, or a schema is not a mapping or a boolean. "
     "Write it as the message says."},
    {"duplicate-schema-id", kError,
     "Two schemas have the same `$id` or anchor. Give each its own, or keep one and `$ref` it."},
    {"redaction-failed", kError,
     "A document could not be redacted, because two `redact` annotations apply to one value or "
     "one applies to the whole document. Let just one apply, to a property."},
    {"reduce-type", kError,
     "A `reduce` strategy is on a location whose type it cannot combine, such as `sum` on a "
     "string. Narrow the type, or choose another strategy."},
    {"reduce-without-parent", kError,
     "A location has a `reduce` strategy that would never run, because its parent has none. Add "
     "`reduce: {strategy: merge}` to the parent."},
    {"reduction-failed", kError,
     "Two documents with the same key could not be combined. Make the values shown fit the "
     "strategy, and let only one strategy apply to them."},
    {"schema-not-object", kError,
     "A collection's schema allows documents that are not objects. Give its root `type: object`."},
    {"schema-too-complex", kError,
     "A schema describes too many distinct locations to analyse. Combine fewer nested "
     "definitions under `allOf`, `anyOf` and `oneOf`."},
    {"schema-violation", kError,
     "A document does not satisfy its collection's schema. Correct the input or the lambda that "
     "made it, or widen the schema."},
    {"unknown-format", kError,
     "A schema has a `format` that Flow does not know. Correct it or remove it."},
    {"unknown-keyword", kError,
     "A schema has a keyword that Flow does not know. Correct its spelling, or start a keyword "
     "of your own with `x-`."},
    {"unresolved-ref", kError,
     "A `$ref` or a schema's file name leads to no schema. Check the path, and the pointer or "
     "anchor after its `#`."},
});

constexpr auto kSqlCodes = std::to_array<Code>({
    {"integer-too-large", kError,
     "A document holds an integer beyond the signed 64 bits of SQLite. Carry such numbers as "
     "strings."},
    {"missing-lambda", kError,
     "A transform of a SQLite derivation has no SQL as its `lambda`. Write the SQL inline, or "
     "name a file that holds it."},
    {"missing-semicolon", kError,
     "A block of SQL does not end with a finished statement. End it with `;`, and put any "
     "comment above the statement, since Flow allows none after it."},
    {"parameter-never-bound", kWarning,
     "A `$parameter` was NULL throughout the run, because no document had that field. Check its "
     "spelling against the documents."},
    {"sql-error", kError,
     "SQLite refused a statement, or failed while running it. Correct the SQL at the place "
     "shown."},
    {"sql-refused", kError,
     "A statement does something that is not allowed there, such as reaching a file, or writing "
     "in a query of state. Remove it."},
    {"sqlite-differs", kNote,
     "This flowsim does not run the SQLite that Flow runs, and some results can differ without an "
     "error. Build it with `./dev` where micromamba, mamba or conda is on the PATH."},
    {"sqlite-too-old", kError,
     "The SQL needs something that Flow's SQLite has and this one lacks or gets wrong. Avoid it, "
     "or use a flowsim built with Flow's SQLite."},
    {"unknown-parameter", kError,
     "A parameter names no field of the source, or is used where there is no document. Correct "
     "its name, or declare the field in the source's schema."},
});

constexpr auto kLintCodes = std::to_array<Code>({
    {"absent-becomes-null", kWarning | kAllowable,
     "The source merges partial updates, and a lambda publishes null for a property that an update "
     "left out. Pass the document on, or fill the gaps from a table."},
    {"allow-ignored", kWarning | kAllowable,
     "A `flowsim: allow` comment names no code, or one that a comment cannot silence. Correct its "
     "spelling, or remove it."},
    {"boolean-as-integer", kWarning | kAllowable,
     "A column feeds a property that must be a boolean, but SQLite gives 1 or 0. Build the "
     "document with `json_object`, and the value with `json('true')` or `json('false')`."},
    {"column-named-by-sql", kWarning | kAllowable,
     "An expression with no `AS` publishes a property named by its own text. Name the column."},
    {"conditional-without-required", kWarning | kAllowable,
     "An `if` that chooses a reduction also matches documents that lack the property that it "
     "tests. List the property under `required` inside the `if`."},
    {"deletes-never-arrive", kWarning | kAllowable,
     "The derived collection deletes by reduction, but no lambda turns a deletion in its source "
     "into such a document. Publish the key and `$_meta` when `$_meta$op` is `'d'`."},
    {"full-scan", kWarning | kAllowable,
     "A statement may visit every row of a growing table for each document. Add an index in a "
     "new migration, or keep a running total."},
    {"ignores-deletes", kNote | kAllowable,
     "The source marks deletions in `_meta/op`, and the transform takes them for new rows. "
     "Handle them, or skip them with `WHERE $_meta$op IS NOT 'd'`."},
    {"ingest-reordered", kNote | kAllowable,
     "Flow sorts the documents of an `ingest` step by key, so they are not read in the order "
     "written. List them in key order, or use several steps."},
    {"insert-before-read", kNote | kAllowable,
     "A lambda adds an event to a window before reading the window, so the event counts itself. "
     "Read first if only earlier events should count."},
    {"nested-document", kWarning | kAllowable,
     "`SELECT $flow_document` publishes the document inside a property called `flow_document`. "
     "Select `json($flow_document)` to pass it on, or name the column with `AS`."},
    {"not-in-enum", kWarning | kAllowable,
     "A parameter is tested against a literal that its schema's `enum` or `const` excludes. "
     "Correct the literal, or the schema."},
    {"not-in-flow-sqlite", kWarning | kAllowable,
     "The SQL calls a math function that Flow's SQLite appears to lack. Use arithmetic and "
     "`CAST`, or compute the value downstream."},
    {"reads-clock", kNote | kAllowable,
     "A statement uses the current time or a random value, so a backfill will give other "
     "results. Take the value from the document, or from `$flow_published_at`."},
    {"shuffle-mismatch", kWarning | kAllowable,
     "A delayed transform deletes rows under a different shuffle from the one that inserts them, "
     "so it may run on the wrong shard. Give both the same `shuffle`."},
    {"stateful-shuffle-any", kWarning | kAllowable,
     "A lambda keeps state under `shuffle: any`, which goes wrong once the task has several "
     "shards. Shuffle on the field that picks the rows."},
    {"unfiltered-self-read", kWarning | kAllowable,
     "A transform reads its own output and always emits, so it never stops. Select `partitions` "
     "of the source, or add a `WHERE`."},
});

constexpr auto kBaselineCodes = std::to_array<Code>({
    {"backfill-lowered", kError,
     "A binding of a materialization has a lower `backfill` than the published one, or none, and "
     "Flow refuses that. Restore the number."},
    {"backfill-not-run", kNote,
     "Under `diff --upgrade-at`, a transform that is new or has a higher `backfill` read only the "
     "later input, while Flow would have it read all of its source. Compare without the flag too."},
    {"bad-baseline", kError,
     "The catalog that `--baseline` names cannot be loaded. Give a git revision that holds it, "
     "or the path of a copy."},
    {"baseline-new", kNote | kAllowable,
     "A collection is not in the baseline, so there is nothing to compare it with. If it is not "
     "new, check its name and `--baseline`."},
    {"baseline-test-failed", kNote | kAllowable,
     "A test of the baseline stopped early, so new migrations were tried on only part of its "
     "state. Run that test to see why."},
    {"key-changed", kError | kWarning | kAllowable,
     "A published collection has a different key now, so its documents will be grouped anew, and "
     "`diff` cannot pair them with the old ones. Restore the key, or set `reset: true`."},
    {"migration-changed", kError,
     "A migration that has already run was edited, moved or removed, and Flow never runs one "
     "again. Restore it, and add a new one at the end."},
    {"migration-fails-on-state", kError,
     "A new migration fails on rows that the published derivation writes. Make it repair or "
     "allow those rows."},
    {"nothing-after-upgrade", kNote,
     "The input ended before `--upgrade-at`, so the catalog read none of it. Name an earlier "
     "instant."},
    {"partitions-changed", kError,
     "A published collection has other partitions now, and Flow refuses that. Restore them, or set "
     "`reset: true`, which drops its documents."},
    {"schema-narrowed", kWarning | kAllowable,
     "Documents that are already published may fail the new schema, or reduce in another way under "
     "it. Make sure that they fit, or set `reset: true`."},
    {"shuffle-changed", kWarning | kAllowable,
     "A published transform has a different shuffle now, but its state stays on the shards that "
     "wrote it. Undo the change, or derive a new collection."},
    {"source-reread", kWarning | kAllowable,
     "A changed transform will read its whole source again, into tables or sums that already count "
     "it. Undo the change, or set `reset: true` on the collection."},
});

constexpr auto kRunCodes = std::to_array<Code>({
    {"bad-fixture", kError,
     "A line of a fixture has none of the forms that a fixture allows. Write a document as "
     "`[\"collection\", {...}]`, or give bare documents with `--input`."},
    {"bad-partition", kError,
     "A document has a float, such as `2.0`, at a partitioned location, and Flow cannot name a "
     "journal after a float. Write an integer there."},
    {"bad-time-field", kError,
     "A document has no usable time where `--time-field` or a window looks for one, or the flag "
     "names a collection that is not read. Check the pointer and the documents."},
    {"batched-self-read", kNote,
     "Several inputs shared a transaction, so a derivation read its own output only after all of "
     "them. Pass `--commit-every 1` to let each input see the effects of the last."},
    {"clock-backwards", kError,
     "An input, a step or a flag asks for a time that the clock has passed. Name a later one."},
    {"clock-not-started", kError,
     "The clock has been running from 1970, and jumping to a real date would expire everything. "
     "Set its start first, with `--start` or an `at` before any document."},
    {"clock-overflow", kError,
     "The clock would pass the end of the year 9999. Advance it by less, or start it earlier."},
    {"disabled-derivation", kError,
     "The derivation to be run is disabled. Remove `disable` from its `shards`."},
    {"empty-input", kNote,
     "The input held no documents, so nothing was read. Check the file, or the command that "
     "feeds the pipe."},
    {"input-timeout", kNote,
     "No input came within `--timeout`, so the run ended. Raise it if the producer is just slow."},
    {"key-not-seen", kError,
     "`--explain` found no document under that key, and no read that had it as its source key or "
     "shuffle key. Give a key of several parts as a JSON array, and run delayed reads with "
     "`--drain`."},
    {"line-not-reached", kError,
     "`--stop-at` names a line that the input never got to, or a file that is not part of it. "
     "Name the file as `--fixture` or `--input` does, and a line that it has."},
    {"no-derivation", kError,
     "The catalog has no derivation of that name, or none that can run. Check `--name` and "
     "`--source`."},
    {"not-a-document", kError,
     "A document, or its `_meta`, is not a JSON object. Wrap the value in an object, and leave "
     "`_meta` to Flow."},
    {"pending-reads", kNote,
     "The run ended before some delayed reads were due. Run them with `--advance`, `--until` or "
     "`--drain`."},
    {"shuffle-key-missing", kWarning,
     "A transform that keeps state read documents that lack its shuffle key, as deletions often "
     "do, so on several shards they miss their rows. Shuffle on a field that every document has."},
    {"time-bounds-ignored", kNote,
     "`notBefore` and `notAfter` had no effect, because nothing set the clock's start. Use "
     "`--start`, `--time-field`, or an `at` line or step first."},
    {"time-in-the-past", kNote,
     "Some documents had times that the clock had passed, so they were published at the clock's "
     "time. Sort the input by time to replay it exactly."},
    {"unread-collection", kNote,
     "The input had documents of a collection that nothing in this run reads, and they were "
     "dropped. If they matter, run the derivation that reads them too."},
    {"unsupported-derivation", kError | kNote,
     "flowsim cannot run this kind of derivation, or this machine lacks Deno or Python with "
     "pydantic. "
     "Install the runtime, or run it with flowctl and give its output to flowsim as input."},
});

constexpr auto kModuleRunCodes = std::to_array<Code>({
    {"module-failed", kError,
     "A TypeScript or Python module threw an exception, left a rejected promise unhandled, or "
     "exited. "
     "In Flow the derivation would stop until it is published again."},
    {"module-timeout", kError,
     "A module took more than `--max-seconds` of wall time to load, or over one transaction. Look "
     "for "
     "a loop that never ends or a promise that never settles."},
    {"print-breaks-flow", kWarning,
     "A module prints to standard output, which in Flow carries its documents. Print to standard "
     "error instead."},
    {"state-survives-reset", kError,
     "A test passes alone, but fails after the tests before it, since Flow keeps one instance of a "
     "module for them all. Clear every field and global in the module's `reset`."},
});

constexpr auto kStateCodes = std::to_array<Code>({
    {"already-started", kError,
     "`--start` or `--seed-state` was given to a run that continues from saved state. Leave the "
     "flag out, or name a new folder."},
    {"bad-state", kError,
     "The saved state is damaged, or cannot be used by this run. Restore the folder from a copy, "
     "or start again in a new one."},
    {"kind-changed", kError,
     "A derivation is of a different kind from the one that saved the state. Rename it, or start "
     "again in a new folder."},
    {"no-saved-state", kError,
     "The folder holds no saved state to read. Check the path, or save some there with "
     "`--state-dir`."},
    {"not-a-state-folder", kError,
     "The folder holds other files and no saved state, so flowsim will not write there. Name an "
     "empty folder or a new one."},
    {"query-changed", kError,
     "A stream derivation's query differs from the one that saved its windows. Restore the "
     "query, or start again in a new folder."},
    {"reduced-this-run", kNote,
     "`--reduced` covers only what this run published, since saved state does not hold what "
     "earlier runs did. For whole totals, replay all the input in one run."},
    {"shards-changed", kError,
     "The state was saved with another number of shards. Pass the same `--shards`, or start "
     "again in a new folder."},
    {"state-busy", kError,
     "Another run is using the state folder. Wait for it to end, or give each run its own "
     "folder."},
    {"state-not-run", kNote,
     "A derivation with saved state did not run, so it has missed this input. Pass `--all` to "
     "keep every derivation in step."},
    {"state-too-new", kError,
     "A newer flowsim saved this state, in a format that this one cannot read. Use the newer "
     "one."},
    {"transform-gone", kError,
     "The saved state has delayed reads for a transform that no longer exists. Restore the "
     "transform, and run with `--drain` before removing it."},
});

constexpr auto kTestCodes = std::to_array<Code>({
    {"cannot-update", kError,
     "`--update` cannot safely rewrite an expectation, as when an alias or another step shares "
     "it. Write it out in its own place, or edit it yourself."},
    {"checks-nothing", kWarning | kNote | kAllowable,
     "A test has no step, or none that verifies anything, so it passes whatever is published. Add "
     "a `verify`."},
    {"derivation-not-run", kWarning | kNote,
     "A test involves a derivation that is disabled, or that cannot run here, so its verdict says "
     "nothing of that derivation. Enable it, or install what it needs."},
    {"empty-sql", kWarning | kNote | kAllowable,
     "A lambda, a migration or a seed has no statement, so it does nothing. See that its file was "
     "saved."},
    {"ingest-unread", kNote | kAllowable,
     "A test ingests into a collection that no enabled transform reads and no step verifies. "
     "Check the name, and the imports."},
    {"late-row", kError,
     "In a test, a row arrived after its window had closed. Give documents keys in the order of "
     "their times, or add an `advance` or `at` step if the test is about late rows."},
    {"low-coverage", kError,
     "The tests reach less of the catalog than `--min-coverage` asks, or there was nothing to "
     "measure. Add tests that reach what is listed."},
    {"mismatch", kError,
     "A test step found other documents or state than it expected. Correct the derivation, or "
     "accept the new results with `flowsim test --update`."},
    {"no-state", kError,
     "A step or a flag wants the tables of a collection that keeps none. Name a SQLite "
     "derivation."},
    {"no-tests", kError | kWarning | kNote,
     "No test ran, which is not a pass. As a warning or a note, it names a pattern, a catalog or a "
     "deleted test that added nothing to the run. Check the patterns and `--source`, or add a "
     "test."},
    {"not-measured", kNote,
     "Coverage leaves out a derivation or a transform that is disabled, cannot run, or has no "
     "statement to count. The share that is reported says nothing of it."},
    {"reduction-not-associative", kWarning,
     "A verify step would have seen another value if the same documents had been grouped "
     "otherwise, as they may be in production. Keep to one strategy at that location, and start a "
     "count again by changing the key or by adding its negative."},
    {"selector-field-unseen", kWarning | kAllowable,
     "A selector on an undefined collection names a field that no test's document has. Check the "
     "spelling, or define the collection in the side file."},
    {"verify-order", kError,
     "The documents of a verify step are not in key order, which Flow requires. Sort them by "
     "key."},
});

constexpr auto kFuzzCodes = std::to_array<Code>({
    {"delete-lost", kError,
     "A derived collection still holds a key that was deleted from its source. Let a deletion, "
     "which may hold only its key, through every filter."},
    {"depends-on-chaos", kError,
     "The reduced output of a replay changes with shards, the order of reads, the size of "
     "transactions or restarts. The details name the choice that matters."},
    {"depends-on-restart", kError,
     "A derivation gives other output, or fails, once it is restarted. Keep what it must remember "
     "in a table, or in the state that a module returns."},
    {"depends-on-shards", kError,
     "A derivation gives other output, or fails, on several shards. Shuffle each transform on the "
     "key that its state is kept by."},
    {"fuzz-cut-short", kNote,
     "`fuzz` stopped early, since a history ran into a limit of time or memory. Mend that finding, "
     "and fuzz again."},
    {"never-reached", kNote,
     "No invented history gave these statements an effect, so `fuzz` says nothing of them. Give it "
     "samples that reach them."},
    {"nothing-to-fuzz", kError,
     "There is no source to invent documents for, or one has neither a schema nor samples. Define "
     "it, or pass `--fixture` or `--input`."},
    {"state-never-expires", kError,
     "A table that a delayed transform deletes from still holds rows after every delayed read has "
     "run. Delete each row that a document added."},
    {"task-fails", kError,
     "A valid history makes a lambda or a module fail, or publish what its schema refuses, and in "
     "Flow the derivation would stop. Handle that input, or rule it out under `assume`."},
});

constexpr auto kAuthorCodes = std::to_array<Code>({
    {"cannot-generate", kError,
     "No valid document could be invented for a source, or an entry cannot be added to the side "
     "file without changing what else it says. Give the schema `examples`, or write the section as "
     "a plain mapping, with no alias."},
    {"file-changed", kError,
     "A file changed while flowsim was preparing to rewrite it, and was left alone. Run the "
     "command again."},
    {"file-exists", kError,
     "A file that the command would create is already there, so nothing was written. Move it "
     "away, or use another folder."},
    {"no-unique-key", kError,
     "No field tells the fixture's documents apart, so a stand-in can have no key. Give each "
     "document an id, or define the collection yourself."},
});

constexpr auto kStreamCodes = std::to_array<Code>({
    {"bad-column", kError,
     "A value does not fit its column's declared type, or two properties have names that SQLite "
     "cannot tell apart. Correct the data, or declare the columns with `CREATE STREAM`."},
    {"bad-query", kError,
     "The query parses, but asks for something that stream SQL does not allow. Rewrite the part "
     "shown as the message says."},
    {"bad-row-window", kError,
     "An entry of a row window is incomplete, or has a setting that its operator cannot use. "
     "Correct the entry as the message says."},
    {"bad-window", kError,
     "The arguments of `tumble`, `hop` or `session`, or a length of time, are wrong. Write them "
     "as the hint shows, with intervals such as `30s` or `5m`."},
    {"cannot-compile", kError,
     "`compile` has no translation for part of the query, so it wrote nothing. Rewrite that part "
     "as the hint says, or try the other `--form`."},
    {"clock-never-moved", kError | kWarning | kNote,
     "A window, a `readDelay` or a workload's task goes by the clock, which never moved, so every "
     "row had the same time. Pass `--time-field`, or use a time column. In a workload it is an "
     "error."},
    {"column-never-seen", kWarning,
     "A column was NULL throughout the run, because no document had it. Check its spelling "
     "against the documents."},
    {"compile-differs", kWarning,
     "On the input given, a compiled derivation and its query give different rows. The cause is "
     "shown: usually late rows, which need a longer `WITH DELAY`, or a stall, which needs more "
     "`--grace`."},
    {"dialect-differs", kWarning | kAllowable,
     "Stream SQL keeps SQLite's meaning here, and Proton would answer otherwise. Write it in the "
     "way that the hint gives, which means the same in both, or pass `--allow dialect-differs`."},
    {"endless-stream", kError,
     "A random stream makes rows only as the clock moves. Say for how long, with `--advance` or "
     "`--until`."},
    {"idle-setting", kNote | kAllowable,
     "A setting is accepted, but has no effect in flowsim. Remove it, unless the query also runs "
     "somewhere that uses it."},
    {"label-collision", kError,
     "A row window's label is already the name of a column or of another entry. Give the entry "
     "its own `label`."},
    {"late-rows", kNote,
     "Some rows arrived after their windows had closed, and were dropped. Wait longer for them "
     "with `EMIT AFTER WATERMARK WITH DELAY`."},
    {"missing-window-bound", kError,
     "A query over time windows does not group by the window. Add `GROUP BY window_start`."},
    {"mixed-windows", kError,
     "One SELECT uses two kinds of time window. Use one kind, or write a SELECT for each."},
    {"not-a-number", kError,
     "An aggregate or a row window that needs numbers met another value. Cast the column, or "
     "leave such rows out with `WHERE`."},
    {"not-windowed", kError,
     "A stream derivation's query is not one SELECT over a time window, or it reads `table(…)`. "
     "Select from `tumble`, `hop` or `session` of the stream itself."},
    {"number-overflow", kError,
     "A row window's result is too large for a 64-bit float. Scale the column down in the query."},
    {"one-shard", kWarning,
     "A compiled query has no plain column to shuffle on, so one shard does all of its work. Group "
     "by a column of the source, or use `--form totals`."},
    {"open-windows", kNote,
     "The run ended with windows still open, and their rows were not printed. Close them with "
     "`--drain`."},
    {"order-dropped", kNote,
     "`compile` left out an `ORDER BY`, since a collection has no order. Sort where the collection "
     "is read."},
    {"query-syntax", kError,
     "The stream SQL does not parse. Look at the place shown, and for an unclosed quote or "
     "bracket before it."},
    {"unfed-stream", kError | kWarning,
     "The SQL reads a stream that got no input. Feed it with `--input NAME=FILE`, or with a "
     "fixture. In a workload it is an error, unless `--allow-empty` says that no input is meant."},
    {"ungrouped-column", kError,
     "A column of a grouped query is neither grouped nor aggregated. Add it to `GROUP BY`, or "
     "put it inside an aggregate."},
    {"unknown-column", kError,
     "A query or a row window names a column that its rows do not have. Check the spelling, or "
     "declare the column."},
    {"unknown-stream", kError,
     "A stream's name matches nothing, or more than one collection. Use the transform's name in "
     "a derivation, and a collection's whole name in double quotes in a query."},
    {"unknown-zone", kError,
     "The time zone is not known. Use an IANA name, such as `Europe/Paris`, and check that "
     "tzdata is installed."},
});

constexpr auto kWorkloadCodes = std::to_array<Code>({
    {"bad-column-name", kError,
     "A task's result has a column whose name cannot be used in the store. Rename it with `AS`."},
    {"bad-cron", kError,
     "A schedule's cron expression cannot be used. Correct the field that the message names."},
    {"bad-merge-key", kError,
     "The `key` of a merged output does not fit the task's result. Choose columns that the task "
     "gives and that identify a row."},
    {"bad-table-name", kError,
     "A task publishes to a table whose name cannot be used in the store. Choose another name."},
    {"bound-as-text", kWarning,
     "A task compares a column with the text that a function made of a window's bound, so rows "
     "are chosen by their spelling and some may be lost. Compare with the bound itself, or apply "
     "the same function to the column."},
    {"current-time-in-window", kWarning,
     "A task with data windows reads the current time, so a late run or a rerun gives other "
     "results. Use `:__window_start`, `:__window_end` or `:__scheduled_at`."},
    {"inclusive-window-end", kWarning,
     "A task includes rows at exactly the window's end, which the next window counts too. "
     "Compare with `<`."},
    {"newer-store", kError,
     "A newer flowsim wrote this store. Upgrade flowsim, or give `--store` another path."},
    {"no-data-windows", kError,
     "A task uses a window's bounds, but the workload has no data windows. Set `workflow: "
     "{data_windows: true}`."},
    {"no-schedule", kError,
     "The command needs a schedule's windows, and the workload is manual. Give it a Cron or an "
     "Interval policy, or use `workload run`."},
    {"no-windows", kNote,
     "No window of the schedule lies wholly within the range, so nothing ran. Widen the range."},
    {"not-a-store", kError,
     "The file is not a store that flowsim made. Give `--store` such a file, or a new path for a "
     "first run."},
    {"one-window-bound", kWarning,
     "A task compares with only one end of its window, so it reads other windows' rows too. "
     "Compare with both `:__window_start` and `:__window_end`."},
    {"overlapping-window", kError,
     "A window partly overlaps one that is already published, so rows would count twice. Run the "
     "same bounds as before, or publish to another table."},
    {"repeated-submission", kNote,
     "This submission has run before, so nothing ran now. Give a new `submission_id` to run it "
     "again."},
    {"store-failed", kError,
     "The store cannot be opened, read or written. Check the path and the disk, or restore the "
     "file from a copy."},
    {"task-cycle", kError,
     "Tasks depend on each other in a circle, so none of them can run. Remove one dependency."},
    {"unknown-run", kError,
     "The store has no such run of this workload. List the runs with `flowsim workload runs`."},
    {"unknown-task", kError,
     "A name matches no task, or a task reads another that has not run yet. Correct the name, or "
     "add the dependency with `after`."},
    {"unused-parameter", kWarning,
     "A parameter was given, but no task uses it. Check its spelling."},
    {"windows-skipped", kNote,
     "A backfill left out windows that had already succeeded. Use `workload rerun` to run one "
     "again."},
    {"wrong-revision", kError,
     "The request expects another revision of the workload than the current one. Read what has "
     "changed, then expect the new revision."},
});

constexpr auto kLimitCodes = std::to_array<Code>({
    {"depth-limit", kError,
     "A document is too many derivation hops from its input, which usually means an endless "
     "loop. End the loop with a `WHERE` or a partition selector, or raise `--max-depth`."},
    {"document-limit", kError,
     "A value in the input, or a derived document, is over the limit on a document's size. Check "
     "that its brackets close, make it smaller, or raise `--max-document`."},
    {"file-too-large", kError,
     "A catalog, schema, SQL or workload file is over 16 MiB. Split it into several files."},
    {"memory-limit", kError,
     "State, pending reads and open transactions outgrew `--max-memory`, or the machine ran out "
     "of memory. Keep less state, commit more often, or change the limit."},
    {"nesting-limit", kError,
     "A value or a query is nested too deeply, or grows too long with its aliases written out. "
     "Flatten it."},
    {"node-limit", kError,
     "A YAML file is too large once its aliases are expanded. Split the file, or repeat less."},
    {"step-limit", kError,
     "Some SQL ran for more steps than the limit. Look for a recursion that never ends, or raise "
     "`--max-steps`."},
});

constexpr auto kTopics = std::to_array<CodeTopic>({
    {"Files and the command line", kFileCodes},
    {"Catalogs", kCatalogCodes},
    {"Schemas and reductions", kSchemaCodes},
    {"SQL in derivations", kSqlCodes},
    {"Lint", kLintCodes},
    {"Changes to a published catalog", kBaselineCodes},
    {"Inputs, runs and the clock", kRunCodes},
    {"Running modules", kModuleRunCodes},
    {"Saved state", kStateCodes},
    {"Tests", kTestCodes},
    {"Invented input", kFuzzCodes},
    {"Writing catalogs", kAuthorCodes},
    {"Stream SQL and windows", kStreamCodes},
    {"Workloads", kWorkloadCodes},
    {"Limits", kLimitCodes},
});

}  // namespace

std::string Code::severities() const {
  std::vector<std::string_view> names;
  if ((traits & kError) != 0) names.emplace_back("error");
  if ((traits & kWarning) != 0) names.emplace_back("warning");
  if ((traits & kNote) != 0) names.emplace_back("note");
  return join(names, " or ");
}

std::span<const CodeTopic> code_topics() { return kTopics; }

const Code* find_code(std::string_view name) {
  for (const CodeTopic& topic : kTopics) {
    for (const Code& code : topic.codes) {
      if (code.name == name) return &code;
    }
  }
  return nullptr;
}

std::vector<std::string_view> code_names() {
  std::vector<std::string_view> names;
  for (const CodeTopic& topic : kTopics) {
    for (const Code& code : topic.codes) names.push_back(code.name);
  }
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace flowsim
