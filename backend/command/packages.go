package command

import "strings"

var (
	installer = program{
		flags: "-yqUgDEPS --yes --quiet --upgrade --user --global --dev --save --save-dev --save-exact --cask --force --reinstall " +
			"--no-cache-dir --no-install-recommends --break-system-packages --frozen-lockfile --locked",
		reads: "-r --requirement",
		saves: "--target --prefix",
		does:  eachName(Installs),
	}
	uninstaller = program{flags: anyFlag, does: eachName(Uninstalls)}
	lister      = program{flags: "-gv --global --versions --installed --depth --format --json", does: always(Inspects)}
	// A project's steps are code, whatever their options say.
	projectStep = program{raw: true, does: runsProject}
	// Installing what a project lists also runs the project's own set-up steps.
	projectInstaller = program{flags: installer.flags, does: func(c *call) {
		eachName(Installs)(c)
		if len(c.operands) == 0 {
			runsProject(c)
		}
	}}
	packageRunner = program{flags: "-yq --yes --quiet", leading: true, does: func(c *call) {
		c.named(RunsDownloaded, c.operand(0))
		c.gap(UnknownProgram, c.operand(0).text)
	}}
	pip = program{sub: map[string]program{"install": installer, "uninstall": uninstaller, "list show freeze": lister}}
)

var packageTools = map[string]program{
	"pip pip3": pip,
	"npx bunx": packageRunner,
	"uvx":      packageRunner,
	"pipx":     {sub: map[string]program{"install upgrade": installer, "uninstall": uninstaller, "list": lister, "run": packageRunner}},
	"npm pnpm yarn bun": {sub: map[string]program{
		"install i ci add update": projectInstaller,
		"uninstall remove rm":     uninstaller,
		"list ls":                 lister,
		"dlx exec":                packageRunner,
		"run test start dev build lint t typecheck": projectStep,
	}},
	"uv poetry": {sub: map[string]program{
		"add sync install": projectInstaller,
		"remove":           uninstaller,
		"pip":              pip,
		"tool":             {sub: map[string]program{"install upgrade": installer, "uninstall": uninstaller, "list": lister, "run": packageRunner}},
		"venv":             {texts: "-p --python", does: func(c *call) { c.trees(Changes, append(c.operands, literal(".venv"))[:1]) }},
		"build":            projectStep,
		// The project's environment decides what the name that follows means.
		"run": {flags: "-q --quiet --frozen --no-sync", leading: true, does: func(c *call) { runsProject(c); c.run(c.operands) }},
	}},
	"apt apt-get dnf yum apk brew conda mamba gem snap winget choco": {flags: "-yq", sub: map[string]program{
		"install add upgrade reinstall":         installer,
		"remove uninstall purge del autoremove": uninstaller,
		"list":                                  lister,
		"update":                                {flags: "-yq", does: always(Installs)},
	}},
	"cargo": {sub: map[string]program{"install add": installer, "uninstall": uninstaller, "build run test check clippy fmt bench": projectStep}},
	"go": {sub: map[string]program{
		"install get":                     installer,
		"version":                         {does: always(Inspects)},
		"build run test vet generate mod": projectStep,
	}},
	"make just cmake ninja mvn gradle pytest tox jest vitest eslint prettier tsc mypy pyright ruff black ty": projectStep,
}

func runsProject(c *call) {
	if first := c.operand(0).text; len(c.operands) == 1 && first == "--version" && !strings.Contains(c.name, " ") {
		return
	}
	c.gap(RunsProject, c.name)
}
