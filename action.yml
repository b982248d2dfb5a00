name: VulnAgent-X
description: Finds vulnerabilities, annotates the code and writes a job summary.
branding:
  icon: shield
  color: blue

inputs:
  diff:
    description: Report only what is new since this revision. Empty scans everything. Default, a pull request's base.
    default: ${{ github.base_ref && format('origin/{0}', github.base_ref) || '' }}
  arguments:
    description: Paths and flags for `vulnagent scan`. Quotes group words, and nothing is expanded.
    default: ""
  extras:
    description: Extras to install, such as `llm`.
    default: ""

outputs:
  exit-code:
    description: 0 if clean, 1 on findings, 2 on a usage error, and 3 if the scan is incomplete.
    value: ${{ steps.scan.outputs.exit-code }}
  reports:
    description: The folder of report.sarif, report.html, report.md and report.json. Empty if nothing was scanned.
    value: ${{ steps.scan.outputs.reports }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false

    - name: Install VulnAgent-X
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        EXTRAS: ${{ inputs.extras }}
      # -I keeps the scanned repository off Python's import path.
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/vulnagent"
        "$RUNNER_TEMP/vulnagent/bin/pip" install --quiet "$GITHUB_ACTION_PATH${EXTRAS:+[$EXTRAS]}"

    - id: scan
      name: Scan
      shell: bash
      env:
        DIFF: ${{ inputs.diff }}
        ARGUMENTS: ${{ inputs.arguments }}
        PYTHONUTF8: "1"
      run: |
        reports=$(mktemp -d "$RUNNER_TEMP/vulnagent-reports.XXXXXX")
        xargs printf '%s\n' scan <<<"$ARGUMENTS" >"$reports.arguments"
        words=()
        while IFS= read -r word; do words+=("$word"); done <"$reports.arguments"

        code=0
        "$RUNNER_TEMP/vulnagent/bin/vulnagent" "${words[@]}" ${DIFF:+"--diff=$DIFF"} --format github \
          --also "sarif=$reports/report.sarif" --also "html=$reports/report.html" \
          --also "markdown=$reports/report.md" --also "json=$reports/report.json" || code=$?

        echo "exit-code=$code" >>"$GITHUB_OUTPUT"
        if [ -f "$reports/report.md" ]; then
          echo "reports=$reports" >>"$GITHUB_OUTPUT"
          cat "$reports/report.md" >>"$GITHUB_STEP_SUMMARY"
        fi
        exit "$code"
