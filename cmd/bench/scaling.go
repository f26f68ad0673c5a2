package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data"
)

// unjudgedFolder links to the data's files, except for its judgments.
func (b *bench) unjudgedFolder(name string) (string, error) {
	folder, err := data.FindFolder(b.dataDir, data.Files{})
	if err != nil {
		return "", err
	}
	for i := range folder.Relations {
		folder.Relations[i].Train = ""
	}
	dir := filepath.Join(b.scratch, name)
	return dir, linkInto(dir, folder.Paths())
}

func (b *bench) trainUnjudged() error {
	dir, err := b.unjudgedFolder("unjudged")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	ours, err := b.ours("train", "--data", dir, "--model", filepath.Join(dir, "model"))
	if err != nil {
		return err
	}
	b.comparisons.note("The model without judgments takes %s.", folderSize(filepath.Join(dir, "model")))
	return b.reportBeside(b.peers.count, comparison{work: "`train` without judgments", ours: ours, peer: countPeer, target: "1.5×", aim: "3×"})
}

// trainSmall is on a set of the suite that has many values and little text.
func (b *bench) trainSmall() error {
	if b.shared == "" {
		return nil
	}
	model := filepath.Join(b.scratch, "small")
	ours, err := b.ours("train", "--data", filepath.Join(b.shared, "suite", "film-cast"), "--model", model)
	if err == nil {
		b.report(comparison{work: "`train` on `film-cast`", ours: ours})
		b.comparisons.note("The model of `film-cast` takes %s (target 25 MB, aim 12 MB).", folderSize(model))
	}
	return err
}

// manyJudgments takes the scores of a simple scorer for judgments. It trains over the model of the
// other jobs, whose stages it reuses, so it comes after them.
func (b *bench) manyJudgments() error {
	if _, err := b.coldTrain(); err != nil {
		return err
	}
	relation := b.largest()
	scored, err := b.ours("predict", "--model", b.modelDir(), "-i", relation.KB, "--scorer", "word-mle")
	if err != nil {
		return err
	}
	dir, err := b.unjudgedFolder("judged")
	if err != nil {
		return err
	}
	lines := slices.Collect(strings.Lines(scored.output))
	for _, triples := range []int{700, 7000, 70000} {
		judged := lines[:min(triples, len(lines))]
		if err := os.WriteFile(filepath.Join(dir, relation.Name+".train"), []byte(strings.Join(judged, "")), 0o666); err != nil {
			return err
		}
		ours, err := b.ours("train", "--data", dir, "--model", b.modelDir())
		if err != nil {
			return err
		}
		ours.took = ours.cpu
		b.report(comparison{work: fmt.Sprintf("`train` after %d new judgments, in CPU time", len(judged)), ours: ours})
	}
	return nil
}

func folderSize(dir string) string {
	files, _ := data.Shards(dir) // a folder that cannot be read has an unknown size
	return formatBytes(data.Size(files...))
}
