package timeline

import (
	"regexp"

	"github.com/tidwall/gjson"
)

// Source is a medium with its bytes: inline, or in a file that the engine saved.
type Source struct {
	Media
	Base64 string
	Path   string
}

var savedSound = regexp.MustCompile(`^\[Audio from [^\]]*\] Binary content \((audio/[\w.+-]+), [^)]*\) saved to (.+)$`)

func sourceOf(block gjson.Result) (Source, bool) {
	switch blockType(block) {
	case "image", "document":
		source := block.Get("source")
		media := Media{MediaType: source.Get("media_type").Str, Name: block.Get("title").Str}
		return Source{Media: media, Base64: source.Get("data").Str}, source.Get("type").Str == "base64"
	case "text":
		if saved := savedSound.FindStringSubmatch(blockText(block)); saved != nil {
			return Source{Media: Media{MediaType: saved[1]}, Path: saved[2]}, true
		}
	}
	return Source{}, false
}

func mediaOf(blocks []gjson.Result) []Media {
	var media []Media
	for _, block := range blocks {
		if source, ok := sourceOf(block); ok {
			media = append(media, source.Media)
		}
	}
	return media
}

// Sources returns an item's media, in the order of [Item.Media], from the line that brought them.
func Sources(line string, id ItemID) []Source {
	rec := parse(line)
	blocks := append(blocksOf(rec["message"].Get("content")), blocksOf(rec["attachment"].Get("prompt"))...)
	for _, block := range blocks {
		if block.Get("tool_use_id").Str == string(id) {
			blocks = blocksOf(block.Get("content"))
			break
		}
	}
	var sources []Source
	for _, block := range blocks {
		if source, ok := sourceOf(block); ok {
			sources = append(sources, source)
		}
	}
	return sources
}
