name: tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.10", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - name: Choose Clang, since Microsoft's compiler cannot build the kernels
        if: runner.os == 'Windows'
        run: printf '%s\n' CMAKE_GENERATOR=Ninja CC=clang CXX=clang++ >>"$GITHUB_ENV"
      - name: Run the README's test command
        run: |
          command=$(grep -m1 '^python3 .*pytest' README.md | tr -d '\r')
          if [[ $RUNNER_OS == Windows ]]; then
            command=${command/python3/python}
            command=${command//bin/Scripts}
          fi
          bash -c "$command"

  # Each wheel compiles the core anew, which is too slow for every pull request.
  wheels:
    if: github.event_name != 'pull_request'
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Build each wheel, and run the smoke test on it
        run: |
          python -m pip install "cibuildwheel==4.4.*"
          python -m cibuildwheel --output-dir wheelhouse
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.os }}
          path: wheelhouse/*.whl
          if-no-files-found: error
