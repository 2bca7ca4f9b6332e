# Copy this file to .github/workflows/ in the repository that holds your notebooks,
# and under Settings > Pages choose "GitHub Actions" as the source.
name: Publish the notebooks
on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: pip install "$(ls -v crazy8_widget-*.whl | tail -1)[site]"
      # Leave out "notebooks" to publish the ones that come with the package.
      - run: crazy8 site _site notebooks
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site
      - id: deploy
        uses: actions/deploy-pages@v5
