package extension

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"deskhand/backend/extension/server"
	"deskhand/backend/secret"
)

// vault keeps servers' secrets in the keychain, and asks it once for each.
type vault struct {
	// mu is held while the keychain is asked, so that it prompts only once.
	mu    sync.Mutex
	known sync.Map
}

func secretName(id, variable string) string { return "mcp/" + id + "/" + variable }

// reveal returns a server's variables with their secret values filled in.
func (v *vault) reveal(ctx context.Context, stored storedServer) ([]server.Variable, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	variables := slices.Clone(stored.Variables)
	for i, variable := range variables {
		if !variable.Secret {
			continue
		}
		name := secretName(stored.ID, variable.Name)
		cached, _ := v.known.Load(name)
		value, ok := cached.(string)
		if !ok {
			var err error
			if value, err = secret.Get(ctx, name); err != nil {
				return nil, err
			}
			v.known.Store(name, value)
		}
		variables[i].Value = value
	}
	return variables, nil
}

// conceal moves secret values into the keychain and returns the variables
// without them. A secret with no value keeps the one that it had in was.
func (v *vault) conceal(ctx context.Context, was storedServer, variables []server.Variable) ([]server.Variable, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	variables = slices.Clone(variables)
	for i, variable := range variables {
		if !variable.Secret {
			continue
		}
		if variable.Value == "" {
			variables[i].Secret = hasSecret(was.Variables, variable.Name)
			continue
		}
		name := secretName(was.ID, variable.Name)
		if err := secret.Set(ctx, name, variable.Value); err != nil {
			return nil, err
		}
		v.known.Store(name, variable.Value)
		variables[i].Value = ""
	}
	return variables, nil
}

// discard deletes a server's secrets, except those that are still in keep.
func (v *vault) discard(ctx context.Context, stored storedServer, keep []server.Variable) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, variable := range stored.Variables {
		if variable.Secret && !hasSecret(keep, variable.Name) {
			name := secretName(stored.ID, variable.Name)
			v.known.Delete(name)
			if err := secret.Delete(ctx, name); err != nil {
				return err
			}
		}
	}
	return nil
}

func hasSecret(variables []server.Variable, name string) bool {
	return slices.ContainsFunc(variables, func(v server.Variable) bool { return v.Secret && v.Name == name })
}

// ForgetSecrets deletes every server's secrets from the keychain.
func (s *Service) ForgetSecrets(ctx context.Context) error {
	var errs []error
	for _, stored := range s.state.Get().Servers {
		errs = append(errs, s.vault.discard(ctx, stored, nil))
	}
	return errors.Join(errs...)
}

// redact hides the secrets that a server has printed.
func (v *vault) redact(text string) string {
	const shortest = 8 // a flag such as "1" would blot out the whole message
	v.known.Range(func(_, value any) bool {
		if value, _ := value.(string); len(value) >= shortest {
			text = strings.ReplaceAll(text, value, "•••")
		}
		return true
	})
	return text
}
