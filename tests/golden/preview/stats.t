# --stats counts reads, outputs and full scans for each transform, and rows for each table.
$ cp -r "$ROOT/specs/window" . && sed -i 's/PRIMARY KEY (depot, parcel)/PRIMARY KEY (parcel)/' window/tables.sql
$ jq -nc 'range(5) | {parcel: "p\(.)", depot: "d", kilos: 1, at: (. * 8 * 3600)}' > parcels.jsonl
$ flowsim preview --source window --input post/parcels=parcels.jsonl --time-field /at --stats 2>&1 > /dev/null |
>   sed -E 's/[0-9]\.[0-9]{3}/#.###/'
derivation       transform  reads  outputs  seconds  full scans
---------------  ---------  -----  -------  -------  ----------
post/depot-load  arrive         5        5    #.###           3
post/depot-load  expire         2        0    #.###           0

derivation       table   rows
---------------  ------  ----
post/depot-load  recent     3

peak of pending reads: 4
flowsim: note[pending-reads]: 3 delayed reads still pending; the next is due at 1970-01-02T16:00:00Z
  hint: run them with --advance, --until or --drain
