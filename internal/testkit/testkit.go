// Package testkit holds what the tests of several packages share.
package testkit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/triplescore/triplescore/internal/store"
)

// Shared returns a path in the folder of real data and oracles, or skips the test.
func Shared(t testing.TB, path ...string) string {
	t.Helper()
	dir := os.Getenv("TRIPLESCORE_SHARED")
	if dir == "" {
		t.Skip("TRIPLESCORE_SHARED is not set, so there is no real data to test on")
	}
	return filepath.Join(append([]string{dir}, path...)...)
}

// Check ends the test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Fails checks that err says each of parts.
func Fails(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got the error %v, want one with %q", err, part)
		}
	}
}

// Write writes a file in dir, and returns its path.
func Write(t testing.TB, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	Check(t, os.MkdirAll(filepath.Dir(path), 0o777))
	Check(t, os.WriteFile(path, []byte(content), 0o666))
	return path
}

// Read returns a file's content.
func Read(t testing.TB, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	Check(t, err)
	return string(content)
}

// Stage builds one stage in a model folder that lasts as long as the test.
func Stage(t testing.TB, build func(*store.Writer) error) (*store.Stage, error) {
	t.Helper()
	folder, err := store.Lock(t.TempDir())
	Check(t, err)
	t.Cleanup(func() { folder.Close() })
	return folder.Build(store.Spec{Name: "test"}, build)
}
