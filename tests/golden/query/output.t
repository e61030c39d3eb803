# CSV follows RFC 4180 and keeps formulas as text. Values keep their JSON types.
--- q
exec flowsim query --input "rides=$ROOT/tests/golden/query/rides.jsonl" "$@"
$ sh q "SELECT note, -km AS back, paid, tags FROM rides" --output csv | sed 's/\r$/<CR>/'
note,back,paid,tags<CR>
[1],-2,true,"[""x"",""y""]"<CR>
'=1+1,-5,false,[]<CR>
,-4,true,"[""y""]"<CR>
"a,""b""",-7,true,"[""z""]"<CR>
"",-1.5,false,"[""x""]"<CR>
$ sh q "SELECT note, paid, tags FROM rides LIMIT 2; SELECT count() n FROM rides" --output table
note  paid   tags
----  -----  ---------
[1]   true   ["x","y"]
=1+1  false  []

n
-
5
$ sh q "SELECT note, paid, tags FROM tumble(rides, at, 1h) WHERE km = 2 GROUP BY window_end, 1, 2, 3"
{"note":"[1]","paid":true,"tags":["x","y"]}
--- on_terminal.py
import os, subprocess, sys
near, far = os.openpty()
subprocess.run(sys.argv[1:], stdout=far, check=True)
print(os.read(near, 1000).decode().split())
$ python3 on_terminal.py flowsim query "SELECT char(27) || '[H' AS v" --output csv
['v', '\\u001b[H']
$ flowsim query "SELECT char(27) || '[H' AS v" --output csv | cat -v
v^M
^[[H^M
$ flowsim query 'SELECT 1' --no-drain --drain
flowsim: error[usage]: --drain and --no-drain exclude each other
[2]
