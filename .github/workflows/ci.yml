name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # `.ci/run` has the only list of jobs.
  list:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    outputs:
      jobs: ${{ steps.list.outputs.jobs }}
    steps:
      - uses: actions/checkout@v6
      - id: list
        shell: bash
        run: |
          jobs=$(.ci/run --list | jq --null-input --raw-input --compact-output '[inputs]')
          echo "jobs=$jobs" >>"$GITHUB_OUTPUT"

  run:
    name: ${{ matrix.job }}
    needs: list
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        job: ${{ fromJSON(needs.list.outputs.jobs) }}
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # Cargo cannot install from a shallow clone.
      - name: Use the oldest supported Rust
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal --component clippy,rustfmt
          rustup default "$version"
      - name: Use the oldest Python that generated packages support
        if: matrix.job == 'languages'
        uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      # A checkout gives every source file a new time, so cargo reuses only the dependencies.
      - uses: actions/cache@v4
        with:
          key: ${{ matrix.job }}-${{ hashFiles('**/Cargo.lock', '**/Cargo.toml', 'tests/**/package-lock.json', 'tests/languages/requirements.txt') }}
          restore-keys: ${{ matrix.job }}-
          path: |
            ~/.cache/pip
            ~/.cargo/registry/cache
            ~/.cargo/registry/index
            ~/.npm
            target/debug
            target/tmp/batch/target
            target/tmp/probes/postcard-contract/target
            tests/firmware/target
            tests/wasm/target
      - run: .ci/run "$JOB"
        env:
          JOB: ${{ matrix.job }}

  # The scripts in `.ci` need Linux, so other systems run the quick tests alone.
  quick-tests:
    name: quick tests on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - name: Use the oldest supported Rust
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal --component rustfmt --no-self-update
          rustup default "$version"
      - uses: actions/cache@v4
        with:
          key: quick-tests-${{ matrix.os }}-${{ hashFiles('**/Cargo.lock', '**/Cargo.toml') }}
          restore-keys: quick-tests-${{ matrix.os }}-
          path: |
            ~/.cargo/registry/cache
            ~/.cargo/registry/index
            target/debug
            target/tmp/probes/postcard-contract/target
      - run: "cargo test --workspace -- --skip batch::"
