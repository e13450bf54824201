package timeline

import (
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
)

// Source is a medium with its bytes: inline, or in a file that the engine saved.
type Source struct {
	Media
	Base64  string
	SavedAt string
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
			return Source{Media: Media{MediaType: saved[1]}, SavedAt: saved[2]}, true
		}
	}
	return Source{}, false
}

func sourcesOf(blocks []gjson.Result) []Source {
	var sources []Source
	afterPicture := false
	for _, block := range blocks {
		source, isMedium := sourceOf(block)
		if isMedium {
			sources = append(sources, source)
		} else if path, attached := attachedPath(blockText(block)); attached {
			if !afterPicture {
				sources = append(sources, Source{})
			}
			last := &sources[len(sources)-1].Media
			last.Name, last.Path = path[strings.LastIndexAny(path, `/\`)+1:], path
		}
		afterPicture = isMedium
	}
	return sources
}

func mediaOf(blocks []gjson.Result) []Media {
	var media []Media
	for _, source := range sourcesOf(blocks) {
		media = append(media, source.Media)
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
	return sourcesOf(blocks)
}

const (
	attachmentOpens  = "<attached-file>"
	attachmentCloses = "</attached-file>"
)

// AttachmentText returns the text block by which a message names an attached file.
func AttachmentText(path string) string { return attachmentOpens + path + attachmentCloses }

func attachedPath(text string) (path string, ok bool) {
	rest, starts := strings.CutPrefix(text, attachmentOpens)
	path, ends := strings.CutSuffix(rest, attachmentCloses)
	return path, starts && ends
}
