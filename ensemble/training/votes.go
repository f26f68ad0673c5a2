package training

import (
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/internal/group"
)

// HasVotes reports whether a relation has judgments of any kind.
func HasVotes(r pipeline.Relation) bool { return len(r.Votes)+len(r.Judgments)+len(r.ModelVotes) > 0 }

// Votes gives each judged subject the votes of one source: a person's votes, else its scores,
// else a model's votes. Beside votes, the subject's other values in the knowledge base count 0.
func Votes(r pipeline.Relation) (votes []data.Row) {
	scores := slices.Clone(r.Judgments)
	for i := range scores {
		scores[i].Votes = float64(scores[i].Score)
	}
	taken := map[string]bool{}
	for _, source := range [][]data.Row{completed(r.KB, r.Votes), scores, completed(r.KB, r.ModelVotes)} {
		for _, rows := range group.By(source, func(row data.Row) string { return row.Subject }) {
			if subject := rows[0].Subject; !taken[subject] {
				taken[subject], votes = true, append(votes, rows...)
			}
		}
	}
	return votes
}

func completed(kb *data.KB, votes []data.Row) (all []data.Row) {
	for _, rows := range group.By(votes, func(row data.Row) string { return row.Subject }) {
		all = append(all, rows...)
		for _, held := range kb.HeldBy(rows[0].Subject) {
			if value := kb.Values.At(int(held)); !slices.ContainsFunc(rows, func(row data.Row) bool { return row.Value == value }) {
				all = append(all, data.Row{Position: rows[0].Position, Triple: data.Triple{Subject: rows[0].Subject, Value: value}})
			}
		}
	}
	return all
}

// ByPeople is the set of subjects whose judgments are not model-labelled.
func ByPeople(r pipeline.Relation) map[string]bool {
	subjects := map[string]bool{}
	for _, row := range slices.Concat(r.Votes, r.Judgments) {
		subjects[row.Subject] = true
	}
	return subjects
}
