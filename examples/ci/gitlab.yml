# Copy this into .gitlab-ci.yml, and set the variable VULNAGENT_SOURCE to git+URL@COMMIT of your copy of VulnAgent-X.
.vulnagent:
  stage: test
  image: python:3.12
  variables:
    GIT_DEPTH: "0"
  before_script:
    # -I keeps the scanned repository off Python's import path.
    - tools=$(mktemp -d) && python3 -I -m venv "$tools"
    - '"$tools/bin/pip" install --quiet "${VULNAGENT_SOURCE:?set it to git+URL@COMMIT}"'
    - export PATH="$tools/bin:$PATH"

# Fails if a merge request introduces a flaw.
vulnagent-change:
  extends: .vulnagent
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - vulnagent scan --diff "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --also html=vulnagent.html
  artifacts:
    when: always
    paths: [vulnagent.html]

# Reports every finding, since GitLab takes any that is missing for fixed. Fails only if the scan does.
vulnagent-sast:
  extends: .vulnagent
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event" || $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - vulnagent scan --also gitlab=gl-sast-report.json --also html=vulnagent.html || [ $? -eq 1 ]
  artifacts:
    when: always
    paths: [vulnagent.html]
    reports:
      sast: gl-sast-report.json
