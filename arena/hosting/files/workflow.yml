name: Arena

on:
  schedule:
    - cron: "17 3 * * *"
  push:
    branches: [main]
  issues:
    types: [opened, reopened]
  workflow_dispatch:
    inputs:
      command:
        description: A botarena command to run first, such as retire --owner NAME
        required: false

permissions: {}

env:
  BOTARENA_REPOSITORY: @REPOSITORY@
  BOTARENA_VERSION: "@VERSION@"

jobs:
  # A waiting `play` gives way to a newer one. So a command is first saved as a draft release, which
  # only the host can see, and whichever `play` comes next runs it.
  queue:
    if: ${{ inputs.command }}
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: python3 .github/arena/night.py queue
        env:
          GITHUB_TOKEN: ${{ github.token }}
          ARENA_COMMAND: ${{ inputs.command }}

  play:
    needs: queue
    # The push that creates the branch comes before Pages can be enabled.
    if: ${{ !cancelled() && !github.event.created }}
    # One at a time. Each answers every open entry, and runs every saved command.
    concurrency:
      group: arena
      cancel-in-progress: false
    runs-on: ubuntu-24.04
    # The system that the package is built for. The sandbox needs the privileges for its namespaces.
    container:
      image: debian:12
      options: --privileged --init
    timeout-minutes: 60
    permissions:
      contents: write
      issues: write
      pages: read
    outputs:
      site: ${{ steps.upload.outcome }}
    steps:
      - name: Install what the next steps need
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates git python3 zstd
      - uses: actions/checkout@v6
        with:
          ref: main # its tip, with the rows that the run before has added
          persist-credentials: false
      - id: pages
        uses: actions/configure-pages@v6
      - uses: actions/cache@v5
        with:
          path: .night/packages
          key: botarena-${{ env.BOTARENA_REPOSITORY }}-${{ env.BOTARENA_VERSION }}
      - uses: actions/cache@v5
        with:
          path: public
          key: site-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: site-
      - name: Download botarena
        run: python3 .github/arena/night.py download
      - name: Install botarena
        run: apt-get install -y -qq --no-install-recommends ./.night/packages/*.deb
      - name: Restore the ledger, and read the entries
        id: restore
        run: python3 .github/arena/night.py restore
        env:
          GITHUB_TOKEN: ${{ github.token }}
      - name: Play, without the token
        run: python3 .github/arena/night.py play
        env:
          ARENA_MAX_TIME: 20m # a large ladder catches up over several nights
      - name: Save the ledger, and answer the entries
        if: ${{ !cancelled() && steps.restore.outcome == 'success' }}
        run: python3 .github/arena/night.py save
        env:
          GITHUB_TOKEN: ${{ github.token }}
          ARENA_URL: ${{ steps.pages.outputs.base_url }}
      # Even after a failure, so that someone who was just erased leaves the site.
      - name: Write the site
        id: site
        if: ${{ !cancelled() && steps.restore.outcome == 'success' }}
        run: python3 .github/arena/night.py site
        env:
          ARENA_URL: ${{ steps.pages.outputs.base_url }}
      - id: upload
        if: ${{ !cancelled() && steps.site.outcome == 'success' }}
        uses: actions/upload-pages-artifact@v5
        with:
          path: public

  publish:
    needs: play
    if: ${{ !cancelled() && needs.play.outputs.site == 'success' }}
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
