name: benchmarks

on:
  pull_request:

permissions:
  contents: read

concurrency:
  group: benchmarks-${{ github.ref }}
  cancel-in-progress: true

jobs:
  versus:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install asv and valgrind
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq --no-install-recommends valgrind
          python -m pip install "asv>=0.6.6,<0.7" virtualenv
          asv machine --yes
      # HEAD is the pull request merged into its base, and its first parent is that base.
      # Naming the shell turns on pipefail, so a regression fails the step through tee.
      - name: Compare the pull request with its base
        shell: bash
        run: python -m benchmarks.tools.versus HEAD^1 HEAD --markdown | tee -a "$GITHUB_STEP_SUMMARY"
      # Only asv measures memory. It finds both builds in its cache.
      - name: Compare peak memory
        if: ${{ !cancelled() }}
        run: asv continuous --bench peakmem HEAD^1 HEAD
