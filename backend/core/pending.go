package core

import (
	"context"
	"reflect"

	"deskhand/backend/approval"
	"deskhand/backend/claude"
	"deskhand/backend/history"
	"deskhand/backend/timeline"
)

// part returns the named field of c, or absent while no such part exists.
func part[T any](c *Core, name string) T {
	if field := reflect.ValueOf(c).Elem().FieldByName(name); field.IsValid() {
		return field.Interface().(T)
	}
	return any(absent{}).(T)
}

type absent struct{}

func (absent) BeginTurn(history.ChatID, timeline.ItemID, []string)                 {}
func (absent) Cover(context.Context, history.ChatID, approval.Asker) (bool, error) { return false, nil }
func (absent) BeforeTool(context.Context, history.ChatID, string) error            { return nil }
func (absent) AfterTool(history.ChatID, string)                                    {}
func (absent) SetBackground(history.ChatID, bool)                                  {}
func (absent) EndTurn(history.ChatID)                                              {}
func (absent) Launch(string) (claude.Extensions, []string, error) {
	return claude.Extensions{}, nil, nil
}
func (absent) Apply(context.Context, string, *claude.Engine) error { return nil }
