package files

import (
	"errors"
	"testing"
)

func TestAMessageHasAtMostTwentyAttachments(t *testing.T) {
	if at, past := CheckCount(20), CheckCount(21); at != nil || !errors.Is(past, ErrTooMany) {
		t.Errorf("at the limit: %v; past it: %v", at, past)
	}
}
