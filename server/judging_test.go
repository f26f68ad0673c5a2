package server

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/internal/testkit"
)

func (f fixture) judgeNext() (subject string, receipt receipt) {
	next := ask[nextAnswer](f, "/v1/judge/next", nextRequest{Relation: "profession"}).Next
	return next.Subject, ask[voteAnswer](f, "/v1/judge/vote", voteRequest{"profession", next.Subject, next.Values[:1]}).receipt
}

func (f fixture) until(what string, done func() bool) {
	f.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			f.Fatal("waited in vain for " + what)
		}
	}
}

func (f fixture) retrain() trainingStatus {
	status := ask[trainingStatus](f, "/v1/train", struct{}{})
	f.until("the training", func() bool {
		status = ask[trainingStatus](f, "/v1/train", nil)
		return !status.Running
	})
	return status
}

func TestTwoTabs(t *testing.T) {
	f := start(t, Config{Settings: unjudged(t)})
	shown := f.expect(200, "/v1/judge/next", `{"relation": "profession"}`)
	if strings.Contains(string(shown), `"raw"`) {
		t.Errorf("the question gives the model's guess away: %s", shown)
	}
	first, firstReceipt := f.judgeNext()
	second, _ := f.judgeNext()
	if first == second || strings.Contains(string(shown), `"subject":"`+first) {
		t.Errorf("%s was handed out twice", first)
	}
	again := ask[nextAnswer](f, "/v1/judge/next", nextRequest{"profession", second})
	conflicting, _ := json.Marshal(voteRequest{"profession", second, again.Next.Values[1:]})
	f.expect(409, "/v1/judge/vote", string(conflicting), "judged already")
	ask[struct{}](f, "/v1/judge/undo", firstReceipt)
	if got, want := testkit.Read(t, f.config.Settings.Data, "profession.votes"), second+"\t"+again.Next.Values[0]+"\t1\n"; got != want || again.Judged != 2 {
		t.Errorf("the file has %q, want %q; %d were judged, want 2", got, want, again.Judged)
	}
}

func TestRetrainKeepsTheSettings(t *testing.T) {
	plain := unjudged(t)
	own := plain
	own.Seed, own.Folds, own.Clip, own.Files.Articles = 7, 3, mapping.Clip{Low: 2, High: 5}, filepath.Join(t.TempDir(), "elsewhere.jsonl")
	testkit.Check(t, os.Rename(filepath.Join(own.Data, "articles.jsonl"), own.Files.Articles))
	_, err := ensemble.Train(own, pipeline.Observer{}, nil)
	testkit.Check(t, err)
	f := start(t, Config{Settings: plain})
	for round, want := range []int{4, 8} {
		for range 4 {
			f.judgeNext()
		}
		status := f.retrain()
		if a := status.Accuracy[1]; a.After.Subjects != want || a.Unjudged.Subjects != want || (a.Before != nil) != (round == 1) {
			t.Errorf("after %d votes: got %+v", want, a)
		}
	}
	own.Model = filepath.Join(t.TempDir(), "model")
	_, err = ensemble.Train(own, pipeline.Observer{}, nil)
	testkit.Check(t, err)
	direct, err := ensemble.Load(own.Model)
	testkit.Check(t, err)
	defer direct.Close()
	if got := ask[modelInfo](f, "/v1/model", nil).ID; got != direct.ID() || got == "" {
		t.Errorf("the retrained model is %q, and one trained with its settings %q", got, direct.ID())
	}
}

func TestSwapsFailNoRequest(t *testing.T) {
	f := start(t, Config{Settings: unjudged(t)})
	settings, stop := f.config.Settings, make(chan struct{})
	var load sync.WaitGroup
	defer load.Wait()
	defer close(stop)
	const request = `{"relation": "profession", "subject": "Albert Einstein", "explain": true}`
	for _, c := range [][2]string{{"/v1/score", request}, {"/v1/batch", `{"requests": [` + strings.Repeat(request+",", 9) + request + `]}`}, {"/v1/subjects?relation=profession&value=Poet"}} {
		load.Go(func() {
			for {
				select {
				case <-stop:
					return
				case <-time.After(time.Millisecond):
				}
				if status, answer, err := f.send(c[0], c[1]); status != 200 || strings.Contains(string(answer), `"error"`) {
					t.Errorf("%s: %d %.200s %v", c[0], status, answer, err)
					return
				}
			}
		})
	}
	id := ask[modelInfo](f, "/v1/model", nil).ID
	changed := func() bool {
		old := id
		id = ask[modelInfo](f, "/v1/model", nil).ID
		return id != old
	}
	for range 2 {
		f.judgeNext()
		if status := f.retrain(); !changed() {
			t.Fatalf("the old model is served after %+v", status)
		}
	}
	f.judgeNext()
	_, err := ensemble.Train(settings, pipeline.Observer{}, nil)
	testkit.Check(t, err)
	f.until("a model that was trained elsewhere", changed)

	testkit.Write(t, settings.Data, "profession.votes", "Albert Einstein\tPhysicist\tmany\n")
	if status := f.retrain(); !strings.Contains(status.Error, "profession.votes:1") {
		t.Errorf("got %+v, want the place of the fault", status)
	}
	testkit.Write(t, settings.Model, "manifest.json", "{")
	if f.until("the damage to be seen", func() bool { return f.models.failures.Get() > 0 }); changed() {
		t.Error("a failure changed the model")
	}
}

func TestRefusesAModelOfOtherData(t *testing.T) {
	settings := unjudged(t)
	start(t, Config{Settings: settings})
	testkit.Write(t, settings.Data, "profession.kb", "Ann Roe\tPoet\nBo Poe\tPoet\n")
	_, err := New(t.Context(), Config{Settings: settings})
	testkit.Fails(t, err, "lacks most subjects of", "profession.kb")
}
