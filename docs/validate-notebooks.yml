# Copy this file to .github/workflows/ in the repository that holds your notebooks.
name: Validate notebooks
on: [push, pull_request]

jobs:
  nbval:
    runs-on: ubuntu-latest
    env:
      CRAZY8_SEED: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install ./crazy8_widget-*.whl nbval
      - run: pytest --nbval --nbval-current-env
