package ensemble

import (
	"bytes"
	"context"
	"encoding/json"
	"io"

	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/ensemble/eval"
	"github.com/triplescore/triplescore/ensemble/extract"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/ensemble/training"
	"github.com/triplescore/triplescore/internal/store"
)

// Train is TrainContext without a context.
func Train(settings Settings, observer pipeline.Observer, draw func(io.Writer, *Report) error) (*Report, error) {
	return TrainContext(context.Background(), settings, observer, draw)
}

// TrainContext runs the stages that its scorers read, cross-validates, fits the final stack and
// publishes the model with report.json. If draw is not nil, it writes report.html; package report
// has one. When the context ends, it stops after the stage or fold that is under way.
func TrainContext(ctx context.Context, settings Settings, observer pipeline.Observer, draw func(io.Writer, *Report) error) (report *Report, err error) {
	err = training.With(ctx, settings, observer, func(d *training.Data) error {
		if err := d.Prepare(catalog.Current(), d.Usual(), settings.Scorers); err != nil {
			return err
		}
		v, err := eval.Validate(ctx, d)
		if err != nil {
			return err
		}
		final, _, err := d.Fitter.Fit(extract.Plain(d.Groups))
		if err != nil {
			return err
		}
		report = v.Report()
		report.AddWeights(final)
		if err := storeStack(d, final); err != nil {
			return err
		}
		if err := storeScores(ctx, d); err != nil {
			return err
		}
		return publish(d.Folder, report, draw)
	})
	return report, err
}

// publish draws the reports first, so that a failure there leaves the old model in place.
func publish(folder *store.Folder, report *Report, draw func(io.Writer, *Report) error) error {
	content, err := json.MarshalIndent(report, "", "  ")
	var page bytes.Buffer
	if err == nil && draw != nil {
		err = draw(&page, report)
	}
	if err != nil {
		return err
	}
	return folder.Publish(store.Attachment{Name: "report.json", Content: append(content, '\n')}, store.Attachment{Name: "report.html", Content: page.Bytes()})
}
