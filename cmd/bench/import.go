package main

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/triplescore/triplescore/data"
)

const (
	importBytes = 1e9
	// peerBytes is what the peers get, since WikiExtractor would take minutes on the whole.
	peerBytes = importBytes / 10
)

const jsonLoop = `import json, sys
with open(sys.argv[1], "rb") as dump:
    for line in dump:
        if len(line) > 2:
            json.loads(line.rstrip(b",\n"))`

// withWikidata skips the job if there are no excerpts.
func (b *bench) withWikidata(job func(dump) error) error {
	if b.shared == "" {
		b.comparisons.note("import is not timed, as TRIPLESCORE_SHARED is not set.")
		return nil
	}
	wikidata, err := readDump(filepath.Join(b.shared, "dumps", "wikidata-2015.json.bz2"), "{", "},\n", entityNames)
	if err != nil {
		return err
	}
	return job(wikidata)
}

func (b *bench) importJSON() error {
	return b.withWikidata(func(wikidata dump) error {
		return b.importBeside(wikidata, nil, comparison{work: "`import` of 1 GB of Wikidata JSON", peer: "a `json.loads` loop", target: "3×"}, "-c", jsonLoop)
	})
}

// importXML gives import some subjects too, so that it looks up each link.
func (b *bench) importXML() error {
	return b.withWikidata(func(wikidata dump) error {
		subjects, err := wikidata.write(b.scratch, "subjects.json", 1)
		if err != nil {
			return err
		}
		wikipedia, err := readDump(filepath.Join(b.shared, "dumps", "enwiki-pages-articles.xml.bz2"), "<page>", "</page>\n", pageNames)
		if err != nil {
			return err
		}
		return b.importBeside(wikipedia, []string{subjects}, comparison{work: "`import` of 1 GB of Wikipedia XML", peer: "WikiExtractor", target: "15×"},
			"-m", "wikiextractor.WikiExtractor", "--json", "--quiet", "--processes", fmt.Sprint(threads), "-o", filepath.Join(b.scratch, "extracted"))
	})
}

// importBeside scales the peer's time on a part of the dump to the whole.
func (b *bench) importBeside(d dump, others []string, c comparison, peerArgs ...string) error {
	whole, err := d.write(b.scratch, "whole", importBytes)
	if err != nil {
		return err
	}
	part, err := d.write(b.scratch, "part", peerBytes)
	if err != nil {
		return err
	}
	dir := filepath.Join(b.scratch, "imported")
	defer os.RemoveAll(dir)
	args := append([]string{"import", dir, whole, "--relation", "occupation=P106", "--relation", "citizenship=P27"}, others...)
	if c.ours, err = b.ours(args...); err != nil {
		return err
	}
	peer, err := b.measure(b.python, append(peerArgs, part)...)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		b.comparisons.note("%s cannot run %s; timing ours alone.", b.python, c.peer)
	}
	c.peerTime = time.Duration(float64(peer.took) * float64(data.Size(whole)) / float64(data.Size(part)))
	c.peer += ", scaled from a tenth"
	b.report(c)
	return nil
}
