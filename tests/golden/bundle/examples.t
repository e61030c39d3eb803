# The bundle of an example passes the example's plain tests.
$ for name in window ledger; do
>   flowsim bundle --source "$ROOT/specs/$name" > $name.json
>   flowsim validate --strict --source $name.json && flowsim test --source $name.json
> done
0 errors, 0 warnings
ok    post/tests/depots-count-apart
1 passed, 0 failed
0 errors, 0 warnings
ok    stock/tests/ships-only-what-it-has
1 passed, 0 failed
