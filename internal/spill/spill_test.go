package spill

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/triplescore/triplescore/internal/testkit"
)

func TestListsAreThoseOfMemory(t *testing.T) {
	for _, items := range []int{0, 10, 700_000} {
		dir, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
		lists, want := NewLists[int32](dir), make([][]int32, 3*bucketLists+5)
		lists.runLength = 3000
		for item := range int32(items) {
			list := random.IntN(1 + int(item)%len(want))
			lists.Add(uint32(list), item)
			want[list] = append(want[list], item)
		}
		var got [][]int32
		testkit.Check(t, lists.Each(len(want), func(items []int32, ends []int) {
			start := 0
			for _, end := range ends {
				got, start = append(got, slices.Clone(items[start:end])), end
			}
		}))
		lists.Close()
		if left, _ := os.ReadDir(dir); !slices.EqualFunc(got, want, slices.Equal) || len(left) > 0 {
			t.Errorf("%d items: the lists differ, or %v stayed behind", items, left)
		}
	}
}

func TestAFailedWriteIsReported(t *testing.T) {
	lists := NewLists[int32](filepath.Join(t.TempDir(), "absent"))
	for range bufferBytes / 4 {
		lists.Add(0, 1)
	}
	testkit.Fails(t, lists.Each(1, func([]int32, []int) {}), "cannot use a temporary file")
}
