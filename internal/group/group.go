// Package group gathers items by a key, in the order in which the keys first appear.
package group

// Numbers lists the places of each key's items.
func Numbers[T any, K comparable](items []T, key func(T) K) [][]int {
	var lists [][]int
	numbers := map[K]int{}
	for i, item := range items {
		k := key(item)
		number, ok := numbers[k]
		if !ok {
			number, lists = len(lists), append(lists, nil)
			numbers[k] = number
		}
		lists[number] = append(lists[number], i)
	}
	return lists
}

// By lists each key's items.
func By[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	for _, numbers := range Numbers(items, key) {
		group := make([]T, len(numbers))
		for i, number := range numbers {
			group[i] = items[number]
		}
		groups = append(groups, group)
	}
	return groups
}
