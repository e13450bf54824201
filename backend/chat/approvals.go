package chat

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"deskhand/backend/approval"
	"deskhand/backend/fault"
)

// Ways in which an answer is refused.
var (
	ErrAlreadyAnswered = fault.New("chat:alreadyAnswered")
	ErrNotOffered      = fault.New("chat:notOffered")
)

type pendingApproval struct {
	request  approval.Request
	answered chan approval.Answer
}

// Ask is an [approval.Asker]: it waits for the user, with no time limit.
func (c *Chat) Ask(ctx context.Context, request approval.Request) (approval.Answer, error) {
	request.ID = approval.ID(uuid.NewString())
	pending := &pendingApproval{request: request, answered: make(chan approval.Answer, 1)}
	c.do(func() {
		if task := c.tasks.find(request.AgentID); task != nil {
			pending.request.Agent = cmp.Or(task.Description, request.Agent)
		}
		c.approvals = append(c.approvals, pending)
		c.m.deps.Publish(ApprovalRequested{Chat: c.id, Kind: request.Kind})
	})
	select {
	case answer := <-pending.answered:
		return answer, nil
	case <-ctx.Done():
		c.do(func() { c.resolve(pending, approval.Answer{Choice: approval.ChoiceWithdrawn}) })
		return approval.Answer{}, ctx.Err()
	}
}

// Answer settles an approval. It is safe to call twice: the later call changes
// nothing and returns ErrAlreadyAnswered.
func (c *Chat) Answer(ctx context.Context, id approval.ID, answer approval.Answer) error {
	return c.call(ctx, func() error {
		i := slices.IndexFunc(c.approvals, func(p *pendingApproval) bool { return p.request.ID == id })
		if i < 0 {
			return ErrAlreadyAnswered
		}
		if !slices.Contains(c.approvals[i].request.Choices, answer.Choice) {
			return ErrNotOffered
		}
		if question := c.approvals[i].request.Elicitation; question != nil {
			if err := question.Check(answer.Form); err != nil {
				return err
			}
		}
		c.resolve(c.approvals[i], answer)
		return nil
	})
}

// resolve settles an approval, unless that has happened, and records how.
func (c *Chat) resolve(pending *pendingApproval, answer approval.Answer) {
	i := slices.Index(c.approvals, pending)
	if i < 0 {
		return
	}
	c.approvals = slices.Delete(c.approvals, i, i+1)
	pending.answered <- answer
	note := approval.Record(pending.request, answer)
	note.ID = string(pending.request.ID)
	c.addNote(note)
}
