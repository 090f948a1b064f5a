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
    runs-on: ubuntu-24.04
    # The system that the soak tests, and that `init --arena` installs the package on. The tests of
    # the sandboxes need the privileges.
    container:
      image: debian:12
      options: --privileged --init --shm-size 2g
    timeout-minutes: 90
    env:
      BOTARENA_REPOSITORY: ${{ github.repository }}
    steps:
      - name: Install what the checkout needs
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates git
          git config --global --add safe.directory "$PWD"
      - name: Allow user namespaces, which Ubuntu's kernel restricts
        run: |
          restriction=/proc/sys/kernel/apparmor_restrict_unprivileged_userns
          if [ -e "$restriction" ]; then echo 0 >"$restriction"; fi
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: .ci/run
      - run: cpack
        working-directory: build
      - uses: actions/upload-artifact@v7
        with:
          name: package
          path: build/botarena_*.deb
      # An empty arena, for the page on which anyone can practise.
      - name: Write the site
        run: |
          export BOTARENA_HOME=$RUNNER_TEMP/arena
          build/bin/botarena tournament --new-season --rules hill --quiet
          build/bin/botarena site build/site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/site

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
        uses: actions/deploy-pages@v5

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: package
      # The file is missing unless the tag is the version in kit/pyproject.toml.
      - run: gh release create "$GITHUB_REF_NAME" "botarena_${GITHUB_REF_NAME#v}_amd64.deb" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
