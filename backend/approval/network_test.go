package approval

import "testing"

func TestAHostIsNamedForWhatItIs(t *testing.T) {
	for want, names := range map[HostKind][]string{
		HostComputer: {"localhost", "app.localhost", "127.0.0.2", "::1", "::ffff:127.0.0.1", "0.0.0.0"},
		HostNetwork:  {"192.168.1.20", "172.16.0.1", "fd00::1", "fe80::1", "printer.local"},
		HostAddress:  {"203.0.113.7", "2001:db8::1", "3405803783"},
		HostPackages: {"pypi.org"},
		HostSite:     {"example.com", "localhost.example.com", "pypi.org.example.com"},
	} {
		for _, name := range names {
			if got := kindOfHost(name); got != want {
				t.Errorf("%s is %s, want %s", name, got, want)
			}
		}
	}
}
