package stack

import (
	"maps"
	"math/rand/v2"
	"slices"
)

// AssignFolds deals subjects to folds at random, so that each relation's are spread evenly. All of
// a subject's groups are in one fold, whatever their relation and their order in the input.
func AssignFolds(groups []*Group, folds int, seed, repeat uint64) []int {
	subjects := map[string][]string{}
	for _, g := range groups {
		subjects[g.Relation] = append(subjects[g.Relation], g.Subject)
	}
	random := rand.New(rand.NewPCG(seed, repeat))
	foldOf := map[string]int{}
	sizes := make([]int, folds)
	for _, relation := range slices.Sorted(maps.Keys(subjects)) {
		names := slices.Compact(slices.Sorted(slices.Values(subjects[relation])))
		random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		clear(sizes)
		for _, name := range names {
			if fold, ok := foldOf[name]; ok {
				sizes[fold]++
			}
		}
		for _, name := range names {
			if _, ok := foldOf[name]; !ok {
				foldOf[name] = slices.Index(sizes, slices.Min(sizes))
				sizes[foldOf[name]]++
			}
		}
	}
	assigned := make([]int, len(groups))
	for i, g := range groups {
		assigned[i] = foldOf[g.Subject]
	}
	return assigned
}
