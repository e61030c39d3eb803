# needs: pydantic
# The HTML report of a module has the method that emitted each document, and the state around it.
$ cd "$ROOT"; flowsim preview --source specs/carts --fixture fixtures/carts.jsonl --drain --report "$OLDPWD/run.html" | wc -l; cd "$OLDPWD"
2
$ sed -n 's|.*id="data">\(.*\)</script>|\1|p' run.html | jq -cS '.run | .statements[], .states[.reads[.documents[-1].causes[0].read].outcome.state]'
{"text":"expire","where":"specs/carts/abandoned.py:38"}
{"after":"{}","before":"{\"c1\":{\"cents\":750,\"last_edit\":4}}"}
