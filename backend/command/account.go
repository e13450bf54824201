// Package command gives an account of a shell command: what it reads, changes,
// deletes and contacts, in codes and values that the window words for someone
// who cannot read shell. It never judges a command safe, and it names every
// part that it cannot follow.
package command

// Shell is the language a command is written in.
type Shell string

// The shells that the engine's tools use.
const (
	Bash       Shell = "bash"
	PowerShell Shell = "powershell"
)

// Account is what can be told about a command without running it.
type Account struct {
	// Command is the exact text, whole, split so that hidden characters can be drawn.
	Command []Span `json:"command"`
	// Effects are in the order the command causes them, without repeats.
	// A command with neither effects nor gaps only prints or waits.
	Effects []Effect `json:"effects"`
	// Gaps are the parts that could do more than Effects says.
	Gaps []Gap `json:"gaps"`
	// OnlyReads is true when nothing is changed, contacted or stopped, and the only
	// gaps are in the names of what is read. It errs towards false.
	OnlyReads bool `json:"onlyReads"`
}

// Effect is one thing a command does.
type Effect struct {
	Kind Kind `json:"kind"`
	// Target is a path, host, package or program, as Kind says. A path is relative
	// when it is inside the working folder ("." is the folder) and may be a pattern.
	// It is empty when only running the command would tell.
	Target string `json:"target"`
	// Outside marks a path that is not written as one inside the working folder.
	// Links are not followed.
	Outside bool `json:"outside,omitzero"`
	// Recursive marks a path whose contents, to any depth, are meant too.
	Recursive bool `json:"recursive,omitzero"`
}

// Kind says what an Effect does to its target.
type Kind string

// The kinds of effect.
const (
	Reads          Kind = "reads"          // a path's content or listing
	Changes        Kind = "changes"        // creates, overwrites or alters a path
	Moves          Kind = "moves"          // moves or renames a path; a Changes follows for where it goes
	Deletes        Kind = "deletes"        // a path
	Permissions    Kind = "permissions"    // changes who may use or run a path
	Contacts       Kind = "contacts"       // a host
	Uploads        Kind = "uploads"        // sends data to a host
	Installs       Kind = "installs"       // a package; empty for those a project lists
	Uninstalls     Kind = "uninstalls"     // a package
	Administrator  Kind = "administrator"  // no target
	RunsDownloaded Kind = "runsDownloaded" // code from a host, or from a package
	Stops          Kind = "stops"          // a running program, by name or number
	Opens          Kind = "opens"          // a path or address, in another app
	Inspects       Kind = "inspects"       // facts about the computer; no target
	ReadsVariables Kind = "readsVariables" // the environment, which may hold secrets; no target
	ChangesHistory Kind = "changesHistory" // the Git records of a folder
	ChangesSystem  Kind = "changesSystem"  // the computer's settings, services or disks; the target is the program
	KeepsRunning   Kind = "keepsRunning"   // goes on in the background; no target
)

// Gap is a part of a command whose effects cannot be told.
type Gap struct {
	Reason Reason `json:"reason"`
	// Subject is the program, script or piece of the command concerned, if any.
	Subject string `json:"subject"`
}

// Reason says why a Gap cannot be told.
type Reason string

// The reasons for a gap.
const (
	OtherShell     Reason = "otherShell"     // PowerShell, which is not parsed
	Unreadable     Reason = "unreadable"     // not valid shell, or too long or deep to follow
	UnknownProgram Reason = "unknownProgram" // Subject is the program
	UnknownOption  Reason = "unknownOption"  // Subject is the program and its option or subcommand
	RunsScript     Reason = "runsScript"     // Subject is the script file
	RunsCode       Reason = "runsCode"       // code written in the command or piped in; Subject is the interpreter
	RunsProject    Reason = "runsProject"    // the project's own tests or build steps; Subject is the tool
	Computed       Reason = "computed"       // Subject is only known once the command runs
	Environment    Reason = "environment"    // Subject is a variable that can change what programs do
)
