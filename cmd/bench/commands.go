package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/triplescore/triplescore/data"
)

const countPeer = "scikit-learn word counts"

func (b *bench) index() error {
	model := filepath.Join(b.scratch, "index")
	ours, err := medianOfFive(func() (measurement, error) {
		defer os.RemoveAll(model)
		return b.ours("index", "--data", b.textDir, "--model", model)
	})
	if err != nil {
		return err
	}
	return b.reportBeside(b.peers.count, comparison{work: "`index`", ours: ours, peer: countPeer, target: "16×", aim: "25×"})
}

func (b *bench) runTrain() (measurement, error) {
	return b.ours("train", "--data", b.dataDir, "--model", b.modelDir())
}

func (b *bench) train() error {
	ours, err := b.coldTrain()
	if err != nil {
		return err
	}
	b.comparisons.note("The model takes %s (target 700 MB, aim 450 MB).", folderSize(b.modelDir()))
	return b.reportBeside(b.peers.cbow, comparison{work: "`train` from cold", ours: ours, peer: "gensim CBOW", target: "4.5×", aim: "6×"})
}

func (b *bench) retrain() error {
	cold, err := b.coldTrain()
	if err != nil {
		return err
	}
	if err := b.changeJudgment(); err != nil {
		return err
	}
	ours, err := b.runTrain()
	if err != nil {
		return err
	}
	b.report(comparison{work: "`train` after one judgment changes", ours: ours, peer: "`train` from cold", peerTime: cold.took})
	return nil
}

func (b *bench) changeJudgment() error {
	relation, rows, err := b.judgments()
	if err != nil {
		return err
	}
	rows[0].Score = data.MaxScore - rows[0].Score
	var content []byte
	for _, row := range rows {
		content = fmt.Appendf(content, "%s\t%s\t%d\n", row.Subject, row.Value, row.Score)
	}
	// Writing through the link would change the original.
	if err := os.Remove(relation.Train); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(b.dataDir, relation.Name+".train"), content, 0o666)
}

func (b *bench) predict() error {
	if _, err := b.coldTrain(); err != nil {
		return err
	}
	args := []string{"predict", "--model", b.modelDir(), "-o", filepath.Join(b.scratch, "predicted")}
	for _, relation := range b.relations {
		if relation.KB != "" {
			args = append(args, "-i", relation.KB)
		}
	}
	ours, err := b.ours(args...)
	if err != nil {
		return err
	}
	return b.reportBeside(b.peers.count, comparison{work: "`predict` on the `.kb` files", ours: ours, peer: countPeer, target: "10×", aim: "20×"})
}

// queries times the quick commands from process start.
func (b *bench) queries() error {
	if _, err := b.coldTrain(); err != nil {
		return err
	}
	relation, rows, err := b.judgments()
	if err != nil {
		return err
	}
	triple, input := rows[0], filepath.Join(b.scratch, relation.Name+".one")
	if err := os.WriteFile(input, []byte(triple.Subject+"\t"+triple.Value+"\n"), 0o666); err != nil {
		return err
	}
	largest, commonest, err := b.commonestValue()
	if err != nil {
		return err
	}
	for _, query := range []struct {
		work string
		args []string
	}{
		{"`explain` of one triple", []string{"explain", triple.Subject, relation.Name, triple.Value}},
		{"`rank` of one subject", []string{"rank", triple.Subject, relation.Name}},
		{"`rank --value " + commonest + "`", []string{"rank", "--relation", largest.Name, "--value", commonest}},
		{"`predict` of one triple", []string{"predict", "-i", input}},
	} {
		ours, err := b.medianRun(append(query.args, "--model", b.modelDir()))
		if err != nil {
			return err
		}
		b.report(comparison{work: query.work, ours: ours, target: "0.2 s"})
	}
	return nil
}

func (b *bench) medianRun(args []string) (measurement, error) {
	return medianOfFive(func() (measurement, error) { return b.ours(args...) })
}

// medianOfFive is for work that is so short that one run of it varies by half.
func medianOfFive(run func() (measurement, error)) (_ measurement, err error) {
	runs := make([]measurement, 5)
	for i := range runs {
		if runs[i], err = run(); err != nil {
			return measurement{}, err
		}
	}
	slices.SortFunc(runs, func(x, y measurement) int { return cmp.Compare(x.took, y.took) })
	return runs[len(runs)/2], nil
}
