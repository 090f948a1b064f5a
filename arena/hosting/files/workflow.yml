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

# One run at a time. GitHub keeps only the newest waiting run, so each answers every open entry.
concurrency:
  group: arena
  cancel-in-progress: false

permissions: {}

env:
  BOTARENA_REPOSITORY: @REPOSITORY@
  BOTARENA_VERSION: "@VERSION@"

jobs:
  play:
    runs-on: ubuntu-24.04
    timeout-minutes: 350
    permissions:
      contents: write
      issues: write
      pages: read
    outputs:
      site: ${{ steps.upload.outcome }}
    steps:
      - uses: actions/checkout@v4
        with:
          ref: main # its tip, with the rows that the run before has added
          persist-credentials: false
      - id: pages
        uses: actions/configure-pages@v5
      - uses: actions/cache@v4
        with:
          path: .night/packages
          key: botarena-${{ env.BOTARENA_REPOSITORY }}-${{ env.BOTARENA_VERSION }}
      - uses: actions/cache@v4
        with:
          path: public
          key: site-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: site-
      - name: Download botarena
        run: python3 .github/arena/night.py download
      - name: Install botarena
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq --no-install-recommends ./.night/packages/*.deb
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Restore the ledger, and read the entries
        id: restore
        run: python3 .github/arena/night.py restore
        env:
          GITHUB_TOKEN: ${{ github.token }}
      - name: Play, without the token
        run: python3 .github/arena/night.py play
        env:
          ARENA_COMMAND: ${{ inputs.command }}
          ARENA_MAX_TIME: 4h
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
        uses: actions/upload-pages-artifact@v3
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
        uses: actions/deploy-pages@v4
