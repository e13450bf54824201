package files

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"os"
	"sync"

	"github.com/disintegration/imaging"
	_ "golang.org/x/image/webp" // imaging registers JPEG, PNG, GIF, BMP and TIFF.
)

const (
	// The API allows 8,000 pixels, but only 2,000 once a chat holds over 20 images.
	maxPictureEdge  = 2000
	maxPictureBytes = 1 << 20
	// Decoding takes up to eight bytes a pixel. A larger image goes as a plain file.
	maxSourcePixels = 120_000_000
	thumbnailEdge   = 96
)

// decoding keeps one full-size image in memory at a time.
var decoding sync.Mutex

// writePicture makes the model's copy of an image, and reports false if the
// image cannot be decoded. The copy is always encoded afresh, so it is well
// formed and upright, and does not say where a photo was taken.
func writePicture(path, mediaType string) (bool, error) {
	decoding.Lock()
	defer decoding.Unlock()
	source, ok := decode(path)
	if !ok {
		return false, nil
	}
	data, err := encode(source, mediaType != "image/jpeg")
	if err == nil {
		err = os.WriteFile(picturePath(path), data, 0o600)
	}
	if err != nil {
		return false, fmt.Errorf("resize an image: %w", err)
	}
	return true, nil
}

func decode(path string) (image.Image, bool) {
	file, err := os.Open(path)
	if err != nil {
		return nil, false
	}
	defer func() { _ = file.Close() }()
	size, _, err := image.DecodeConfig(file)
	if pixels := int64(size.Width) * int64(size.Height); err != nil || pixels == 0 || pixels > maxSourcePixels {
		return nil, false
	}
	source, err := imaging.Open(path, imaging.AutoOrientation(true))
	return source, err == nil
}

// encode shrinks an image until it fits. Drawings and screenshots stay lossless if they can.
func encode(source image.Image, lossless bool) ([]byte, error) {
	var data bytes.Buffer
	source = fit(source, maxPictureEdge)
	if lossless {
		if err := imaging.Encode(&data, source, imaging.PNG); err != nil || data.Len() <= maxPictureBytes {
			return data.Bytes(), err
		}
	}
	opaque := imaging.New(source.Bounds().Dx(), source.Bounds().Dy(), color.White)
	draw.Draw(opaque, opaque.Bounds(), source, source.Bounds().Min, draw.Over)
	for edge := maxPictureEdge; ; edge = edge * 3 / 4 {
		data.Reset()
		err := imaging.Encode(&data, fit(opaque, edge), imaging.JPEG, imaging.JPEGQuality(85))
		if err != nil || data.Len() <= maxPictureBytes {
			return data.Bytes(), err
		}
	}
}

func fit(source image.Image, edge int) image.Image {
	size := source.Bounds().Size()
	longest := max(size.X, size.Y)
	if longest <= edge {
		return source
	}
	return imaging.Resize(source, max(1, size.X*edge/longest), max(1, size.Y*edge/longest), imaging.Linear)
}

// Thumbnail returns a small square of a picture as a data URL.
func Thumbnail(a Attachment) (string, error) {
	picture, err := imaging.Open(picturePath(a.Path))
	if err != nil {
		return "", unreadable(a.Name, err)
	}
	var data bytes.Buffer
	if err := imaging.Encode(&data, imaging.Thumbnail(picture, thumbnailEdge, thumbnailEdge, imaging.Box), imaging.PNG); err != nil {
		return "", fmt.Errorf("make a thumbnail: %w", err)
	}
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(data.Bytes()), nil
}
