# The action's script installs the release of its own version, here from a folder of files.
--- publish
name=flowsim-$1-$(uname -s)-$(uname -m)
mkdir -p "$name/bin" "$2"
printf '#!/bin/sh\necho I am %s\n' "$3" > "$name/bin/flowsim"
chmod +x "$name/bin/flowsim"
tar -czf "$2/$name.tar.gz" "$name"
cd "$2" && sha256sum "$name.tar.gz" > "$name.tar.gz.sha256"
--- step
export GITHUB_SERVER_URL=file://$PWD/host FLOWSIM_REPOSITORY=owner/repo RUNNER_TEMP=$PWD GITHUB_PATH=$PWD/path
: > path
"$ROOT/.github/actions/setup/install.sh" 2> /dev/null | sed "s/$(uname -s)-$(uname -m)/PLATFORM/"
echo "status ${PIPESTATUS[0]}, $(wc -l < path) added to the PATH"
$ version=$(flowsim --version | cut -d' ' -f2); sh publish $version host/owner/repo/releases/download/v$version current
$ bash step
I am current
status 0, 1 added to the PATH
$ PATH=$(cat path) flowsim
I am current
$ sh publish 9.8.7 mirror mirrored; FLOWSIM_VERSION=v9.8.7 FLOWSIM_URL=file://$PWD/mirror/ bash step
I am mirrored
status 0, 1 added to the PATH
$ FLOWSIM_VERSION=9.8.7 bash step
::error title=flowsim::cannot download flowsim-9.8.7-PLATFORM.tar.gz: check that release 9.8.7 exists, and is public
status 1, 0 added to the PATH
$ echo damage >> mirror/*.tar.gz; FLOWSIM_VERSION=9.8.7 FLOWSIM_URL=file://$PWD/mirror bash step
::error title=flowsim::flowsim-9.8.7-PLATFORM.tar.gz does not match its checksum
status 1, 0 added to the PATH
$ FLOWSIM_VERSION=latest bash step
::error title=flowsim::version must be three numbers, such as 0.2.0
status 1, 0 added to the PATH
