package main

import (
	"bytes"
	"encoding/binary"
	"image/png"
	"os"
	"path/filepath"
	"testing"
)

func TestVersions(t *testing.T) {
	for described, want := range map[string][2]string{
		"1.2.3":           {"1.2.3", "1.2.3"},
		"1.2.3-4-gabcdef": {"1.2.3-4-gabcdef", "1.2.3"},
		"dev":             {"0.0.0-dev", "0.0.0"},
	} {
		if version, number := versions(described); [2]string{version, number} != want {
			t.Errorf("%s: got %s and %s", described, version, number)
		}
	}
}

func TestDesktopEntryQuotesItsPath(t *testing.T) {
	if got, want := quoteExec(`/home/a b/100% "$x"`), `"/home/a b/100%% \\"\\$x\\""`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestIconsHoldWhatTheirHeadersSay(t *testing.T) {
	t.Chdir("../..")
	read := func(write func(path string) error) []byte {
		path := filepath.Join(t.TempDir(), "icon")
		if err := write(path); err != nil {
			t.Fatal(err)
		}
		data, _ := os.ReadFile(path)
		return data
	}
	width := func(data []byte) int {
		image, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		return image.Bounds().Dx()
	}

	ico := read(writeICO)
	for i := range int(ico[4]) {
		entry := ico[6+16*i:]
		size, start := binary.LittleEndian.Uint32(entry[8:]), binary.LittleEndian.Uint32(entry[12:])
		if got := width(ico[start : start+size]); got%256 != int(entry[0]) {
			t.Errorf("entry %d says %d and holds %d", i, entry[0], got)
		}
	}

	icns, last := read(writeICNS), 0
	for rest := icns[8:binary.BigEndian.Uint32(icns[4:])]; len(rest) > 0; {
		size := binary.BigEndian.Uint32(rest[4:])
		last, rest = width(rest[8:size]), rest[size:]
	}
	if last != 1024 {
		t.Errorf("the largest icon is %d wide", last)
	}
}
