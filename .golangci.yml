version: "2"

run:
  build-tags: [desktop, production, webkit2_41]
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - exhaustive
    - exptostd
    - forbidigo
    - gocheckcompilerdirectives
    - gocognit
    - gocritic
    - intrange
    - makezero
    - mirror
    - misspell
    - modernize
    - nolintlint
    - nosprintfhostport
    - reassign
    - revive
    - rowserrcheck
    - sloglint
    - thelper
    - unconvert
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    depguard:
      rules:
        wails:
          files: ["**/backend/**"]
          deny:
            - pkg: github.com/wailsapp/wails
              desc: only the top-level files know the window; use desktop.Shell or event.Publisher
        outer-layers:
          files: ["**/backend/**", "!**/backend/api/**", "!**/backend/core/**", "!**/backend/story/**", "!$test"]
          deny:
            - pkg: deskhand/backend/api
              desc: api is a thin layer on top; nothing below it may depend on it
            - pkg: deskhand/backend/core
              desc: core wires the packages together; take what you need as an argument
        claude:
          files: ["**/backend/claude/**", "!$test"]
          list-mode: lax
          allow: [deskhand/backend/claude, deskhand/backend/fault, deskhand/backend/host, deskhand/backend/serial]
          deny:
            - pkg: deskhand/
              desc: claude speaks the engine's protocol and knows nothing of the app
        timeline:
          files: ["**/backend/timeline/**", "!$test"]
          deny:
            - pkg: os
              desc: timeline is a pure translation
            - pkg: deskhand/backend/history
              desc: timeline is a pure translation
        storage:
          files: ["**/backend/history/**", "**/backend/checkpoint/**", "!$test"]
          deny:
            - pkg: deskhand/backend/chat
              desc: storage knows nothing of live chats
        keychain:
          files: ["$all", "!**/backend/secret/**", "!$test"]
          deny:
            - pkg: github.com/zalando/go-keyring
              desc: use secret, which adds deadlines and named errors
        test-tools:
          files: ["$all", "!$test", "!**/backend/story/**"]
          deny:
            - pkg: deskhand/backend/enginetest
              desc: enginetest is for tests
    errcheck:
      exclude-functions:
        - (*database/sql.Tx).Rollback
    exhaustive:
      default-signifies-exhaustive: true
    forbidigo:
      forbid:
        - pattern: ^os\.(Getenv|LookupEnv|Environ|UserHomeDir|UserConfigDir|UserCacheDir)$
          msg: read the host.Host that is handed in, so that tests can give each app a machine of its own
    gocognit:
      min-complexity: 30
    revive:
      enable-default-rules: true
      rules:
        - name: exported
          disabled: true
        - name: early-return
        - name: use-any
    thelper:
      tb: { name: false }
    usetesting:
      os-mkdir-temp: false
  exclusions:
    presets: [std-error-handling]
    rules:
      - linters: [forbidigo]
        path: ^(build/|backend/(host|enginetest)/|[^/]+\.go$)|_test\.go$
      - linters: [gocognit]
        path: _test\.go$

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [deskhand]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
