# Copy this file to .github/workflows/ in the repository that holds your notebooks.
name: Validate notebooks
on: [push, pull_request]

jobs:
  nbval:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: pip install "$(ls -v crazy8_widget-*.whl | tail -1)[check]"
      - run: pytest --nbval --nbval-current-env
