# --explain tells why each document of one key was published.
--- flow.yaml
collections:
  bath/entries:
    key: [/ticket]
    schema: &entry
      type: object
      required: [ticket, pool]
      properties: {ticket: {type: string}, pool: {type: integer}, heads: {type: integer, minimum: 1}, at: {type: string}}
  bath/crowd:
    key: [/ticket]
    schema: *entry
    derive:
      using: {sqlite: {migrations: ["CREATE TABLE inside (pool INTEGER PRIMARY KEY, heads INTEGER);"]}}
      transforms:
        - {name: enter, source: bath/entries, shuffle: {key: [/pool]}, lambda: enter.sql}
        - name: leave
          source: bath/entries
          shuffle: {key: [/pool]}
          readDelay: 1h
          lambda: |
            UPDATE inside SET heads = heads - $heads WHERE pool = $pool;
            DELETE FROM inside WHERE pool = $pool AND heads = 0;
  bath/whistles:
    key: [/ticket]
    schema: *entry
    derive:
      using: {sqlite: {}}
      transforms:
        - {name: blow, source: bath/crowd, shuffle: any, readDelay: 5m, lambda: "SELECT $ticket, $pool, $heads WHERE $heads > 6;"}
        - {name: again, source: bath/whistles, shuffle: any, lambda: "SELECT 'again' AS ticket, $pool WHERE $heads > 6;"}
  bath/totals:
    key: [/pool]
    schema:
      type: object
      required: [pool]
      reduce: {strategy: merge}
      properties: {pool: {type: integer}, heads: {type: integer, reduce: {strategy: sum}}}
    derive:
      using: {sqlite: {}}
      transforms: [{name: add, source: bath/entries, shuffle: any, lambda: "SELECT $pool, $heads;"}]
  bath/hourly:
    key: [/pool, /hour]
    schema: {type: object, required: [pool, hour], properties: {pool: {type: integer}, hour: {type: string}}}
    derive:
      using:
        stream:
          query: |
            SELECT pool, window_start AS hour, sum(heads) AS heads
            FROM tumble(entries, at, 1h) GROUP BY window_start, pool ORDER BY heads
      transforms: [{name: entries, source: bath/entries}]
--- enter.sql
INSERT INTO inside VALUES ($pool, $heads) ON CONFLICT DO UPDATE SET heads = heads + $heads;

SELECT $ticket, $pool, heads
  FROM inside WHERE pool = $pool;
--- in.jsonl
{"at": "2026-07-01T09:00:00Z"}
["bath/entries", {"ticket": "7", "pool": 1, "heads": 2, "at": "2026-07-01T09:00:00Z"}]
{"advance": "70m"}
["bath/entries", {"ticket": "t2", "pool": 1, "heads": 3, "at": "2026-07-01T10:10:00Z"}]
["bath/entries", {"ticket": "t3", "pool": 2, "heads": 1, "at": "2026-07-01T10:20:00Z"}]
["bath/entries", {"ticket": "t4", "pool": 1, "heads": 4, "at": "2026-07-01T11:00:00Z"}]
["bath/entries", {"ticket": "t5", "pool": 1, "heads": 1, "at": "2026-07-01T09:59:00Z"}]
--- why
flowsim preview --fixture in.jsonl --name "bath/$1" --explain "${@:2}"
$ bash why whistles t4 --drain --shards 3 2>/dev/null
bath/whistles published 1 document under ["t4"].

Document 1: {"heads":7,"pool":1,"ticket":"t4"}
  at         2026-07-01T10:15:00Z
  read       {"heads":7,"pool":1,"ticket":"t4"}
  from       bath/crowd, which made it from in.jsonl:6
  transform  blow, on shard 1, delayed since 2026-07-01T10:10:00Z
  statement  flow.yaml:28
             SELECT $ticket, $pool, $heads WHERE $heads > 6;

