name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  checks:
    uses: ./.github/workflows/ci.yml

  # Each step skips what an earlier attempt has done, so a failed job can be run again.
  publish:
    needs: checks
    runs-on: ubuntu-latest
    permissions:
      contents: write
      # npm's trusted publishing takes this token in place of a stored secret.
      id-token: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          # Trusted publishing needs npm 11.5.1 or later.
          node-version: 24
      - name: Name this repository in each package, as npm's provenance requires
        run: |
          for folder in packages/*; do
            (cd "$folder" && npm pkg set repository.type=git repository.directory="$folder" \
              repository.url="git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git")
          done
      - run: npm run tarballs
      - name: Publish to npm
        run: node tools/publish.js "$GITHUB_REF_NAME"
      - name: Attach the tarballs and script builds to a release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1 ||
            gh release create "$GITHUB_REF_NAME" --generate-notes \
              --prerelease=${{ contains(github.ref_name, '-') }}
          gh release upload "$GITHUB_REF_NAME" --clobber tarballs/*.tgz packages/cc/dist/*.min.js
