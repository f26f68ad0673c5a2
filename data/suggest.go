package data

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Suggest returns up to three names that typed may be a misspelling or a part of.
func (n Names) Suggest(typed string) []string {
	type suggestion struct {
		name     string
		distance int
	}
	var found []suggestion
	typed = Fold(typed)
	tolerance := min(1+len(typed)/5, 3)
	for id := range n.Len() {
		name := n.At(id)
		proper, _ := SplitName(strings.ToLower(name))
		distance := tolerance + 1
		if difference := len(proper) - len(typed); max(difference, -difference) <= tolerance {
			distance = levenshtein.ComputeDistance(typed, proper)
		}
		if distance <= tolerance || strings.HasSuffix(proper, " "+typed) || strings.HasPrefix(proper, typed+" ") {
			found = append(found, suggestion{name, distance})
		}
	}
	slices.SortStableFunc(found, func(a, b suggestion) int { return cmp.Compare(a.distance, b.distance) })
	var names []string
	for _, s := range found[:min(len(found), 3)] {
		names = append(names, s.name)
	}
	return names
}
