name: Set up flowsim
description: Puts a release of flowsim on the PATH of a Linux or macOS runner.

inputs:
  version:
    description: The release to install, such as 0.2.0. By default, the one that this action is part of.
    required: false
  url:
    description: A folder that holds the release's files, in place of this repository's public releases.
    required: false

runs:
  using: composite
  steps:
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/install.sh"'
      env:
        FLOWSIM_VERSION: ${{ inputs.version }}
        FLOWSIM_URL: ${{ inputs.url }}
        # The first is empty where flowsim's own workflows use the action.
        FLOWSIM_REPOSITORY: ${{ github.action_repository || github.repository }}
