package files

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
)

// Starter is an idea for a first request. The page words it.
type Starter struct {
	Kind StarterKind `json:"kind"`
	// File is the one it is about, if it is about one.
	File string `json:"file,omitzero"`
}

// StarterKind says what a Starter asks for.
type StarterKind string

// The kinds of starter.
const (
	StarterOverview   StarterKind = "overview"
	StarterTidy       StarterKind = "tidy"
	StarterDuplicates StarterKind = "duplicates"
	StarterTable      StarterKind = "table"
	StarterDocument   StarterKind = "document"
	StarterPhotos     StarterKind = "photos"
	StarterCode       StarterKind = "code"
	StarterPlan       StarterKind = "plan"
	StarterBudget     StarterKind = "budget"
	StarterWebPage    StarterKind = "webPage"
)

const (
	maxStarters   = 3
	sampleEntries = 500
	clutter       = 12 // loose files, from which tidying is worth offering
)

var topics = []struct {
	kind       StarterKind
	extensions string
	atLeast    int
}{
	{StarterTable, ".csv .tsv .xlsx .xls .ods", 1},
	{StarterDocument, ".pdf .docx .doc .odt .rtf .txt .md .pptx", 1},
	{StarterPhotos, ".jpg .jpeg .png .heic .webp", 3},
	{StarterCode, ".go .py .js .ts .tsx .rs .java .c .cpp .cs .rb .php .swift .html", 2},
}

// Starters returns a few first requests that fit what the folder mostly holds.
func Starters(ctx context.Context, folder string) []Starter {
	entries := list(ctx, []string{folder}, sampleEntries)
	if len(entries) == 0 {
		return []Starter{{Kind: StarterPlan}, {Kind: StarterBudget}, {Kind: StarterWebPage}}
	}
	var starters []Starter
	counts := map[StarterKind]int{}
	for _, topic := range topics {
		extensions, first := strings.Fields(topic.extensions), ""
		for _, e := range entries {
			if slices.Contains(extensions, path.Ext(e.folded)) {
				counts[topic.kind]++
				first = cmp.Or(first, e.path)
			}
		}
		if counts[topic.kind] >= topic.atLeast {
			starters = append(starters, Starter{Kind: topic.kind, File: first})
		}
	}
	slices.SortStableFunc(starters, func(a, b Starter) int { return counts[b.Kind] - counts[a.Kind] })
	starters = starters[:min(len(starters), maxStarters-1)]

	loose := slices.DeleteFunc(entries, func(e entry) bool { return strings.Contains(e.path, "/") })
	if len(loose) >= clutter && counts[StarterCode] == 0 {
		starters = append(starters, Starter{Kind: StarterTidy})
	}
	starters = append(starters, Starter{Kind: StarterOverview}, Starter{Kind: StarterDuplicates})
	return starters[:min(len(starters), maxStarters)]
}
