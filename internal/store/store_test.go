package store_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/triplescore/triplescore/internal/store"
	"github.com/triplescore/triplescore/internal/testkit"
)

// numbers spans several checksum blocks and more than one write.
var numbers = func() []uint32 {
	all := make([]uint32, 700_000)
	for i := range all {
		all[i] = uint32(i) * 2654435761
	}
	return all
}()

func publish(t testing.TB, dir, key string, items []uint32) (built bool) {
	folder, err := store.Lock(dir)
	testkit.Check(t, err)
	defer folder.Close()
	_, err = folder.Build(store.Spec{Name: "s", Settings: key}, func(w *store.Writer) error {
		built = true
		stream := store.NewStream[uint32](w, "items")
		for chunk := range slices.Chunk(items, 100_003) {
			stream.Append(chunk...)
		}
		w.PutValue("key", key)
		return nil
	})
	testkit.Check(t, err)
	testkit.Check(t, folder.Publish())
	return built
}

func read(dir string) (key string, items []uint32, err error) {
	p, err := store.Open(dir)
	if err != nil {
		return "", nil, err
	}
	defer p.Close()
	defer store.Guard(&err)()
	stage := store.Require(p, "s")
	stage.Value("key", &key)
	return key, slices.Clone(store.Get[uint32](stage, "items").All()), nil
}

func files(t testing.TB, dir string) (paths []string) {
	testkit.Check(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && entry.Name() != ".triplescore" {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

func TestArrayBytes(t *testing.T) {
	dir := t.TempDir()
	// The check value of CRC-32C, for "123456789", is e3069283.
	folder, err := store.Lock(dir)
	testkit.Check(t, err)
	defer folder.Close()
	_, err = folder.Build(store.Spec{Name: "s"}, func(w *store.Writer) error { store.Put(w, "a", []byte("123456789")); return nil })
	testkit.Check(t, err)
	if got := testkit.Read(t, files(t, dir)[0]); got != "123456789\x83\x92\x06\xe3" {
		t.Errorf("got %q", got)
	}
}

func TestStagesAreReusedRepairedAndCleared(t *testing.T) {
	dir := t.TempDir()
	if !publish(t, dir, "a", numbers) || publish(t, dir, "a", numbers) {
		t.Fatal("want one build for two runs")
	}
	array := files(t, dir)[1]
	content := []byte(testkit.Read(t, array))
	content[len(content)/2] ^= 1
	testkit.Check(t, os.WriteFile(array, content, 0o666))
	if !publish(t, dir, "a", numbers) {
		t.Error("a damaged stage was reused")
	}
	if _, items, err := read(dir); err != nil || !slices.Equal(items, numbers) {
		t.Errorf("read back other numbers: %v", err)
	}
	publish(t, dir, "b", nil)
	if stages, _ := os.ReadDir(filepath.Join(dir, "stages")); len(stages) != 1 {
		t.Errorf("%d stages are left", len(stages))
	}
}

func TestReadersSeeWholeModels(t *testing.T) {
	dir := t.TempDir()
	publish(t, dir, "1", numbers[:1])
	stop, failure := make(chan struct{}), make(chan error)
	go func() {
		for {
			select {
			case <-stop:
				failure <- nil
				return
			default:
			}
			if key, items, err := read(dir); err != nil || len(items) != len(key) {
				<-stop
				failure <- errors.Join(err, errors.New("read a part of a model"))
				return
			}
		}
	}()
	for n := 2; n < 40; n++ {
		publish(t, dir, strings.Repeat("1", n), numbers[:n])
	}
	close(stop)
	testkit.Check(t, <-failure)
}

func TestAnAttachmentIsNeverBesideAnotherModel(t *testing.T) {
	dir := t.TempDir()
	folder, err := store.Lock(dir)
	testkit.Check(t, err)
	defer folder.Close()
	testkit.Check(t, folder.Publish(store.Attachment{Name: "report", Content: []byte("old")}))
	// The next manifest cannot be put in place, which stops the work where a kill might.
	testkit.Check(t, os.Remove(filepath.Join(dir, "manifest.json")))
	testkit.Write(t, dir, "manifest.json/obstacle", "")
	testkit.Fails(t, folder.Publish(store.Attachment{Name: "report", Content: []byte("new")}), "manifest.json")
	if content, err := os.ReadFile(filepath.Join(dir, "report")); err == nil {
		t.Errorf("the report is %q while the model is being replaced", content)
	}
}

func TestLockRefuses(t *testing.T) {
	dir := t.TempDir()
	folder, err := store.Lock(dir)
	testkit.Check(t, err)
	_, err = store.Lock(dir)
	testkit.Fails(t, err, "another run")
	folder.Close()

	testkit.Write(t, dir, "manifest.json", `{"magic": "triplescore model", "format": 99, "stages": []}`)
	_, err = store.Lock(dir)
	testkit.Fails(t, err, "newer")

	other := t.TempDir()
	testkit.Write(t, other, "manifest.json", `{"name": "somebody's web app"}`)
	_, err = store.Lock(other)
	testkit.Fails(t, err, "not a model folder")
}

func TestFailedWriteLeavesTheOldFile(t *testing.T) {
	dir := t.TempDir()
	path := testkit.Write(t, dir, "out", "old")
	err := store.WriteFile(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return errors.New("disk full")
	})
	testkit.Fails(t, err, "disk full")
	if testkit.Read(t, path) != "old" || len(files(t, dir)) != 1 {
		t.Errorf("the folder now holds %v", files(t, dir))
	}
}

// FuzzDamage changes or cuts one file of a model, which must then be refused or read as it was.
func FuzzDamage(f *testing.F) {
	dir, want := f.TempDir(), numbers[:20_000]
	publish(f, dir, "key", want)
	paths := files(f, dir)
	for file := range paths {
		for _, at := range []uint32{0, 9, 40, 70_000, 80_003} {
			f.Add(uint8(file), at, []byte{'7'}, false)
			f.Add(uint8(file), at, []byte{}, true)
		}
	}
	f.Fuzz(func(t *testing.T, file uint8, at uint32, patch []byte, cut bool) {
		path := paths[int(file)%len(paths)]
		original := testkit.Read(t, path)
		defer func() { testkit.Check(t, os.WriteFile(path, []byte(original), 0o666)) }()
		start := int(at) % len(original)
		changed := original[:start] + string(patch)
		if !cut {
			changed += original[min(len(changed), len(original)):]
		}
		testkit.Check(t, os.WriteFile(path, []byte(changed), 0o666))
		if key, items, err := read(dir); err == nil && (key != "key" || !slices.Equal(items, want)) {
			t.Fatalf("%s was misread", path)
		}
	})
}
