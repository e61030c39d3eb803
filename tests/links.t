# The check of the manual's links passes a tree that holds together, and finds each way not to.
--- README.md
[Elsewhere](https://example.com/gone.md), `[code](gone.md)` and [`--up`](docs/cookbook.md#1-the---up-flag).
| [Cookbook](docs/cookbook.md) |
--- docs/cookbook.md
## 1. The `--up` flag
## Twice
## Twice
| [One](../specs/one) | [The second](#twice-1) |
```sh
# Comment
[fenced](gone.md)
```
--- specs/one/flow.yaml
--- dev
echo "see docs/cookbook.md#twice."
--- src/a.cpp
// docs/cookbook.md, and https://example.com/docs/gone.md
$ python3 "$ROOT/tests/links.py" .
--- docs/stray.md
[No file](gone.md), [no heading](cookbook.md#comment) and [none here](#twice).
--- specs/two/flow.yaml
--- src/b.cpp
// docs/gone.md
$ echo 'Only [in passing](docs/stray.md).' >> README.md; python3 "$ROOT/tests/links.py" .
docs/stray.md:1: gone.md leads nowhere
docs/stray.md:1: cookbook.md#comment leads nowhere
docs/stray.md:1: stray.md#twice leads nowhere
src/b.cpp:1: docs/gone.md leads nowhere
README.md: no table lists docs/stray.md
docs/cookbook.md: no table lists specs/two
[1]
