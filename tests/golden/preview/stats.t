# --stats counts reads, outputs and full scans for each transform, and the size, peak and growth of
# each table, however its rows come and go.
$ cp -r "$ROOT/specs/window" . && sed -i 's/PRIMARY KEY (depot, parcel)/PRIMARY KEY (parcel)/' window/tables.sql
$ jq -nc 'range(5) | {parcel: "p\(.)", depot: "d", kilos: 1, at: (. * 8 * 3600)}' > parcels.jsonl
$ flowsim preview --source window --input post/parcels=parcels.jsonl --time-field /at --stats 2>&1 > /dev/null |
>   sed -E 's/[0-9]\.[0-9]{3}/#.###/'
derivation       transform  reads  outputs  seconds  full scans
---------------  ---------  -----  -------  -------  ----------
post/depot-load  arrive         5        5    #.###           3
post/depot-load  expire         2        0    #.###           0

derivation       table   rows  bytes  peak rows  peak bytes  rows a day  bytes a day
---------------  ------  ----  -----  ---------  ----------  ----------  -----------
post/depot-load  recent     3     33          3          33        +2.2        +24.8

derivation       table   day         net rows  net bytes
---------------  ------  ----------  --------  ---------
post/depot-load  recent  1970-01-01        +3        +33

peak of pending reads: 4
flowsim: note[pending-reads]: 3 delayed reads still pending; the next is due at 1970-01-02T16:00:00Z
  hint: run them with --advance, --until or --drain
--- flow.yaml
collections:
  pad/pages:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: integer}}}
    derive:
      using: {sqlite: {migrations: [tables.sql]}}
      transforms:
        - {name: write, source: pad/notes, shuffle: {key: [/id]}, lambda: write.sql}
        - {name: wipe, source: pad/notes, shuffle: {key: [/id]}, readDelay: 36h, lambda: "DELETE FROM lines; DELETE FROM words;"}
--- tables.sql
CREATE TABLE latest (slot INTEGER PRIMARY KEY, loud TEXT AS (upper(said)), said TEXT);
INSERT INTO latest (slot, said) VALUES (1, 'hi');
CREATE TABLE lines (n INTEGER);
CREATE VIRTUAL TABLE words USING fts5(said);
--- write.sql
REPLACE INTO latest (slot, said) VALUES (1, $said);
UPDATE latest SET said = said || '!';
WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 60) INSERT INTO lines SELECT n FROM up;
INSERT INTO words VALUES ($said);
--- notes.jsonl
["pad/notes", {"id": 1, "said": "a long goodbye"}]
{"advance": "25h"}
["pad/notes", {"id": 2, "said": "bye"}]
{"advance": "23h"}
$ flowsim preview --fixture notes.jsonl --start 2025-01-01 --stats 2>&1 | sed -n '/ table /,/^$/p'
derivation  table   rows  bytes  peak rows  peak bytes  rows a day  bytes a day
----------  ------  ----  -----  ---------  ----------  ----------  -----------
pad/pages   latest     1     12          1          23          +0           +1
pad/pages   lines      0      0        120         960          +0           +0
pad/pages   words      0      0          2          17          +0           +0

derivation  table   day         net rows  net bytes
----------  ------  ----------  --------  ---------
pad/pages   latest  2025-01-01        +0        +13
pad/pages   latest  2025-01-02        +0        -11
pad/pages   lines   2025-01-01       +60       +480
pad/pages   lines   2025-01-02       -60       -480
pad/pages   words   2025-01-01        +1        +14
pad/pages   words   2025-01-02        -1        -14

$ flowsim preview --fixture notes.jsonl --stop-at notes.jsonl:2 --state-dir saved 2> /dev/null
$ tail -n 2 notes.jsonl | flowsim preview --fixture - --state-from saved --stats 2>&1 | grep ' lines '
pad/pages   lines      0      0        120         960       -62.6       -500.9
pad/pages   lines   1970-01-02       -60       -480