Before that, bath/crowd published {"heads":7,"pool":1,"ticket":"t4"}
  at         2026-07-01T10:10:00Z
  read       {"at":"2026-07-01T11:00:00Z","heads":4,"pool":1,"ticket":"t4"}
  from       in.jsonl:6, in bath/entries
  transform  enter, on shard 0
  statement  enter.sql:3
             SELECT $ticket, $pool, heads
               FROM inside WHERE pool = $pool;
  changed    updated inside: heads 3 -> 7, pool 1  (enter.sql:1)
  earlier    3 reads with the shuffle key [1]
             in.jsonl:2  2026-07-01T09:00:00Z  enter  {"at":"2026-07-01T09:00:00Z","heads":2,"pool":1,"ticket":"7"}
               inserted into inside: heads 2, pool 1  (enter.sql:1)
             in.jsonl:2  2026-07-01T10:00:00Z  leave  {"at":"2026-07-01T09:00:00Z","heads":2,"pool":1,"ticket":"7"}
               updated inside: heads 2 -> 0, pool 1  (flow.yaml:20)
               deleted from inside: heads 0, pool 1  (flow.yaml:21)
             in.jsonl:4  2026-07-01T10:10:00Z  enter  {"at":"2026-07-01T10:10:00Z","heads":3,"pool":1,"ticket":"t2"}
               inserted into inside: heads 3, pool 1  (enter.sql:1)
$ # A self-read, whose two documents share their history.
> bash why whistles again --drain 2>/dev/null | grep '^[DB]\|as above'
Document 1: {"pool":1,"ticket":"again"}
Before that, bath/whistles published {"heads":7,"pool":1,"ticket":"t4"}
Before that, bath/crowd published {"heads":7,"pool":1,"ticket":"t4"}
Document 2: {"pool":1,"ticket":"again"}
  statement  flow.yaml:29, as above
Before that, bath/whistles published {"heads":8,"pool":1,"ticket":"t5"}
  statement  flow.yaml:28, as above
Before that, bath/crowd published {"heads":8,"pool":1,"ticket":"t5"}
  statement  enter.sql:3, as above
             4 of them, from in.jsonl:2 to in.jsonl:6, as above
$ bash why totals 1 --reduced
bath/totals published 3 documents under [1].

Document 1: {"heads":2,"pool":1}
  at         2026-07-01T09:00:00Z
  read       {"at":"2026-07-01T09:00:00Z","heads":2,"pool":1,"ticket":"7"}
  from       in.jsonl:2, in bath/entries
  transform  add
  statement  flow.yaml:39
             SELECT $pool, $heads;

Document 2: {"heads":3,"pool":1}
  at         2026-07-01T10:10:00Z
  read       {"at":"2026-07-01T10:10:00Z","heads":3,"pool":1,"ticket":"t2"}
  from       in.jsonl:4, in bath/entries
  transform  add
  statement  flow.yaml:39, as above

Document 3: {"heads":5,"pool":1}
  at         2026-07-01T10:10:00Z
  combines   2 documents of one transaction

  part 1     {"heads":4,"pool":1}
  read       {"at":"2026-07-01T11:00:00Z","heads":4,"pool":1,"ticket":"t4"}
  from       in.jsonl:6, in bath/entries
  transform  add
  statement  flow.yaml:39, as above

  part 2     {"heads":1,"pool":1}
  read       {"at":"2026-07-01T09:59:00Z","heads":1,"pool":1,"ticket":"t5"}
  from       in.jsonl:7, in bath/entries
  transform  add
  statement  flow.yaml:39, as above

Reduced: {"heads":10,"pool":1}
$ # A window, without the row that came late for it. The note names the row that closed it.
> bash why hourly '[1, "2026-07-01T09:00:00.000Z"]'
bath/hourly published 1 document under [1,"2026-07-01T09:00:00.000Z"].

Document 1: {"heads":2,"hour":"2026-07-01T09:00:00.000Z","pool":1}
  at         2026-07-01T10:10:00Z
  window     2026-07-01T09:00:00Z to 2026-07-01T10:00:00Z, of the group [1]
             closed during the read below
  read       {"at":"2026-07-01T10:10:00Z","heads":3,"pool":1,"ticket":"t2"}
  from       in.jsonl:4, in bath/entries
  transform  entries
  query      flow.yaml:47
             SELECT pool, window_start AS hour, sum(heads) AS heads
             FROM tumble(entries, at, 1h) GROUP BY window_start, pool ORDER BY heads
  rows       1 row
             in.jsonl:2  2026-07-01T09:00:00Z  {"at":"2026-07-01T09:00:00Z","heads":2,"pool":1,"ticket":"7"}
