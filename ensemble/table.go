package ensemble

import (
	"context"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/pipeline"
)

// PredictTable is Predict for a file. It takes any header off the table first.
func (m *Model) PredictTable(relation string, table *data.Table, options Options, observer pipeline.Observer) (predictions []Prediction, err error) {
	err = m.withQuery(relation, options, func(q query) error {
		if err := table.SkipHeader(pipeline.Knows(q.Relation, q.titles)); err != nil {
			return err
		}
		observer.LogSkipped(table)
		predictions, err = q.predict(context.Background(), table.Rows, observer.Meter)
		return err
	})
	return predictions, err
}
