// Package practice is Deskhand's guided task: the real engine does real work
// on sample receipts, led by a scripted model, with no key and at no cost.
package practice

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"deskhand/backend/account"
	"deskhand/backend/fault"
	"deskhand/backend/host"
	"deskhand/backend/scripted"
)

// ErrNoFolder means that the sample folder could not be written.
var ErrNoFolder = fault.New("practice:noFolder")

//go:embed receipts
var samples embed.FS

// Practice owns the sample folders and the scripted model.
type Practice struct {
	// root is in the user's home, where they can look at what happens.
	root string
	// language returns the tag of the language to answer in.
	language func() string

	mu    sync.Mutex
	model *scripted.Server
}

// New touches neither the disk nor the network.
func New(h host.Host, language func() string) *Practice {
	return &Practice{root: filepath.Join(h.Home, "Deskhand Practice"), language: language}
}

// Credential points an engine at the scripted model, which the first call starts.
func (p *Practice) Credential() (account.Credential, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.model == nil {
		model, err := scripted.StartWith(p.answer)
		if err != nil {
			return account.Credential{}, err
		}
		p.model = model
	}
	return account.Credential{Source: account.SourcePractice, Key: scripted.Key, BaseURL: p.model.URL}, nil
}

// NewFolder writes the sample receipts to a folder that no chat has used.
func (p *Practice) NewFolder() (string, error) {
	folder, err := p.newFolder()
	if err != nil {
		return "", ErrNoFolder.With("folder", p.root).Wrap(err)
	}
	return folder, nil
}

func (p *Practice) newFolder() (string, error) {
	receipts, err := fs.Sub(samples, "receipts")
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(p.root, 0o755); err != nil {
		return "", err
	}
	for n, name := 1, "Receipts"; ; n, name = n+1, fmt.Sprint("Receipts ", n+1) {
		folder := filepath.Join(p.root, name)
		switch err := os.Mkdir(folder, 0o755); {
		case err == nil:
			return folder, os.CopyFS(folder, receipts)
		case !errors.Is(err, fs.ErrExist):
			return "", err
		}
	}
}

// Close stops the scripted model.
func (p *Practice) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.model != nil {
		p.model.Close()
	}
}
