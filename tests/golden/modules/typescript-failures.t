# Whatever a TypeScript module does wrong ends in a located error.
# needs: deno
--- tally.ts
import { IDerivation } from "flow/lock/tally.ts";

export class Derivation extends IDerivation {
  hangs = false;
  enter({ doc }: any): any {
    if (doc.act === "throw") return doc.missing.property;
    if (doc.act === "text") throw "not an Error";
    if (doc.act === "promise") return Promise.resolve([]);
    if (doc.act === "stray") (async () => { await null; throw new Error("unseen"); })();
    if (doc.act === "exit") try { Deno.exit(0); } catch { /* It must not get here. */ }
    while (doc.act === "loop") continue;
    this.hangs = doc.act === "hang";
    const saw = doc.act === "huge" ? "x".repeat(2e6) : { big: 1n, surrogate: "\ud800" }[doc.act as string];
    return [{ id: doc.act === "schema" ? -1 : doc.id, saw: saw ?? 0 }];
  }
  flush(): Promise<any> { return this.hangs ? new Promise(() => {}) : super.flush(); }
}
--- act
# Reads a boat for each act, in one transaction, and prints what the module saw.
acts=(); while [[ $1 && $1 != -* ]]; do acts+=("$1"); shift; done
{ echo '{"at": "2031-05-06T07:08:09Z"}'
  for at in "${!acts[@]}"; do echo "[\"lock/boats\", {\"id\": $at, \"act\": \"${acts[at]}\"}]"; done
} >in.jsonl
flowsim preview --fixture in.jsonl "$@" | jq -c .saw; exit "${PIPESTATUS[0]}"
$ bash "$ROOT/tests/golden/modules/catalog.sh" typescript
$ bash act fine throw fine
tally.ts:6:49: error[module-failed]: TypeError: Cannot read properties of undefined (reading 'property')
        if (doc.act === "throw") return doc.missing.property;
                                                    ^
  in lock/tally, transform enter, at 2031-05-06T07:08:09Z
  the document comes from in.jsonl:3
