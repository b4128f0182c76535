name: Playground

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages
  cancel-in-progress: true

jobs:
  deploy:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm run build:playground
      - run: npm run docs && cp -r docs/api playground/dist/api
      - uses: actions/upload-pages-artifact@v3
        with:
          path: playground/dist
      - id: deploy
        uses: actions/deploy-pages@v4
