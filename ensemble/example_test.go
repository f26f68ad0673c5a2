package ensemble_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"testing"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/sample"
	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/ensemble/pipeline"
)

// dataDir holds the embedded sample, and modelDir a model that was trained on it.
var dataDir, modelDir string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "ensemble-test-")
	if err != nil {
		log.Fatal(err)
	}
	settings := ensemble.Defaults()
	dataDir, modelDir = filepath.Join(dir, "data"), filepath.Join(dir, "model")
	settings.Data, settings.Model = dataDir, modelDir
	if err = sample.Write(dataDir); err == nil {
		_, err = ensemble.Train(settings, pipeline.Observer{}, nil)
	}
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	m.Run()
}

func ExampleTrain() {
	settings := ensemble.Defaults()
	settings.Data, settings.Model = dataDir, modelDir
	report, err := ensemble.Train(settings, pipeline.Observer{}, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range report.Relations {
		fmt.Println(r.Name, r.JudgedTriples, "judgments")
	}
	// Output:
	// nationality 87 judgments
	// profession 176 judgments
}

func ExampleLoad() {
	model, err := ensemble.Load(modelDir)
	if err != nil {
		log.Fatal(err)
	}
	predictions, err := model.Predict("profession", []data.Triple{
		{Subject: "Albert Einstein", Value: "Physicist"},
		{Subject: "Albert Einstein", Value: "Rapper"},
	}, ensemble.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range predictions {
		fmt.Println(p.Value, "is primary:", p.Score >= 5)
	}
	model.Close()
	// Output:
	// Physicist is primary: true
	// Rapper is primary: false
}

func ExampleModel_RankValues() {
	model, err := ensemble.Load(modelDir)
	if err != nil {
		log.Fatal(err)
	}
	values, err := model.RankValues("profession", "Ronald Reagan", ensemble.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(values[0].Value)
	model.Close()
	// Output: Politician
}
