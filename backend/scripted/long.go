package scripted

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// LongEnd is the last paragraph of every [Step.Long] answer.
const LongEnd = "That is the end of the long answer."

var vocabulary = strings.Fields(`account amount balance budget column copy draft entry figure file folder
	invoice letter list month note order page photo plan receipt record report row sheet summary table total
	trip week year the a of in and with for each every before after checked moved renamed sorted kept`)

// longText returns about size bytes of Markdown with headings, prose, lists,
// tables and code. The size is also the seed, so each size has its own text.
func longText(size int) string {
	if size <= 0 {
		return ""
	}
	random := rand.New(rand.NewPCG(uint64(size), 0))
	words := func(n int) string {
		picked := make([]string, n)
		for i := range picked {
			picked[i] = vocabulary[random.IntN(len(vocabulary))]
		}
		return strings.Join(picked, " ")
	}
	var b strings.Builder
	for part := 1; b.Len() < size; part++ {
		fmt.Fprintf(&b, "\n\n## Part %d\n\nThe %s, **%s** and `%s` %s.\n", part, words(40), words(2), words(1), words(30))
		rows := 3 + random.IntN(8)
		switch random.IntN(3) {
		case 0:
			for range rows {
				fmt.Fprintf(&b, "\n- %s", words(9))
			}
		case 1:
			b.WriteString("\n| Item | Note | Amount |\n| --- | --- | ---: |")
			for range rows {
				fmt.Fprintf(&b, "\n| %s | %s | %d |", words(1), words(4), random.IntN(1000))
			}
		default:
			b.WriteString("\n```python")
			for range rows {
				fmt.Fprintf(&b, "\ntotals[%q] = sum(row.amount for row in rows) + %d", words(1), random.IntN(100))
			}
			b.WriteString("\n```")
		}
	}
	return b.String() + "\n\n" + LongEnd
}
