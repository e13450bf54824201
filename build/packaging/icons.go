package main

import (
	"bytes"
	"encoding/binary"

	"github.com/disintegration/imaging"
)

// iconPNG returns the app's icon at a size in pixels.
func iconPNG(size int) ([]byte, error) {
	icon, err := imaging.Open(iconPath)
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	err = imaging.Encode(&data, imaging.Resize(icon, size, size, imaging.Lanczos), imaging.PNG)
	return data.Bytes(), err
}

// writeICO writes Windows' icon format: a header, an entry for each size, then the PNGs.
func writeICO(path string) error {
	const headerBytes, entryBytes = 6, 16
	sizes := []int{16, 32, 48, 64, 256}
	directory := []byte{0, 0, 1, 0, byte(len(sizes)), 0}
	var images []byte
	for _, size := range sizes {
		image, err := iconPNG(size)
		if err != nil {
			return err
		}
		side := byte(size % 256) // 0 stands for 256
		directory = append(directory, side, side, 0, 0, 1, 0, 32, 0)
		directory = binary.LittleEndian.AppendUint32(directory, uint32(len(image)))
		directory = binary.LittleEndian.AppendUint32(directory, uint32(headerBytes+entryBytes*len(sizes)+len(images)))
		images = append(images, image...)
	}
	return write(path, append(directory, images...), fileMode)
}

// writeICNS writes Apple's icon format: a chunk of chunks, each holding a PNG.
func writeICNS(path string) error {
	chunk := func(kind string, content []byte) []byte {
		return append(binary.BigEndian.AppendUint32([]byte(kind), uint32(8+len(content))), content...)
	}
	var chunks []byte
	for _, icon := range []struct {
		kind string
		size int
	}{{"ic11", 32}, {"ic12", 64}, {"ic07", 128}, {"ic08", 256}, {"ic09", 512}, {"ic10", 1024}} {
		image, err := iconPNG(icon.size)
		if err != nil {
			return err
		}
		chunks = append(chunks, chunk(icon.kind, image)...)
	}
	return write(path, chunk("icns", chunks), fileMode)
}
