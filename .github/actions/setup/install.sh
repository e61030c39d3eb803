#!/usr/bin/env bash
# Downloads flowsim's tarball for this runner, checks it, and adds it to the PATH of later steps.
set -euo pipefail

fail() {
  echo "::error title=flowsim::$1"
  exit 1
}

project=$(dirname "${BASH_SOURCE[0]}")/../../../CMakeLists.txt
version=${FLOWSIM_VERSION:-$(sed -n 's/^project(flowsim VERSION \([0-9.]*\).*/\1/p' "$project")}
version=${version#v}
[[ $version =~ ^[0-9]+\.[0-9]+\.[0-9]+$ ]] || fail "version must be three numbers, such as 0.2.0"

name=flowsim-$version-$(uname -s)-$(uname -m)
url=${FLOWSIM_URL:-$GITHUB_SERVER_URL/$FLOWSIM_REPOSITORY/releases/download/v$version}
cd "$(mktemp -d "$RUNNER_TEMP/flowsim.XXXXXX")"
for file in "$name.tar.gz" "$name.tar.gz.sha256"; do
  curl --fail --silent --show-error --location --retry 3 --output "$file" "${url%/}/$file" ||
    fail "cannot download $file: check that release $version exists, and is public"
done

digest=$(if type -P sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi <"$name.tar.gz")
read -r expected _ <"$name.tar.gz.sha256" || true
[[ ${digest%% *} == "$expected" ]] || fail "$name.tar.gz does not match its checksum"

tar -xzf "$name.tar.gz"
"$name/bin/flowsim" --version
echo "$PWD/$name/bin" >>"$GITHUB_PATH"
