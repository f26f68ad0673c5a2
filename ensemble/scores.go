package ensemble

import (
	"context"
	"iter"
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/extract"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/training"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/progress"
	"github.com/triplescore/triplescore/internal/store"
)

// The stage RELATION.scores has the default scorer's output for the whole knowledge base, so that
// a query about its triples computes no signal. Its arrays, both by subject:
//
//	raw       lists of float64: the unrounded score of each value that it holds
//	evidence  three uint32: its sentences, article sentences and facts
func scoresStage(relation string) string { return relation + ".scores" }

// scoredTogether bounds the memory that scoring a knowledge base takes.
const scoredTogether = 20000

// storeScores runs the stack that has just been stored, as any later program would.
func storeScores(ctx context.Context, d *training.Data) error {
	m, inputs := newModel(), d.Folder.Digests()
	m.stored, m.resources = openStack(store.Require(d.Folder, stackStage)), knowledge.OpenResources(d.Folder, d.Settings.Seed)
	for _, e := range d.Extractors {
		_, err := d.Build(store.Spec{Name: scoresStage(e.Relation.Name), Inputs: inputs, Settings: features.Program()}, func(w *store.Writer) error {
			q, err := m.query(e.Relation, Options{})
			if err != nil {
				return err
			}
			return q.writeScores(ctx, w, d.Meter)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (q query) writeScores(ctx context.Context, w *store.Writer, meter progress.Meter) error {
	kb := q.Relation.KB
	task := meter.Start(q.Relation.Name+" scores", int64(kb.Subjects.Len()))
	defer task.Done()
	raws, evidence := store.NewListStream[float64](w, "raw"), store.NewStream[[3]uint32](w, "evidence")
	for start := 0; start < kb.Subjects.Len(); start += scoredTogether {
		count := min(scoredTogether, kb.Subjects.Len()-start)
		scores, sizes := make([][]float64, count), make([][3]uint32, count)
		// Each part has models of its own, and those of one part stay in the cache.
		var parts [features.Parts][]int
		for i := range count {
			part := features.PartOf(kb.Subjects.At(start + i))
			parts[part] = append(parts[part], i)
		}
		order := slices.Concat(parts[:]...)
		groupsOf := func(i int) iter.Seq[*extract.Group] {
			return slices.Values([]*extract.Group{q.Held(start+order[i], order[i])})
		}
		err := q.estimate(ctx, count, task, groupsOf, func(g *extract.Group, estimates []mapping.Estimate) {
			i := g.Asked[0].Row
			sizes[i] = [3]uint32{uint32(g.Evidence.Sentences), uint32(g.Evidence.ArticleSentences), uint32(g.Evidence.Facts)}
			for _, e := range estimates {
				scores[i] = append(scores[i], e.Score)
			}
		})
		if err != nil {
			return err
		}
		for _, list := range scores {
			raws.Append(list)
		}
		evidence.Append(sizes...)
	}
	return nil
}

type storedScores struct {
	raws     store.Lists[float64]
	evidence store.Array[[3]uint32]
}

// openScores returns nil if the model has none.
func openScores(r *knowledge.Relation) *storedScores {
	stage, ok := r.Stages.Find(scoresStage(r.Name))
	if !ok {
		return nil
	}
	return &storedScores{store.GetLists[float64](stage, "raw"), store.Get[[3]uint32](stage, "evidence")}
}

// recall answers those of one subject's rows that have a stored score, and returns the numbers of the others.
func (q query) recall(rows []data.Row, numbers []int, answer func(row int, p Prediction)) (rest []int) {
	kb, name := q.Relation.KB, rows[numbers[0]].Subject
	if _, hasArticle := q.articleOf(name); q.scores == nil || hasArticle {
		return numbers
	}
	subject, ok := kb.Subjects.Find(name)
	if !ok {
		return numbers
	}
	estimates, sizes := mapping.Among(q.scores.raws.At(subject)), q.scores.evidence.At(subject)
	evidence := extract.Evidence{Sentences: int(sizes[0]), ArticleSentences: int(sizes[1]), Facts: int(sizes[2])}
	for _, number := range numbers {
		value, listed := kb.Values.Find(rows[number].Value)
		if place, held := slices.BinarySearch(kb.Held(subject), uint32(value)); listed && held {
			answer(number, extract.NewPrediction(rows[number].Triple, evidence, estimates, place, q.mapping, q.confidence))
		} else {
			rest = append(rest, number)
		}
	}
	return rest
}
