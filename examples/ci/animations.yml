# Copy to .github/workflows/, and set SPECS and the repository variable ANIMSPEC_REPOSITORY.
name: Animations

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  actions: read
  security-events: write

env:
  SPECS: specs
  # If your specs are plain data, add --no-exec, and no pull request can run code through them.
  FLAGS: --strict

jobs:
  validate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
          persist-credentials: false

      - name: Fetch animspec
        uses: actions/checkout@v4
        with:
          repository: ${{ vars.ANIMSPEC_REPOSITORY }}
          ref: ${{ vars.ANIMSPEC_REF }}
          path: .animspec
          persist-credentials: false

      - name: Build animspec
        id: build
        run: |
          .animspec/scripts/run --version
          echo "$PWD/.animspec/build" >> "$GITHUB_PATH"

      - name: Validate, and annotate the changed lines
        run: animspec validate $FLAGS --format github "$SPECS"

      # Status 1 means findings, which the step above has already failed on.
      - name: Write SARIF
        id: sarif
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        run: animspec validate $FLAGS --format sarif "$SPECS" > animspec.sarif || test $? -eq 1

      - name: Upload to code scanning
        if: ${{ !cancelled() && steps.sarif.outcome == 'success' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: animspec.sarif
          category: animspec
