name: Test and package

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu, so that the packages ask for no newer a glibc than they say.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    env:
      SIGN_MACOS: ${{ github.event_name == 'push' && secrets.MACOS_CERTIFICATE != '' }}
      SIGN_WINDOWS: ${{ github.event_name == 'push' && secrets.WINDOWS_CERTIFICATE != '' }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the version comes from the nearest tag
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
          cache-dependency-path: frontend/package-lock.json

      # The test command asks before it installs Debian's packages.
      - name: Test everything, in the real window too
        if: runner.os == 'Linux'
        run: .ci/run < <(yes)
      - name: Test what needs no Linux desktop
        if: runner.os != 'Linux'
        run: |
          go run ./build test types
          go run ./build test unit
          go test ./backend/{command,instance,network,phrase,scripted,timeline,usage,window} ./build/...

      - name: Install NSIS
        if: runner.os == 'Windows'
        run: |
          choco install nsis --no-progress
          echo 'C:\Program Files (x86)\NSIS' >> "$GITHUB_PATH"
      - name: Load the Windows certificate
        if: runner.os == 'Windows' && env.SIGN_WINDOWS == 'true'
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
        run: |
          base64 --decode <<< "$CERTIFICATE" > "$RUNNER_TEMP/certificate.pfx"
          echo "WINDOWS_CERTIFICATE_FILE=$RUNNER_TEMP/certificate.pfx" >> "$GITHUB_ENV"
          kits=("/c/Program Files (x86)/Windows Kits/10/bin"/10.*/x64)
          cygpath --windows "${kits[-1]}" >> "$GITHUB_PATH"
      - name: Load the macOS certificate
        if: runner.os == 'macOS' && env.SIGN_MACOS == 'true'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
        run: |
          keychain="$RUNNER_TEMP/signing.keychain-db"
          base64 --decode <<< "$CERTIFICATE" > "$RUNNER_TEMP/certificate.p12"
          security create-keychain -p "$PASSWORD" "$keychain"
          security set-keychain-settings -t 3600 "$keychain"
          security unlock-keychain -p "$PASSWORD" "$keychain"
          security import "$RUNNER_TEMP/certificate.p12" -k "$keychain" -P "$PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -k "$PASSWORD" "$keychain"
          security list-keychains -d user -s "$keychain"
          echo "MACOS_SIGNING_IDENTITY=Developer ID Application" >> "$GITHUB_ENV"

      - name: Package
        env:
          FORMATS: ${{ runner.os == 'Linux' && 'deb rpm tar' || '' }}
          WINDOWS_CERTIFICATE_PASSWORD: ${{ runner.os == 'Windows' && secrets.WINDOWS_CERTIFICATE_PASSWORD || '' }}
          WINDOWS_TIMESTAMP_URL: ${{ vars.WINDOWS_TIMESTAMP_URL }}
          APPLE_ID: ${{ runner.os == 'macOS' && secrets.APPLE_ID || '' }}
          APPLE_TEAM_ID: ${{ runner.os == 'macOS' && secrets.APPLE_TEAM_ID || '' }}
          APPLE_APP_PASSWORD: ${{ runner.os == 'macOS' && secrets.APPLE_APP_PASSWORD || '' }}
        run: |
          read -ra formats <<< "$FORMATS"
          go run ./build package "${formats[@]}" < <(yes)
      - uses: actions/upload-artifact@v4
        with:
          name: deskhand-${{ runner.os }}
          path: build/dist/
          if-no-files-found: error
