package checkup

import (
	"context"
	"errors"

	"deskhand/backend/fault"
	"deskhand/backend/sandbox"
)

// Why there is no sandbox.
var (
	ErrSandboxOff    = fault.New("setup:sandboxOff")
	ErrSandboxDenied = fault.New("setup:sandboxDenied")
	ErrToolsMissing  = fault.New("setup:sandboxToolsMissing")
)

func (s *Service) checkSandbox(ctx context.Context) error {
	state, err := s.Sandbox(ctx)
	switch {
	case err != nil || state.Status == sandbox.StatusOn:
		return err
	case state.Cause == sandbox.CauseMissing:
		return ErrToolsMissing.Wrap(errors.New(state.Reason))
	case state.Cause == sandbox.CauseNamespaces:
		return ErrSandboxDenied.Wrap(errors.New(state.Reason))
	default:
		return ErrSandboxOff.Wrap(errors.New(state.Reason))
	}
}