flowsim: note[open-windows]: some windows are still open, and have not been printed
  hint: close them with --drain
in.jsonl:7:1: note[late-rows]: bath/hourly dropped 1 late row from windows that had closed
  the row from in.jsonl:4 had moved the watermark past it
  hint: wait longer for them with EMIT AFTER WATERMARK WITH DELAY
$ bash why hourly '[1, "2026-07-01T11:00:00.000Z"]' --drain 2>/dev/null | sed -n 4,6p
  at         2026-07-01T10:10:00Z
  window     2026-07-01T11:00:00Z to 2026-07-01T12:00:00Z, of the group [1]
             closed by the clock, a timeout or the drain
$ # Nothing was published: 7 is text where the key is a string, and 2 is a shuffle key.
> bash why whistles 7 --drain 2>/dev/null
bath/whistles published nothing under ["7"].
It is the source key or the shuffle key of 3 reads.

bath/crowd emitted 1 document
  at         2026-07-01T09:00:00Z
  read       {"at":"2026-07-01T09:00:00Z","heads":2,"pool":1,"ticket":"7"}
  from       in.jsonl:2, in bath/entries
  transform  enter
  changed    inserted into inside: heads 2, pool 1  (enter.sql:1)
  emitted    {"heads":2,"pool":1,"ticket":"7"}

bath/whistles emitted nothing
  at         2026-07-01T09:05:00Z
  read       {"heads":2,"pool":1,"ticket":"7"}
  from       bath/crowd, which made it from in.jsonl:2
  transform  blow, delayed since 2026-07-01T09:00:00Z

bath/crowd emitted nothing
  at         2026-07-01T10:00:00Z
  read       {"at":"2026-07-01T09:00:00Z","heads":2,"pool":1,"ticket":"7"}
  from       in.jsonl:2, in bath/entries
  transform  leave, delayed since 2026-07-01T09:00:00Z
  changed    updated inside: heads 2 -> 0, pool 1  (flow.yaml:20)
             deleted from inside: heads 0, pool 1  (flow.yaml:21)
$ bash why whistles 2 --drain 2>/dev/null | grep -c 'from  *in.jsonl:5'
2
$ bash why hourly t5 2>/dev/null | tail -n 1
  window     had closed, so the row was late
$ bash why hourly 9 2>&1 | tail -n 3
flowsim: error[key-not-seen]: nothing was published under [9], and no read had that key
  the key of bath/hourly is [/pool, /hour], such as [1,"2026-07-01T09:00:00.000Z"]
  hint: give a JSON array of 2 values
[1]
$ # From a pipe, and saved once: the second run starts from the first's state.
> sed -n 1,4p in.jsonl | flowsim preview --name bath/crowd --fixture - --state-dir saved --explain t2 --dump-state 2>/dev/null | grep 'from  \|^{'
  from       <stdin>:4, in bath/entries
{"row":{"heads":3,"pool":1},"shard":0,"state":"bath/crowd","table":"inside"}
$ sed -n 6p in.jsonl >more.jsonl; flowsim preview --name bath/crowd --fixture more.jsonl --state-dir saved --explain t9 2>/dev/null
[1]
$ flowsim preview --name bath/crowd --fixture more.jsonl --state-dir saved --explain t4 2>/dev/null | grep changed; ls saved
  changed    updated inside: heads 3 -> 7, pool 1  (enter.sql:1)
generation-2
state.json
$ # A run that fails tells the story so far. Users' text stays on its line.
> printf '%s\n' '["bath/entries", {"ticket": "a\nb\u009b", "pool": 1, "heads": 1}]' '{"commit": true}' 'oops' |
>   flowsim preview --name bath/totals --fixture - --explain 1
bath/totals published 1 document under [1].

Document 1: {"heads":1,"pool":1}
  at         1970-01-01T00:00:00Z
  read       {"heads":1,"pool":1,"ticket":"a\nb\u009b"}
  from       <stdin>:1, in bath/entries
  transform  add
  statement  flow.yaml:39
             SELECT $pool, $heads;
<stdin>:3:1: error[bad-json]: this is not valid JSON: invalid literal
    oops
    ^
  hint: JSON wants double quotes, no comments and no trailing commas
[1]
$ bash why crowd t4 --chaos 2
flowsim: error[usage]: pass --chaos or --explain, not both
[2]
