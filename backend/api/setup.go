package api

import (
	"context"

	"deskhand/backend/desktop"
	"deskhand/backend/install"
	"deskhand/backend/network"
)

// Setup provides the engine and the way to the network.
type Setup struct {
	Desktop desktop.Shell
	Install *install.Service
	Network *network.Settings
}

// GetEngine returns at once, even while the engine is being looked for.
func (s *Setup) GetEngine(context.Context) (install.Status, error) {
	return s.Install.Status(), nil
}

// SearchEngine looks for the engine again.
func (s *Setup) SearchEngine(context.Context) error {
	return s.Install.Search()
}

// DownloadEngine starts or resumes the download.
func (s *Setup) DownloadEngine(context.Context) error {
	s.Install.StartDownload()
	return nil
}

// CancelDownload stops the download and keeps what has arrived.
func (s *Setup) CancelDownload(context.Context) error {
	s.Install.CancelDownload()
	return nil
}

// ChooseEngine asks for a file and makes it the engine.
func (s *Setup) ChooseEngine(ctx context.Context, title string) error {
	paths, err := s.Desktop.PickFiles(title)
	if len(paths) == 0 {
		return err
	}
	return s.Install.Choose(ctx, paths[0])
}

// ForgetChosenEngine goes back to the engine that a search finds.
func (s *Setup) ForgetChosenEngine(ctx context.Context) error {
	return s.Install.Choose(ctx, "")
}

// GetNetwork returns the proxy and certificate settings.
func (s *Setup) GetNetwork(context.Context) (network.Preferences, error) {
	return s.Network.Get(), nil
}

// SetProxy sets the proxy, or removes it if address is empty.
func (s *Setup) SetProxy(ctx context.Context, address string) error {
	return s.Network.SetProxy(ctx, address)
}

// ChooseCertificate asks for a certificate file and trusts it.
func (s *Setup) ChooseCertificate(_ context.Context, title string) error {
	paths, err := s.Desktop.PickFiles(title)
	if len(paths) == 0 {
		return err
	}
	return s.Network.SetCertificate(paths[0])
}

// RemoveCertificate stops trusting the chosen certificate.
func (s *Setup) RemoveCertificate(context.Context) error {
	return s.Network.SetCertificate("")
}
