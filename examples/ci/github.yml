# Copy this to .github/workflows/vulnagent.yml, and put in the owner and the commit of your copy of VulnAgent-X.
name: VulnAgent-X

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  scan:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false

      - id: vulnagent
        uses: OWNER/vulnagent-x@COMMIT

      - name: Keep the reports
        if: ${{ !cancelled() && steps.vulnagent.outputs.reports }}
        uses: actions/upload-artifact@v4
        with:
          name: vulnagent
          path: ${{ steps.vulnagent.outputs.reports }}

      # A pull request's log holds only its new findings, so code scanning would take the old ones for fixed.
      - name: Send the findings to code scanning
        if: ${{ !cancelled() && steps.vulnagent.outputs.reports && github.event_name == 'push' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ steps.vulnagent.outputs.reports }}/report.sarif
