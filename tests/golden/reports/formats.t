# Reports for CI keep users' text as text, whatever it holds.
--- flow.yaml
collections:
  web/out:
    key: [/id]
    schema: {type: object, properties: {id: {type: integer}}}
    derive:
      using: {sqlite: {migrations: ["CREATE TABLE kept (id INTEGER PRIMARY KEY);"]}}
      transforms: [{name: copy, source: web/in, shuffle: {key: [/id]}, lambda: copy.sql}]
tests:
  t/good: [{ingest: {collection: web/in, documents: [{id: 1}]}}, {verify: {collection: web/out, documents: [{id: 1}]}}]
  t/bad:
    - ingest: {collection: web/in, documents: [{id: 1}]}
    - verify: {collection: web/out, documents: [{id: 1, text: plain}]}
--- copy.sql
SELECT $id, '<a> & ]]> 100%' || char(10) || '::error::' || char(27, 155, 65535) AS text;
$ flowsim test --format json | jq -a .
{
  "tests": [
    {
      "name": "t/bad",
      "status": "failed",
      "message": "error[mismatch]: the documents of web/out are not as expected\ndocument 1, key [1]:\n  /text: expected \"plain\", got \"<a> & ]]> 100%\\n::error::\\u001b\u009b\uffff\"",
      "file": "flow.yaml",
      "line": 12
    },
    {
      "name": "t/good",
      "status": "passed",
      "message": "",
      "file": "flow.yaml",
      "line": 9
    }
  ],
  "diagnostics": []
}
[1]
$ flowsim test --format github | sed 's/\xef\xbf\xbf//'
::error file=flow.yaml,line=12,col=7,title=t/bad::error[mismatch]: the documents of web/out are not as expected%0Adocument 1, key [1]:%0A  /text: expected "plain", got "<a> & ]]> 100%25\n::error::\u001b\u009b"
ok    t/good
1 passed, 1 failed
[1]
$ flowsim test --junit report.xml > /dev/null; cat report.xml
<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="flowsim" tests="2" failures="1" errors="0" skipped="0">
    <testcase name="t/bad" classname="flow.yaml" file="flow.yaml" line="12">
      <failure message="error[mismatch]: the documents of web/out are not as expected&#10;document 1, key [1]:&#10;  /text: expected &quot;plain&quot;, got &quot;&lt;a&gt; &amp; ]]&gt; 100%\n::error::\u001b\u009b\uffff&quot;">error[mismatch]: the documents of web/out are not as expected
document 1, key [1]:
  /text: expected &quot;plain&quot;, got &quot;&lt;a&gt; &amp; ]]&gt; 100%\n::error::\u001b\u009b\uffff&quot;</failure>
    </testcase>
    <testcase name="t/good" classname="flow.yaml" file="flow.yaml" line="9"/>
  </testsuite>
</testsuites>
$ python3 -c 'import xml.etree.ElementTree as t; print(len(list(t.parse("report.xml").iter("failure"))))'
1
$ echo 'SELEC 1;' > copy.sql; flowsim test --format github --junit report.xml; grep -c '<error ' report.xml
::error file=copy.sql,line=1,col=1,title=sql-error::near "SELEC": syntax error
1
$ flowsim test --source "$ROOT/specs/window" --junit no/such/folder.xml > /dev/null
flowsim: error[write-failed]: cannot write no/such/folder.xml: no such file or directory
[1]