[1]
$ bash act fine text fine
tally.ts:5:3: error[module-failed]: "not an Error"
      enter({ doc }: any): any {
      ^
  in lock/tally, transform enter, at 2031-05-06T07:08:09Z
  the document comes from in.jsonl:3
[1]
$ bash act fine promise fine
tally.ts:5:3: error[module-failed]: TypeError: enter must return an array of documents, and gave a promise
      enter({ doc }: any): any {
      ^
  in lock/tally, transform enter, at 2031-05-06T07:08:09Z
  the document comes from in.jsonl:3
[1]
$ bash act fine stray fine
tally.ts:9:63: error[module-failed]: Error: unseen
        if (doc.act === "stray") (async () => { await null; throw new Error("unseen"); })();
                                                                  ^
  in lock/tally, transform enter, at 2031-05-06T07:08:09Z
  the document comes from in.jsonl:3
  hint: nothing awaited this promise: await it in flush
[1]
$ bash act stray 2>&1 | sed -n 1p
tally.ts:9:63: error[module-failed]: Error: unseen
[1]
$ bash act fine exit fine
tally.ts:10:40: error[module-failed]: the module exited with status 0
        if (doc.act === "exit") try { Deno.exit(0); } catch { /* It must not get here. */ }
                                           ^
  in lock/tally, transform enter, at 2031-05-06T07:08:09Z
  the document comes from in.jsonl:3
[1]
$ bash act fine schema fine
tally.ts:5:3: error[schema-violation]: /id is -1, but must be at least 0
      enter({ doc }: any): any {
      ^
  schema: flow.yaml:13
  in lock/tally, transform enter, at 2031-05-06T07:08:09Z
  the document comes from in.jsonl:3
  hint: change the value, or the schema if the value is right
[1]
$ bash act fine big fine
tally.ts:5:3: error[module-failed]: TypeError: Do not know how to serialize a BigInt
      enter({ doc }: any): any {
      ^
  in lock/tally, transform enter, at 2031-05-06T07:08:09Z
  the document comes from in.jsonl:3
[1]
$ bash act fine surrogate fine
tally.ts:5:3: error[bad-json]: the module gave JSON that Flow cannot read: this is not valid JSON: invalid string: surrogate U+D800..U+DBFF must be followed by U+DC00..U+DFFF
      enter({ doc }: any): any {
      ^
  in lock/tally, transform enter, at 2031-05-06T07:08:09Z
  the document comes from in.jsonl:3
  hint: JSON wants double quotes, no comments and no trailing commas
[1]
$ bash act fine huge --max-document 1KiB
tally.ts:5:3: error[document-limit]: the module gave a value far over the limit of 1KiB
      enter({ doc }: any): any {
      ^
  in lock/tally, transform enter, at 2031-05-06T07:08:09Z
  the document comes from in.jsonl:3
  hint: publish smaller documents, or raise --max-document
[1]
$ bash act fine loop fine --max-seconds 4
tally.ts:5:3: error[module-timeout]: the module ran past the limit of 4 seconds
      enter({ doc }: any): any {
      ^
  in lock/tally, transform enter, at 2031-05-06T07:08:09Z
  the document comes from in.jsonl:3
  hint: look for a loop that never ends or a promise that never settles, or raise --max-seconds
[1]
$ bash act hang --max-seconds 4
tally.ts:5:3: error[module-timeout]: the module ran past the limit of 4 seconds
      enter({ doc }: any): any {
      ^
  in lock/tally, transform enter, at 2031-05-06T07:08:09Z
  the document comes from in.jsonl:2
  hint: look for a loop that never ends or a promise that never settles, or raise --max-seconds
[1]
$ jq -nc 'range(3000) | {id: ., act: (if . == 2500 then "throw" else "fine" end), at: (1e9 + .)}' >many.jsonl
> flowsim preview --input lock/boats=many.jsonl --time-field /at | wc -l
tally.ts:6:49: error[module-failed]: TypeError: Cannot read properties of undefined (reading 'property')
        if (doc.act === "throw") return doc.missing.property;
                                                    ^
  in lock/tally, transform enter, at 2001-09-09T02:28:20Z
  the document comes from many.jsonl:2501
2500
[1]
$ jq -nc 'range(3000) | {id: ., act: (if . == 2500 then "stray" else "fine" end), at: (1e9 + .)}' >many.jsonl
> flowsim preview --input lock/boats=many.jsonl --time-field /at | wc -l
tally.ts:9:63: error[module-failed]: Error: unseen
        if (doc.act === "stray") (async () => { await null; throw new Error("unseen"); })();
                                                                  ^
  reads were sent in bulk, so the cause may be the document below or one of those after it
  in lock/tally, transform enter, at 2001-09-09T02:24:40Z
  the document comes from many.jsonl:2281
  hint: nothing awaited this promise: await it in flush
2280
[1]
$ sed -i '1a import "./helpers.ts";' tally.ts; bash act fine
tally.ts:2:8: error[module-failed]: TypeError: Import "./helpers.ts" not a dependency and not in import map from "the module"
    import "./helpers.ts";
           ^
  while the module loaded
  in lock/tally, transform enter, at 2031-05-06T07:08:09Z
  the document comes from in.jsonl:2
  hint: Flow ships only the module: move that code into it, or import it by URL
[1]
$ echo 'export class Derivation { enter( }' >tally.ts; bash act fine
tally.ts:1:34: error[module-failed]: SyntaxError: Unexpected token `}`. Expected yield, an identifier, [ or {
    export class Derivation { enter( }
                                     ^
  while the module loaded
  in lock/tally, transform enter, at 2031-05-06T07:08:09Z
  the document comes from in.jsonl:2
[1]
$ echo 'export class Derivation {}' >tally.ts; bash act fine
flow.yaml:15:15: error[module-failed]: TypeError: Derivation has no method enter
          using: {typescript: {module: tally.ts}}
                  ^
  while the module loaded
  in lock/tally, transform enter, at 2031-05-06T07:08:09Z
  the document comes from in.jsonl:2
[1]
$ FLOWSIM_DENO=/bin/false bash act fine
flow.yaml:15:15: error[unsupported-derivation]: lock/tally needs Deno: /bin/false will not do, as it exited with status 1
          using: {typescript: {module: tally.ts}}
                  ^
  hint: install Deno 2, and put `deno` on the PATH or name it in FLOWSIM_DENO
[1]
