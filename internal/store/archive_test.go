package store_test

import (
	"archive/zip"
	"bytes"
	"slices"
	"testing"

	"github.com/triplescore/triplescore/internal/store"
	"github.com/triplescore/triplescore/internal/testkit"
)

// A change of a byte, or a cut, is either refused or falls on a field that carries nothing.
func TestAnArchiveOpensWholeOrNotAtAll(t *testing.T) {
	arrays := map[string][]uint64{"stored": {0x0123456789abcdef, 42}, "deflated": make([]uint64, 2000), "empty": {}}
	folder, err := store.Lock(t.TempDir())
	testkit.Check(t, err)
	defer folder.Close()
	_, err = folder.Build(store.Spec{Name: "numbers"}, func(w *store.Writer) error {
		for name, numbers := range arrays {
			store.Put(w, name, numbers)
		}
		return nil
	})
	testkit.Check(t, err)
	var whole bytes.Buffer
	testkit.Check(t, folder.WriteArchive(&whole))

	dir := t.TempDir()
	open := func(content []byte) error {
		p, err := store.Open(testkit.Write(t, dir, "archive", string(content)))
		if err != nil {
			return err
		}
		defer p.Close()
		for name, want := range arrays {
			if got := store.Get[uint64](store.Require(p, "numbers"), name).All(); !slices.Equal(got, want) {
				t.Fatalf("%s is %v", name, got)
			}
		}
		return nil
	}
	testkit.Check(t, open(whole.Bytes()))
	for i := 0; i < whole.Len(); i += 5 {
		changed := slices.Clone(whole.Bytes())
		changed[i] ^= 0x41
		_ = open(changed)
		if i%16 == 0 {
			testkit.Fails(t, open(whole.Bytes()[:i]), "not a whole pack")
		}
	}
}

func TestAnArchiveIsRefusedIfNewerOrTooLarge(t *testing.T) {
	const manifest = `{"magic": "triplescore model", "format": 99}`
	for want, size := range map[string]uint64{"upgrade triplescore": uint64(len(manifest)), "larger than any pack": 1 << 40} {
		var content bytes.Buffer
		archive := zip.NewWriter(&content)
		member, err := archive.CreateRaw(&zip.FileHeader{Name: "manifest.json", CompressedSize64: uint64(len(manifest)), UncompressedSize64: size})
		testkit.Check(t, err)
		_, err = member.Write([]byte(manifest))
		testkit.Check(t, err)
		testkit.Check(t, archive.Close())
		_, err = store.Open(testkit.Write(t, t.TempDir(), "archive", content.String()))
		testkit.Fails(t, err, want)
	}
}
