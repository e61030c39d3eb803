# A store of version 1, as a SQL dump. Every later flowsim has to open it, so never edit the dump.
--- version1.sql
PRAGMA application_id = 1179871597;
PRAGMA user_version = 1;
CREATE TABLE _flowsim_runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  workload TEXT NOT NULL,
  window_start TEXT,
  window_end TEXT,
  definition TEXT NOT NULL,
  revision INTEGER NOT NULL,
  parameters TEXT NOT NULL,
  submission_id TEXT,
  tasks TEXT,
  rerun_of INTEGER,
  status TEXT NOT NULL CHECK (status IN ('succeeded', 'failed')),
  error TEXT,
  unfed TEXT
);
CREATE INDEX _flowsim_runs_by_window ON _flowsim_runs (workload, window_start, window_end);
CREATE INDEX _flowsim_runs_by_submission ON _flowsim_runs (workload, submission_id);
INSERT INTO _flowsim_runs VALUES
  (1, 'tides', '2025-05-01T00:00:00.000Z', '2025-05-02T00:00:00.000Z', 'aa', 1, '{"metres":4}', 'first', NULL, NULL, 'succeeded', NULL, NULL),
  (2, 'tides', '2025-05-01T00:00:00.000Z', '2025-05-02T00:00:00.000Z', 'aa', 1, '{"metres":4}', NULL, '["peak"]', 1, 'failed', 'no such table: gauge', 'gauge'),
  (3, 'other', NULL, NULL, 'bb', 2, '{}', NULL, NULL, NULL, 'succeeded', NULL, NULL);
CREATE TABLE "peaks" ("metres", "_workload", "_window_start", "_window_end");
INSERT INTO peaks VALUES
  (3, 'tides', '2025-05-01T00:00:00.000Z', '2025-05-02T00:00:00.000Z'),
  (9, 'other', NULL, NULL);
CREATE INDEX "_flowsim_index ""peaks"" (_workload, rtrim(_window_end, 'Z'))" ON "peaks" (_workload, rtrim(_window_end, 'Z'));
$ cp "$ROOT/tests/golden/workload/sql" .
--- w.yaml
name: tides
workflow: {data_windows: true}
tasks:
  - {name: peak, sql: "SELECT :metres AS metres", publish: {table: peaks}}
--- request.json
{"submission_id": "first", "parameters": {"metres": 5}, "data_window": {"start_unix_millis": 1746057600000, "end_unix_millis": 1746144000000}}
$ python3 sql old.db < version1.sql
$ flowsim workload runs --store old.db
{"id":1,"status":"succeeded","window_end":"2025-05-02T00:00:00.000Z","window_start":"2025-05-01T00:00:00.000Z","workload":"tides","revision":1,"parameters":{"metres":4},"submission_id":"first","rerun_of":null,"tasks":null,"error":null}
{"id":2,"status":"failed","window_end":"2025-05-02T00:00:00.000Z","window_start":"2025-05-01T00:00:00.000Z","workload":"tides","revision":1,"parameters":{"metres":4},"submission_id":null,"rerun_of":1,"tasks":["peak"],"error":"no such table: gauge"}
{"id":3,"status":"succeeded","window_end":null,"window_start":null,"workload":"other","revision":2,"parameters":{},"submission_id":null,"rerun_of":null,"tasks":null,"error":null}
$ flowsim workload run w.yaml --request request.json --store old.db
flowsim: note[repeated-submission]: nothing ran: this submission was run 1, which succeeded
$ flowsim workload rerun w.yaml --run 1 --store old.db
{"row":{"metres":4},"task":"peak","window_end":"2025-05-02T00:00:00.000Z","window_start":"2025-05-01T00:00:00.000Z"}
$ python3 sql old.db "SELECT * FROM peaks ORDER BY 1" "SELECT max(id) FROM _flowsim_runs"
4|tides|2025-05-01T00:00:00.000Z|2025-05-02T00:00:00.000Z
9|other|None|None
4
$ flowsim workload run w.yaml --request request.json --store new.db > /dev/null
$ layout() { python3 sql $1 "PRAGMA application_id" "PRAGMA user_version" "SELECT sql FROM sqlite_master ORDER BY name"; }
> diff <(layout old.db) <(layout new.db) && echo "a new store has the same layout"
a new store has the same layout
