package pipeline_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/store"
	"github.com/triplescore/triplescore/internal/testkit"
)

// built runs the pipeline and one family's stage, and names the stages that had to be built.
func built(t *testing.T, settings pipeline.Settings, needs knowledge.Inputs, stage *knowledge.Stage) (names []string) {
	var log bytes.Buffer
	testkit.Check(t, pipeline.With(t.Context(), settings, pipeline.Observer{Log: zerolog.New(&log)}, func(w *pipeline.Workspace) error {
		relations, err := w.Relations()
		testkit.Check(t, err)
		opened, err := w.Provide(relations, needs)
		testkit.Check(t, err)
		return knowledge.Family{Stages: []*knowledge.Stage{stage}}.Fit(opened[0], w)
	}))
	for line := range bytes.Lines(log.Bytes()) {
		var entry struct{ Stage, Message string }
		if testkit.Check(t, json.Unmarshal(line, &entry)); entry.Message == "built" {
			names = append(names, entry.Stage)
		}
	}
	return names
}

func TestAStageIsBuiltAgainJustWhenWhatItDeclaresChanges(t *testing.T) {
	settings := pipeline.Settings{Data: t.TempDir(), Model: t.TempDir()}
	write := func(name, content string) { testkit.Write(t, settings.Data, name, content) }
	write("job.kb", "Ann\tPoet\nBo\tJudge\n")
	write("wiki-sentences", "[Ann|Ann] is a poet .\n[Bo|Bo] is a poet .\n")
	write("facts.tsv", "Ann\tknows\tBo\n")
	stage := &knowledge.Stage{Name: "own", Reads: knowledge.Facts, Fit: func(r *knowledge.Relation, _ *store.Writer) error {
		if r.Graph == nil || r.Index != nil {
			t.Error("the stage should get just what it declares")
		}
		return nil
	}}
	for _, step := range []struct {
		change func()
		needs  knowledge.Inputs
		want   string
	}{
		{func() {}, 0, "facts index job.kb job.census job.lexicon job.own"},
		{func() {}, 0, ""},
		{func() { write("wiki-sentences", "[Ann|Ann] is a poet .\n[Bo|Bo] is a poet too .\n") }, 0, "index job.lexicon"},
		{func() { write("facts.tsv", "Bo\tknows\tAnn\n") }, 0, "facts job.own"},
		{func() { write("job.aliases", "Poet\tbard\n") }, 0, "job.lexicon"},
		{func() { stage.Version++ }, 0, "job.own"},
		{func() { stage.Settings = 2 }, 0, "job.own"},
		{func() {}, knowledge.Profiles, "profiles"},
		{func() {}, knowledge.GloVe | knowledge.Embedding, "trained-glove embedding"},
	} {
		step.change()
		if got := strings.Join(built(t, settings, step.needs, stage), " "); got != step.want {
			t.Fatalf("built %q, want %q", got, step.want)
		}
	}
}
