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
        # Who may import whom. Each rule guards a package, from the bottom up, and
        # names those that may import it. Beside them, api and core may import anything.
        # The basics need no rule: event, fault, fspath, host, process, serial and settings.
        aside:
          files: [&backend "**/backend/**", &not-top "!**/backend/{api,core,enginetest,story}/**", "!$test", "!**/backend/{aside,backup,database,settings}/**"]
          deny: [{ pkg: deskhand/backend/aside }]
        claude:
          files: [*backend, *not-top, "!$test", "!**/backend/{approval,chat,claude,extension,files,rewind,sandbox}/**"]
          deny: [{ pkg: deskhand/backend/claude }]
        command:
          files: [*backend, *not-top, "!$test", "!**/backend/{approval,command,sandbox,timeline}/**"]
          deny: [{ pkg: deskhand/backend/command }]
        desktop:
          files: [*backend, *not-top, "!$test", "!**/backend/{desktop,preview}/**"]
          deny: [{ pkg: deskhand/backend/desktop }]
        scripted:
          files: [*backend, *not-top, "!$test", "!**/backend/{practice,scripted}/**"]
          deny: [{ pkg: deskhand/backend/scripted }]
        secret:
          files: [*backend, *not-top, "!$test", "!**/backend/{account,checkup,extension,network,secret}/**"]
          deny: [{ pkg: deskhand/backend/secret }]
        timeline:
          files: [*backend, *not-top, "!$test", "!**/backend/{approval,chat,draft,files,history,importer,library,rewind,timeline}/**"]
          deny: [{ pkg: deskhand/backend/timeline }]
        window:
          files: [*backend, *not-top, "!$test", "!**/backend/{instance,window}/**"]
          deny: [{ pkg: deskhand/backend/window }]
        database:
          files: [*backend, *not-top, "!$test", "!**/backend/{checkpoint,database,history}/**"]
          deny: [{ pkg: deskhand/backend/database }]
        extension:
          files: [*backend, *not-top, "!$test", "!**/backend/extension/**"]
          deny: [{ pkg: deskhand/backend/extension }]
        files:
          files: [*backend, *not-top, "!$test", "!**/backend/{chat,draft,files,library}/**"]
          deny: [{ pkg: deskhand/backend/files }]
        network:
          files: [*backend, *not-top, "!$test", "!**/backend/{account,checkup,install,network}/**"]
          deny: [{ pkg: deskhand/backend/network }]
        sandbox:
          files: [*backend, *not-top, "!$test", "!**/backend/{approval,chat,checkup,sandbox}/**"]
          deny: [{ pkg: deskhand/backend/sandbox }]
        approval:
          files: [*backend, *not-top, "!$test", "!**/backend/{approval,chat,rewind}/**"]
          deny: [{ pkg: deskhand/backend/approval }]
        checkpoint:
          files: [*backend, *not-top, "!$test", "!**/backend/{checkpoint,preview,rewind}/**"]
          deny: [{ pkg: deskhand/backend/checkpoint }]
        history:
          files: [*backend, *not-top, "!$test", "!**/backend/{backup,chat,draft,history,importer,library,rewind,usage}/**"]
          deny: [{ pkg: deskhand/backend/history }]
        install:
          files: [*backend, *not-top, "!$test", "!**/backend/{account,chat,checkup,install}/**"]
          deny: [{ pkg: deskhand/backend/install }]
        account:
          files: [*backend, *not-top, "!$test", "!**/backend/{account,chat,checkup,practice}/**"]
          deny: [{ pkg: deskhand/backend/account }]
        importer:
          files: [*backend, *not-top, "!$test", "!**/backend/{backup,chat,importer,library}/**"]
          deny: [{ pkg: deskhand/backend/importer }]
        preview:
          files: [*backend, *not-top, "!$test", "!**/backend/{preview,rewind}/**"]
          deny: [{ pkg: deskhand/backend/preview }]
        chat:
          files: [*backend, *not-top, "!$test", "!**/backend/{chat,draft,library,rewind}/**"]
          deny: [{ pkg: deskhand/backend/chat }]
        draft:
          files: [*backend, *not-top, "!$test", "!**/backend/{draft,library}/**"]
          deny: [{ pkg: deskhand/backend/draft }]
        top-layer:
          files: [*backend, *not-top, "!$test"]
          deny:
            - pkg: deskhand/backend/alert
            - pkg: deskhand/backend/backup
            - pkg: deskhand/backend/checkup
            - pkg: deskhand/backend/idle
            - pkg: deskhand/backend/instance
            - pkg: deskhand/backend/library
            - pkg: deskhand/backend/logs
            - pkg: deskhand/backend/menubar
            - pkg: deskhand/backend/phrase
            - pkg: deskhand/backend/practice
            - pkg: deskhand/backend/rewind
            - pkg: deskhand/backend/usage
        timeline-is-pure:
          files: ["**/backend/timeline/**", "!$test"]
          deny:
            - pkg: os
              desc: timeline only translates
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
            - pkg: deskhand/backend/foldertest
              desc: foldertest is for tests
    errcheck:
      exclude-functions:
        - (*database/sql.Tx).Rollback
    exhaustive:
      default-signifies-exhaustive: true
    forbidigo:
      forbid:
        - pattern: ^os\.(Getenv|LookupEnv|Environ|UserHomeDir|UserConfigDir|UserCacheDir)$
          msg: read the host.Host that is handed in, so that tests can give each app a machine of its own
        - pattern: ^(exec\.Command(Context)?|os\.StartProcess)$
          msg: use process.Command, or a console window flashes on Windows and the page can hang on Linux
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
        path: ^(build/|backend/(enginetest|secret/secrettest|checkpoint/versusgit)/)|_test\.go$
      - linters: [forbidigo]
        path: ^(backend/host/|[^/]+\.go$)
        text: host\.Host
      - linters: [forbidigo]
        path: ^backend/process/
        text: process\.Command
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
