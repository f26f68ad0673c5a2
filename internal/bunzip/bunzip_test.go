package bunzip

import (
	"bytes"
	"compress/bzip2"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/triplescore/triplescore/internal/testkit"
)

// streams.bz2 has a stream of three blocks, an empty one and a short one.
func streams(t testing.TB) string { return testkit.Read(t, "testdata", "streams.bz2") }

func agree(t *testing.T, compressed string) {
	t.Helper()
	want, wantErr := io.ReadAll(bzip2.NewReader(strings.NewReader(compressed)))
	got, err := io.ReadAll(NewReader(t.Context(), iotest.HalfReader(strings.NewReader(compressed))))
	if (err == nil) != (wantErr == nil) || err == nil && !bytes.Equal(got, want) {
		t.Fatalf("%d bytes: got %d and %v, want %d and %v", len(compressed), len(got), err, len(want), wantErr)
	}
}

func TestCutFilesEndAsInTheStandardLibrary(t *testing.T) {
	whole := streams(t)
	for end := len(whole); end > 0; end -= 1 + (len(whole)-end)/100*20 {
		agree(t, whole[:end])
	}
}

func TestARealDump(t *testing.T) {
	agree(t, testkit.Read(t, testkit.Shared(t, "dumps", "enwiki-pages-articles.xml.bz2")))
}

func TestABlockThatWasCutInTwoIsJoined(t *testing.T) {
	for block, err := range pieces(strings.NewReader(streams(t))) {
		testkit.Check(t, err)
		const cut = 301
		first, second := piece{block.bytes[:cut/8+1], block.from, cut}, piece{block.bytes[cut/8:], cut % 8, block.to - cut/8*8}
		queue := make(chan chan decoded, 2)
		for _, p := range []piece{first, second} {
			done := make(chan decoded, 1)
			done <- decode(p)
			queue <- done
		}
		if got, err := (&reader{queue: queue}).next(); err != nil || len(got) < 90000 || !bytes.Equal(got, decode(block).content) {
			t.Errorf("got %d bytes and %v", len(got), err)
		}
		break
	}
}

// FuzzDamage changes one byte, after which the file must be refused or read as it was.
func FuzzDamage(f *testing.F) {
	whole := streams(f)
	want, err := io.ReadAll(bzip2.NewReader(strings.NewReader(whole)))
	testkit.Check(f, err)
	for at := 0; at < len(whole); at += 37 {
		f.Add(uint(at), byte(at|1))
	}
	f.Fuzz(func(t *testing.T, at uint, flip byte) {
		damaged := []byte(whole)
		damaged[at%uint(len(whole))] ^= flip
		if got, err := io.ReadAll(NewReader(t.Context(), bytes.NewReader(damaged))); err == nil && !bytes.Equal(got, want) {
			t.Fatal("the file was misread")
		}
	})
}

func BenchmarkDump(b *testing.B) {
	compressed := testkit.Read(b, testkit.Shared(b, "dumps", "wikidata-2015.json.bz2"))
	for b.Loop() {
		n, err := io.Copy(io.Discard, NewReader(b.Context(), strings.NewReader(compressed)))
		testkit.Check(b, err)
		b.SetBytes(n)
	}
}
