package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// peers runs peers.py. If it cannot be run, every result is the zero one.
type peers struct {
	runner
	description               string
	python, script, sentences string
	// results spare a second run when several jobs stand beside the same peer.
	results map[string]peerResult
}

// A peerResult has the fields that any job of peers.py prints.
type peerResult struct {
	Seconds      float64  `json:"seconds"`
	TrainSeconds float64  `json:"train_seconds"`
	Entities     int      `json:"entities"`
	Sentences    int      `json:"sentences"`
	WordSim      *float64 `json:"wordsim353"`
	Analogies    *float64 `json:"analogies"`
}

func (r peerResult) took() time.Duration {
	return time.Duration(max(r.Seconds, r.TrainSeconds) * float64(time.Second))
}

func findPeers(r runner, o options, sentences string) *peers {
	if o.shared == "" {
		return &peers{description: "none, as TRIPLESCORE_SHARED is not set; timing ours alone"}
	}
	versions, err := r.measure(o.python, "-c", `import gensim, sklearn, platform
print(f"gensim {gensim.__version__}, scikit-learn {sklearn.__version__}, Python {platform.python_version()}")`)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return &peers{description: "none, as " + o.python + " cannot import gensim and scikit-learn; timing ours alone"}
	}
	return &peers{
		runner: r, description: strings.TrimSpace(versions.output), results: map[string]peerResult{},
		python: o.python, script: filepath.Join(o.shared, "peers", "peers.py"), sentences: sentences,
	}
}

func (p *peers) run(args ...string) (peerResult, error) {
	key := strings.Join(args, " ")
	result, done := p.results[key]
	if done || p.script == "" {
		return result, nil
	}
	m, err := p.measure(p.python, append([]string{p.script}, args...)...)
	if err != nil {
		return result, err
	}
	if err := json.Unmarshal([]byte(m.output), &result); err != nil {
		return result, fmt.Errorf("peers.py %s printed %q: %w", args[0], m.output, err)
	}
	p.results[key] = result
	return result, nil
}

func (p *peers) cbow() (peerResult, error)  { return p.run("cbow", p.sentences, fmt.Sprint(cbowEpochs)) }
func (p *peers) count() (peerResult, error) { return p.run("count", p.sentences) }
func (p *peers) lda() (peerResult, error)   { return p.run("lda", p.sentences) }

func (p *peers) quality(vectors string) (peerResult, error) { return p.run("quality", vectors) }
