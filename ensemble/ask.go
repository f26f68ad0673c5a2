package ensemble

import (
	"fmt"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/features"
)

// ask resolves a question about one known subject: for a value, or for all that it holds.
func ask(r *features.Relation, subject, value string, options Options) ([]data.Row, error) {
	resolver := pipeline.NewResolver(r, titles(options.Articles))
	name, known, err := resolver.Subject(subject)
	if err != nil {
		return nil, err
	} else if !known {
		return nil, unknownName("subject", subject, r.KB.Subjects, r.Index.Entities)
	}
	if value != "" {
		row := data.Row{Triple: data.Triple{Subject: name, Value: value}}
		if err := row.CheckNames(); err != nil {
			return nil, err
		}
		return resolver.Rows([]data.Row{row})
	}
	var rows []data.Row
	for _, held := range r.KB.HeldBy(name) {
		rows = append(rows, data.Row{Triple: data.Triple{Subject: name, Value: r.KB.Values.At(int(held))}})
	}
	if rows == nil {
		return nil, &NoValuesError{name, r.Name}
	}
	return rows, nil
}

// A NoValuesError says that a known subject is not in a relation's knowledge base.
type NoValuesError struct{ Subject, Relation string }

func (e *NoValuesError) Error() string {
	return fmt.Sprintf("%s has no %s in the knowledge base; predict, or explain with a value, can score one", e.Subject, e.Relation)
}

func unknownName(role, typed string, lists ...data.Names) error {
	for _, names := range lists {
		if like := names.Suggest(typed); like != nil {
			return fmt.Errorf("unknown %s %q; did you mean %s?", role, typed, strings.Join(like, ", or "))
		}
	}
	return fmt.Errorf("unknown %s %q", role, typed)
}
