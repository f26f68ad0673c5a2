package report

import (
	"fmt"
	"html/template"
	"strconv"
)

var formats = template.FuncMap{"figure": figure, "count": count, "share": share}

func figure(x float64) string { return fmt.Sprintf("%.3f", x) }

// count separates the thousands of n, which is not negative.
func count(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", count(n/1000), n%1000)
}

func share(part, whole int) string {
	if whole == 0 {
		return "–"
	}
	return fmt.Sprintf("%.0f%%", 100*float64(part)/float64(whole))
}
