package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/triplescore/triplescore/data"
)

const cbowEpochs = 5

// An embedding is one run of triplescore embed.
type embedding struct {
	dataDir, method, engine string
	epochs                  int
	// scored asks for peers.py quality of the vectors.
	scored bool
}

type embedded struct {
	// training has the time of the training task, and the memory of the process.
	training measurement
	process  time.Duration
	quality  peerResult
}

func (b *bench) embed(e embedding) (embedded, error) {
	dir, err := os.MkdirTemp(b.scratch, "embed")
	if err != nil {
		return embedded{}, err
	}
	defer os.RemoveAll(dir)
	vectors := filepath.Join(dir, "vectors.bin")
	args := []string{
		"embed", "--data", e.dataDir, "--model", filepath.Join(dir, "model"),
		"--method", e.method, "--engine", e.engine, "--epochs", fmt.Sprint(e.epochs),
	}
	if e.scored {
		args = append(args, "-o", vectors)
	}
	m, err := b.ours(args...)
	if err != nil {
		return embedded{}, err
	}
	result := embedded{training: m, process: m.took}
	if result.training.took, err = m.task("train " + e.method); err == nil && e.scored {
		result.quality, err = b.peers.quality(vectors)
	}
	return result, err
}

// firstSentences makes a data folder of up to limit sentences, and counts them.
func (b *bench) firstSentences(limit int) (dir string, count int, err error) {
	dir = filepath.Join(b.scratch, fmt.Sprint("slice", limit))
	err = writeSentences(dir, b.sentences(), func(w io.Writer, r io.Reader) error {
		lines := bufio.NewScanner(r)
		lines.Buffer(nil, data.MaxTextBytes)
		for ; count < limit && lines.Scan(); count++ {
			if _, err := fmt.Fprintln(w, lines.Text()); err != nil {
				return err
			}
		}
		return lines.Err()
	})
	return dir, count, err
}

func (b *bench) cbow() error {
	ours, err := b.embed(embedding{dataDir: b.textDir, method: "cbow", engine: "native", epochs: cbowEpochs, scored: true})
	if err != nil {
		return err
	}
	gensim, err := b.peers.cbow()
	b.report(comparison{fmt.Sprintf("CBOW, %d epochs", cbowEpochs), ours.training, "gensim CBOW", gensim.took(), "6×", "8×"})
	if ours.quality.WordSim != nil {
		b.comparisons.note("CBOW quality, ours beside gensim's (target: within 0.02): wordsim353 %s and %s; analogies %s and %s.",
			formatScore(ours.quality.WordSim), formatScore(gensim.WordSim), formatScore(ours.quality.Analogies), formatScore(gensim.Analogies))
	}
	return err
}

func (b *bench) skipGram() error {
	dir, sentences, err := b.firstSentences(max(b.slice/5, 1)) // wego's slowest method
	if err != nil {
		return err
	}
	native, err := b.embed(embedding{dataDir: dir, method: "skipgram", engine: "native", epochs: 1})
	if err != nil {
		return err
	}
	wego, err := b.embed(embedding{dataDir: dir, method: "skipgram", engine: "wego", epochs: 1})
	work := fmt.Sprintf("skip-gram, one epoch of %d sentences", sentences)
	b.report(comparison{work, native.training, "the wego engine", wego.training.took, "10×", "25×"})
	return err
}

func (b *bench) glove() error {
	const epochs = 3
	ours, err := b.embed(embedding{dataDir: b.textDir, method: "glove", engine: "native", epochs: epochs})
	if err != nil {
		return err
	}
	counting, err := ours.training.task("count pairs")
	if err != nil {
		return err
	}
	ours.training.took /= epochs
	gensim, err := b.peers.cbow()
	b.report(comparison{"GloVe, one epoch", ours.training, "one gensim CBOW epoch", gensim.took() / cbowEpochs, "2×", "5×"})
	b.comparisons.note("GloVe's epoch is the mean of %d. Counting its pairs took %s, once.", epochs, formatTime(counting))
	return err
}

func (b *bench) engines() error {
	const gloveEpochs = 10
	dir, sentences, err := b.firstSentences(b.slice)
	if err != nil {
		return err
	}
	b.engineRuns.note("On %d sentences. Epochs: %d for word2vec, %d for GloVe. Only wego's training time includes counting GloVe's pairs.",
		sentences, b.epochs, gloveEpochs)
	for _, e := range []embedding{{method: "cbow", epochs: b.epochs}, {method: "skipgram", epochs: b.epochs}, {method: "glove", epochs: gloveEpochs}} {
		for _, engine := range []string{"native", "wego"} {
			e.dataDir, e.engine, e.scored = dir, engine, true
			run, err := b.embed(e)
			if err != nil {
				return err
			}
			b.engineRuns.add(e.method, engine, formatTime(run.training.took), formatTime(run.process),
				formatBytes(run.training.peakBytes), formatScore(run.quality.WordSim), formatScore(run.quality.Analogies))
		}
	}
	return nil
}
