package checkpoint

import (
	"slices"
	"testing"
)

func FuzzDecodeListing(f *testing.F) {
	f.Add(encodeListing([]Entry{{Name: "a", Kind: File, Size: 1, Content: "hash"}, {Name: "b", Kind: Link, Target: "a"}}))
	f.Fuzz(func(t *testing.T, data []byte) {
		listing, err := decodeListing(data)
		if err != nil {
			return
		}
		if again, err := decodeListing(encodeListing(listing)); err != nil || !slices.EqualFunc(again, listing, sameRecord) {
			t.Errorf("%v reads back as %v, %v", listing, again, err)
		}
	})
}
