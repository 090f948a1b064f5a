name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    # The system that `init --arena` runs on, so that the package finds its Python and libraries.
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    env:
      BOTARENA_REPOSITORY: ${{ github.repository }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: sudo --preserve-env env "PATH=$PATH" .ci/run
      - run: sudo cpack
        working-directory: build
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: build/botarena_*.deb
      # An empty arena, for the page on which anyone can practise.
      - name: Write the site
        run: |
          export BOTARENA_HOME=$RUNNER_TEMP/arena
          build/bin/botarena tournament --new-season --rules hill --quiet
          build/bin/botarena site "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: ${{ runner.temp }}/site

  publish:
    if: github.event_name == 'push' && github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: package
      # The file is missing unless the tag is the version in kit/pyproject.toml.
      - run: gh release create "$GITHUB_REF_NAME" "botarena_${GITHUB_REF_NAME#v}_amd64.deb" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
