# Comments silence their own codes, on their line or the one below. The flag silences everywhere.
--- flow.yaml
collections:
  zoo/diary:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using: {sqlite: {migrations: ["CREATE TABLE fed (id TEXT);"]}}
      transforms:
        # flowsim: allow undefined-source, stateful-shuffle-any
        # It has one shard.
        - {name: above, source: zoo/meals, shuffle: any, lambda: "INSERT INTO fed VALUES ($id);"}
        - {name: beside, source: zoo/meals, shuffle: any, lambda: "DELETE FROM fed;"} # flowsim: allow undefined-source stateful-shuffle-any
        - {name: loud, source: zoo/meals, shuffle: any, lambda: "DELETE FROM fed;"}
        - name: inline
          source: zoo/meals  # flowsim: allow undefined-source since it is captured elsewhere
          shuffle: {key: [/pen]}
          # flowsim: allow reads-clock
          lambda: |
            SELECT $id, random() AS dice;
            -- flowsim: allow full-scan reads-clock
            SELECT id, random() AS dice FROM fed;
            SELECT id FROM fed; -- flowsim: allow full-scan
            SELECT id, '-- flowsim: allow full-scan ' AS text FROM fed;
$ flowsim validate --format github | cut -d: -f1-3
::warning file=flow.yaml,line=12,col=32,title=undefined-source
::warning file=flow.yaml,line=12,col=52,title=stateful-shuffle-any
::warning file=flow.yaml,line=22,col=13,title=full-scan
$ flowsim validate --format github --allow full-scan --allow undefined-source | cut -d: -f1-3
::warning file=flow.yaml,line=12,col=52,title=stateful-shuffle-any
$ flowsim validate --strict --format json --allow full-scan --allow undefined-source --allow stateful-shuffle-any
{"diagnostics":[]}
$ flowsim validate --allow ful-scan
flowsim: error[usage]: --allow: `ful-scan` is not the code of a warning or a note
  hint: did you mean `full-scan`?
[2]
$ flowsim validate --allow sql-error 2>&1 | cut -d";" -f1
flowsim: error[usage]: --allow: `sql-error` is not the code of a warning or a note
  hint: errors cannot be silenced
[2]
$ sed -i 's/allow reads-clock/allow read-clock/; s/allow full-scan$/allow fullscan/' flow.yaml
$ printf '# flowsim: allow %s\n' 'task-fails, full-scan one-off' 'full-scan reads-clok' pending-reads '' >> flow.yaml
$ flowsim validate 2>&1 | grep -A3 allow-ignored | grep -v '^  *[#^S]\|^--'
flow.yaml:16:28: warning[allow-ignored]: there is no code `read-clock`, so this silences nothing
  hint: did you mean `reads-clock`?
flow.yaml:21:51: warning[allow-ignored]: there is no code `fullscan`, so this silences nothing
  hint: did you mean `full-scan`?
flow.yaml:24:28: warning[allow-ignored]: there is no code `reads-clok`, so this silences nothing
  hint: did you mean `reads-clock`?
flow.yaml:25:18: warning[allow-ignored]: a comment cannot silence `pending-reads`
  hint: `flowsim help pending-reads` says what to do about it
flow.yaml:26:18: warning[allow-ignored]: this comment names no code, so it silences nothing
  hint: copy the code from the brackets of the warning
