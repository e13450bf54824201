name: deskhand
version: "{{.Version}}"
arch: "{{.Arch}}"
section: utils
maintainer: Deskhand
license: MIT
description: |-
  Run Claude Code without a terminal
  Pick a folder and say what you want done. Deskhand works inside a sandbox,
  asks before it steps outside, and can undo what it did.
umask: 0o022
contents:
  - {src: "{{.Work}}/usr/bin/deskhand", dst: /usr/bin/deskhand}
  - {src: "{{.Work}}/usr/share/applications/deskhand.desktop", dst: /usr/share/applications/deskhand.desktop}
{{- range .Icons}}
  - {src: "{{$.Work}}/usr/{{.}}", dst: "/usr/{{.}}"}
{{- end}}
  - {src: "{{.Work}}/usr/share/doc/deskhand", dst: /usr/share/doc/deskhand, type: tree}
overrides:
  deb:
    depends: [libc6 (>= 2.34), libgtk-3-0, libwebkit2gtk-4.1-0, bubblewrap, socat, ca-certificates]
    recommends: [gnome-keyring | libkf5wallet-bin | kwallet6 | keepassxc, xdg-utils]
    suggests: [fonts-noto-cjk]
  rpm:
    # Fedora and openSUSE give these libraries' packages different names.
    depends: ["libgtk-3.so.0()(64bit)", "libwebkit2gtk-4.1.so.0()(64bit)", bubblewrap, socat, ca-certificates]
    recommends: [gnome-keyring, xdg-utils]
deb:
  compression: zstd
