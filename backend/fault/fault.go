// Package fault names the errors that users see. An error carries a code and
// values; the page owns the sentence, in the user's language.
package fault

import (
	"errors"
	"maps"
	"strings"
)

// ErrUnexpected stands for any error that has no name of its own.
var ErrUnexpected = New("app:unexpected")

// Error is a named error. Its methods return copies, so a package-level Error
// is safe to share.
type Error struct {
	// Code is "area:name". The page shows the text at "area:errors.name".
	Code string `json:"code"`
	// Values fill the gaps in that text.
	Values map[string]string `json:"values,omitzero"`
	// Detail is the underlying error's own message, shown on request.
	Detail string `json:"detail,omitzero"`

	cause error
}

// New returns the error with the given code.
func New(code string) *Error { return &Error{Code: code} }

// From returns the named error inside err, or ErrUnexpected around it.
// It returns nil for nil.
func From(err error) *Error {
	if err == nil {
		return nil
	}
	if named, ok := errors.AsType[*Error](err); ok {
		return named
	}
	return ErrUnexpected.Wrap(err)
}

// With adds a value for the error's text.
func (e *Error) With(name, value string) *Error {
	next := *e
	next.Values = map[string]string{}
	maps.Copy(next.Values, e.Values)
	next.Values[name] = value
	return &next
}

// Wrap records what caused the error.
func (e *Error) Wrap(cause error) *Error {
	next := *e
	next.cause = cause
	if cause != nil {
		next.Detail = cause.Error()
	}
	return &next
}

func (e *Error) Error() string {
	return strings.TrimSuffix(e.Code+": "+e.Detail, ": ")
}

func (e *Error) Unwrap() error { return e.cause }

// Is matches by code, whatever the values and the cause.
func (e *Error) Is(target error) bool {
	other, ok := target.(*Error)
	return ok && other.Code == e.Code
}
