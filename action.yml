name: agentreads
description: Report what will not reach a coding agent from AGENTS.md, CLAUDE.md, rules and skills
branding:
  icon: eye
  color: blue

inputs:
  path:
    description: The folder to check
    default: .
  agents:
    description: The agents to check for, separated by spaces or commas. By default, from the settings or their traces
    default: ""
  strict:
    description: Fail on warnings too
    default: "false"
  sarif:
    description: Also write SARIF to this file
    default: ""
  diff:
    description: Also put what each agent gains or loses since this revision, or in this range, into the job's summary
    default: ""
  fail-on:
    description: With diff, fail on these changes, such as lost,cut
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        update-environment: false

    # -I: the working folder is the repository that is checked, and none of its modules may run.
    - id: install
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        environment="$RUNNER_TEMP/agentreads"
        "$PYTHON" -I -m venv "$environment"
        programs="$environment/bin"
        [ -d "$programs" ] || programs="$environment/Scripts"
        "$programs/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "command=$programs/agentreads" >> "$GITHUB_OUTPUT"

    # Inputs come through the environment, so that none is read as shell.
    - id: check
      shell: bash
      env:
        AGENTREADS: ${{ steps.install.outputs.command }}
        FOLDER: ${{ inputs.path }}
        AGENTS: ${{ inputs.agents }}
        STRICT: ${{ inputs.strict }}
        SARIF: ${{ inputs.sarif }}
        REVISION: ${{ inputs.diff }}
        FAIL_ON: ${{ inputs.fail-on }}
      run: |
        set -f
        agents=()
        for name in ${AGENTS//,/ }; do agents+=("--agent=$name"); done
        [ "$STRICT" = true ] && strict=--strict || strict=
        case "$FOLDER" in -*) FOLDER="./$FOLDER" ;; esac
        status=0
        "$AGENTREADS" check "${agents[@]}" $strict --format github "$FOLDER" || status=$?
        if [ -n "$SARIF" ]; then
          "$AGENTREADS" check "${agents[@]}" --format sarif "$FOLDER" > "$SARIF" || [ $? -eq 1 ] || status=2
        fi
        if [ -n "$REVISION" ]; then
          (cd "$FOLDER" && "$AGENTREADS" diff "${agents[@]}" ${FAIL_ON:+"--fail-on=$FAIL_ON"} --format markdown -- "$REVISION") \
            >> "$GITHUB_STEP_SUMMARY" || status=$?
        fi
        exit "$status"
