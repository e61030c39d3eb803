# A derivation's query is one windowed SELECT over its one transform.
--- flow.yaml
collections:
  farm/eggs:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: integer}}}
  farm/hourly:
    key: [/hour]
    schema: {type: object, required: [hour], properties: {hour: {type: string}}}
    derive:
      using:
        stream:
          query: |
            SELECT window_start AS hour FROM tumble(eggs, 1h) GROUP BY hour
      transforms: [{name: eggs, source: farm/eggs}]
--- try
sed "$1" flow.yaml > changed.yaml
flowsim validate --source changed.yaml 2>&1 | grep -E 'error\[|^0 errors'
$ sh try ''
0 errors, 1 warning
$ sh try 's/tumble(eggs, 1h)/eggs/'
changed.yaml:12:13: error[not-windowed]: a derivation's query is one SELECT over a window of its stream
$ sh try 's/tumble(eggs/tumble(egs/'
changed.yaml:12:53: error[unknown-stream]: no transform is named `egs`
$ sh try 's/GROUP BY hour/GROUP BY id/'
changed.yaml:12:63: error[missing-window-bound]: a windowed query must group by window_start or window_end
$ sh try 's/SELECT/SELECT 1; SELECT/'
changed.yaml:12:13: error[bad-query]: only its stream's CREATE STREAM, and plain views, may come before a derivation's SELECT
$ sh try 's|eggs}]|eggs}, {name: more, source: farm/eggs}]|'
changed.yaml:13:60: error[bad-query]: the query does not read `more`
$ sh try 's|eggs}]|eggs, lambda: SELECT 1;}]|'
changed.yaml:13:60: error[bad-query]: a stream derivation has no lambdas
