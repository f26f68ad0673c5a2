package join

import (
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"github.com/triplescore/triplescore/internal/testkit"
)

func texts(values [][]byte) (all []string) {
	for _, value := range values {
		all = append(all, string(value))
	}
	return all
}

func TestGroupsAndTableAgreeWithAMap(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(r *rapid.T) {
		g, err := NewGroups(dir)
		testkit.Check(t, err)
		defer g.Close()
		g.runBytes = rapid.IntRange(1, 200).Draw(r, "run")
		writers := []*Writer{g.Writer(), g.Writer()}
		short := rapid.StringOfN(rapid.RuneFrom([]rune("abé\x00")), 0, 3, -1)
		want := map[string][]string{}
		for i := range rapid.IntRange(0, 200).Draw(r, "records") {
			key, value := short.Draw(r, "key"), short.Draw(r, "value")
			writers[i%2].Add([]byte(key), []byte(value))
			want[key] = slices.Compact(slices.Sorted(slices.Values(append(want[key], value))))
		}
		testkit.Check(t, errors.Join(writers[0].Flush(), writers[1].Flush()))

		got := map[string][]string{}
		testkit.Check(t, g.Each(t.Context(), nil, "", func(key []byte, values [][]byte) error {
			got[string(key)] = append(got[string(key)], texts(values)...)
			return nil
		}))
		if !maps.EqualFunc(got, want, slices.Equal) {
			r.Fatalf("got the groups %q, want %q", got, want)
		}
		table, err := g.Table(t.Context(), nil, "")
		testkit.Check(t, err)
		defer table.Close()
		for _, key := range append(slices.Collect(maps.Keys(want)), "absent") {
			if got := texts(slices.Collect(table.Values([]byte(key)))); !slices.Equal(got, want[key]) {
				r.Fatalf("the table has %q for %q, want %q", got, key, want[key])
			}
		}
	})
}

func TestEachStopsWithItsContext(t *testing.T) {
	g, err := NewGroups(t.TempDir())
	testkit.Check(t, err)
	defer g.Close()
	w := g.Writer()
	w.Add([]byte("a"), nil)
	w.Add([]byte("b"), nil)
	testkit.Check(t, w.Flush())
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	visits := 0
	err = g.Each(ctx, nil, "", func([]byte, [][]byte) error { visits++; cancel(); return nil })
	if !errors.Is(err, context.Canceled) || visits != 1 {
		t.Fatalf("got %v after %d visits", err, visits)
	}
}

func TestQueueReturnsItsBytesAndItsFiles(t *testing.T) {
	dir := t.TempDir()
	q := NewQueue(dir)
	q.segmentBytes = 4
	parts := []string{"ab", "", "cdefghi", "j", "klm", "n"}
	for _, part := range parts {
		_, err := io.WriteString(q, part)
		testkit.Check(t, err)
	}
	testkit.Check(t, iotest.TestReader(q, []byte(strings.Join(parts, ""))))
	if left, _ := os.ReadDir(dir); len(left) > 0 || q.Size != 14 {
		t.Errorf("%d files are left of %d bytes", len(left), q.Size)
	}
}
