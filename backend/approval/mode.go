package approval

// Mode is how much a chat may do without asking.
type Mode string

// The modes of the picker.
const (
	ModeWork Mode = "work"
	ModeAsk  Mode = "ask"
	ModePlan Mode = "plan"
)

// Engine returns the engine's name for the mode.
func (m Mode) Engine() string {
	switch m {
	case ModeWork:
		return "acceptEdits"
	case ModePlan:
		return "plan"
	default:
		return "default"
	}
}

// ModeOf returns the mode that an engine reports. One that the picker does not
// offer is ModeAsk, and the policy treats it so.
func ModeOf(engineMode string) Mode {
	for _, mode := range []Mode{ModeWork, ModePlan} {
		if mode.Engine() == engineMode {
			return mode
		}
	}
	return ModeAsk
}
