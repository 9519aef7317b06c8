name: Tools
description: Installs what `cargo xtask` expects on PATH. Maven comes with the runner.

runs:
  using: composite
  steps:
    - run: rustup update stable && rustup default stable
      shell: bash
    - uses: actions/setup-node@v5
      with:
        node-version: 22
    - uses: actions/setup-python@v6
      with:
        python-version: '3.12'
    - uses: actions/setup-java@v5
      with:
        distribution: temurin
        java-version: 17
