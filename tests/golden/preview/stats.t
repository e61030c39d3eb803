# --stats counts reads, outputs and full scans for each transform, and rows for each table.
$ cp -r "$ROOT/specs/window" . && sed -i 's/PRIMARY KEY (depot, parcel)/PRIMARY KEY (parcel)/' window/tables.sql
$ head -n 6 "$ROOT/fixtures/window.jsonl" | flowsim preview --source window --fixture - --stats 2>&1 >/dev/null |
>   sed -E 's/[0-9]\.[0-9]{3}/#.###/'
derivation       transform  reads  outputs  seconds  full scans
---------------  ---------  -----  -------  -------  ----------
post/depot-load  arrive         3        3    #.###           0
post/depot-load  expire         1        0    #.###           0

derivation       table   rows
---------------  ------  ----
post/depot-load  recent     2

peak of pending reads: 3
flowsim: note[pending-reads]: 2 delayed reads still pending; the next is due at 2025-03-04T17:00:00Z
  hint: run them with --advance, --until or --drain
