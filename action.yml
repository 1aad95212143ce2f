name: Delphi review
description: Three different models review a pull request. The findings become comments, and only an approval passes.

inputs:
  keys:
    description: The variables that the config's keys name, one NAME=value to a line. Only the review gets them.
    default: ""
  token:
    description: The token that reads the request and its comments, and posts the review.
    default: ${{ github.token }}
  comment:
    description: Whether to post the review on the pull request.
    default: "true"
  sarif:
    description: Whether to upload the findings to code scanning.
    default: "false"
  status:
    description: The name of a commit status to set to the verdict. A run that a comment starts needs one.
    default: ""
  spec:
    description: A specification's files or folder, one to a line. The request must then pass an acceptance review too.
    default: ""

outputs:
  outcome:
    description: approved, rejected, no-keys, unfinished or setup.
    value: ${{ steps.review.outputs.outcome || 'setup' }}

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v6
      with:
        node-version: 22
        package-manager-cache: false

    - name: Find the request
      id: request
      shell: bash
      env:
        TOKEN: ${{ inputs.token }}
        STATUS: ${{ inputs.status }}
        NUMBER: ${{ github.event.pull_request.number || github.event.issue.number }}
        BASE: ${{ github.event.pull_request.base.ref }}
        HEAD: ${{ github.event.pull_request.head.sha }}
      run: |
        # A comment's run is no check on the request's commit, so its verdict needs a status to go to.
        if [[ -z "$NUMBER" || ( -z "$HEAD" && -z "$STATUS" ) ]]; then
          echo "::error title=Not reviewed: setup::This action reviews a pull request. Run it on: pull_request."
          exit 2
        fi
        if [[ -z "$HEAD" || "$GITHUB_EVENT_NAME" == issue_comment ]]; then
          pull=$(curl -fsS -H @- "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/pulls/$NUMBER" <<< "Authorization: Bearer $TOKEN")
          if [[ "$(jq '.head.repo.id == .base.repo.id' <<< "$pull")" != true ]]; then
            echo "::error title=Not reviewed: no keys::A comment does not give the keys to a pull request from a fork."
            exit 2
          fi
          BASE=$(jq -r .base.ref <<< "$pull")
          HEAD=$(jq -r .head.sha <<< "$pull")
        fi
        printf 'number=%s\nbase=%s\nhead=%s\n' "$NUMBER" "$BASE" "$HEAD" >> "$GITHUB_OUTPUT"

    # In the action's own folder, so that nothing in the pull request has a say in what is installed.
    - name: Build xp-gate
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        node scripts/prepare.mjs

    # The request's own files are never checked out. The review fetches its commits, and reads them from git.
    - uses: actions/checkout@v6
      with:
        ref: refs/heads/${{ steps.request.outputs.base }}
        fetch-depth: 0

    - name: Take the config from the base branch
      id: prepare
      shell: bash
      run: |
        if ! git show HEAD:.delphi-config.json > "$RUNNER_TEMP/delphi-config.json"; then
          echo "::error title=Not reviewed: setup::Commit .delphi-config.json to the base branch first."
          exit 2
        fi

    - uses: actions/cache/restore@v5
      id: records
      with:
        path: .git/xp-gate
        key: delphi-${{ steps.request.outputs.number }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: delphi-${{ steps.request.outputs.number }}-

    # A cache is restored only to the path that it was saved from, and version 0.2 kept its records here.
    - uses: actions/cache/restore@v5
      if: steps.records.outputs.cache-matched-key == ''
      with:
        path: .xp-gate/reviews
        key: delphi-${{ steps.request.outputs.number }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: delphi-${{ steps.request.outputs.number }}-

    - name: Review
      id: review
      shell: bash
      env:
        KEYS: ${{ inputs.keys }}
        SPEC: ${{ inputs.spec }}
        GITHUB_TOKEN: ${{ inputs.token }}
        NUMBER: ${{ steps.request.outputs.number }}
        HEAD: ${{ steps.request.outputs.head }}
      run: |
        xp-gate() { node "$GITHUB_ACTION_PATH/dist/xp-gate.cjs" "$@"; }
        while read -r line; do
          if [[ "$line" =~ ^[A-Za-z_][A-Za-z0-9_]*= ]]; then
            export "${line?}"
          elif [[ -n "$line" ]]; then
            echo "::error title=Not reviewed: setup::Write each line of the input keys as NAME=value."
            exit 2
          fi
        done <<< "$KEYS"

        result="$RUNNER_TEMP/delphi.json"
        ids=()
        review() {
          code=0
          xp-gate review --pr "$NUMBER" --expect-head "$HEAD" --base HEAD \
            --config "$RUNNER_TEMP/delphi-config.json" --format json "$@" > "$result" || code=$?

          id=$(jq -r .id "$result")
          if [[ -n "$id" ]]; then
            ids+=("$id")
            xp-gate report "$id"
            xp-gate report "$id" --format sarif --html "$RUNNER_TEMP/delphi.html" > "$RUNNER_TEMP/delphi.sarif"
            xp-gate publish "$id" --format markdown >> "$GITHUB_STEP_SUMMARY"
          else
            jq -c .error "$result" | tr '#' ' ' # A path in the message must not read as a runner command.
          fi
        }
        review
        specs=()
        while read -r line; do [[ -z "$line" ]] || specs+=("$line"); done <<< "$SPEC"
        if [[ "$code" == 0 && "${#specs[@]}" -gt 0 ]]; then review --mode acceptance -- "${specs[@]}"; fi
        echo "id=${ids[*]}" >> "$GITHUB_OUTPUT"

        case "$code:$(jq -r .error.code "$result")" in
          0:*) outcome=approved ;;
          1:*)
            outcome=rejected
            echo "::error title=Not approved::The panel did not approve this change. Its findings are in the job's summary." ;;
          2:DelphiSetupError)
            outcome=no-keys
            echo "::error title=Not reviewed: no keys::A key or provider is missing. Pull requests from forks get no secrets." ;;
          3:AUTH)
            outcome=no-keys
            echo "::error title=Not reviewed: key refused::A provider refused its key. Renew the secret, and re-run the job." ;;
          2:REQUEST_MOVED)
            outcome=unfinished
            echo "::error title=Not reviewed: a newer commit::The request has moved on. The run of its newest commit decides." ;;
          3:*)
            outcome=unfinished
            echo "::error title=Not reviewed: the panel could not finish::A provider or the forge failed, or time ran out. Re-run the job to resume." ;;
          *)
            outcome=setup
            echo "::error title=Not reviewed: setup::The config or the range cannot be used. The cause is in this step's log." ;;
        esac
        echo "outcome=$outcome" >> "$GITHUB_OUTPUT"
        exit "$code"

    - uses: actions/cache/save@v5
      if: always() && steps.prepare.outcome == 'success'
      with:
        path: .git/xp-gate
        key: delphi-${{ steps.request.outputs.number }}-${{ github.run_id }}-${{ github.run_attempt }}

    - name: Post the review
      if: always() && steps.review.outputs.id != '' && inputs.comment == 'true'
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        REVIEWS: ${{ steps.review.outputs.id }}
        NUMBER: ${{ steps.request.outputs.number }}
      run: |
        # The verdict decides the job, whatever becomes of its comments.
        for review in $REVIEWS; do
          node "$GITHUB_ACTION_PATH/dist/xp-gate.cjs" publish "$review" --pr "$NUMBER" ||
            echo "::warning title=Not posted::The cause is in this step's log. The token needs pull-requests: write."
        done

    - uses: actions/upload-artifact@v6
      if: always() && steps.review.outputs.id != ''
      continue-on-error: true # It throws on GitHub Enterprise Server, Gitea and Forgejo. The verdict decides the job.
      with:
        name: delphi-report-${{ github.run_attempt }}
        path: ${{ runner.temp }}/delphi.html

    - uses: github/codeql-action/upload-sarif@v4
      if: always() && inputs.sarif == 'true' && (steps.review.outputs.outcome == 'approved' || steps.review.outputs.outcome == 'rejected')
      continue-on-error: true # Code scanning may be off. The verdict decides the job.
      with:
        sarif_file: ${{ runner.temp }}/delphi.sarif
        ref: refs/pull/${{ steps.request.outputs.number }}/head
        sha: ${{ steps.request.outputs.head }}

    - name: Set the commit status
      if: always() && inputs.status != '' && steps.request.outputs.head != ''
      shell: bash
      env:
        TOKEN: ${{ inputs.token }}
        STATUS: ${{ inputs.status }}
        HEAD: ${{ steps.request.outputs.head }}
        OUTCOME: ${{ steps.review.outputs.outcome || 'setup' }}
      run: |
        status=$(jq -n '{context: env.STATUS, description: env.OUTCOME, state: (if env.OUTCOME == "approved" then "success" else "failure" end)}')
        curl -fsS -o /dev/null -H @- -H "Content-Type: application/json" -d "$status" \
          "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/statuses/$HEAD" <<< "Authorization: Bearer $TOKEN"
