name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # Debian, because Ubuntu ships Chromium only as a snap.
    container: python:3.11-bookworm
    timeout-minutes: 20
    env:
      LEGENDA_MODELS: /models
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: /models
          key: models-${{ hashFiles('src/legenda/models/*.py') }}
      - run: .ci/run
