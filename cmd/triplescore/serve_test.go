package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/internal/testkit"
)

func startServer(t *testing.T, args ...string) (command *exec.Cmd, url string) {
	command = exec.Command("triplescore", append([]string{"serve", "--addr", "127.0.0.1:0", "--json"}, args...)...)
	out, err := command.StdoutPipe()
	testkit.Check(t, err)
	testkit.Check(t, command.Start())
	t.Cleanup(func() { _, _ = command.Process.Kill(), command.Wait() })
	var started struct{ URL string }
	testkit.Check(t, json.NewDecoder(out).Decode(&started))
	return command, started.URL
}

func postJSON(url string, body, answer any) error {
	content, _ := json.Marshal(body)
	response, err := http.Post(url, "application/json", strings.NewReader(string(content)))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", content, response.Status)
	}
	return json.NewDecoder(response.Body).Decode(answer)
}

func TestServedScoresAreThoseOfPredict(t *testing.T) {
	data, model := sampleFolders(t)
	run(t, "train", "--data", data, "--model", model)
	_, url := startServer(t, "--model", model)
	for _, relation := range []string{"profession", "nationality"} {
		input := testkit.Write(t, t.TempDir(), relation+".kb", testkit.Read(t, data, relation+".kb")+"Marie Curie\tFrance\nMarie Curie\tBeekeeper\n")
		var predicted []ensemble.Prediction
		testkit.Check(t, json.Unmarshal([]byte(run(t, "predict", "--model", model, "--json", "-i", input)), &predicted))
		var requests []ensemble.Request
		for _, p := range predicted {
			requests = append(requests, ensemble.Request{Relation: relation, Subject: p.Subject, Values: []string{p.Value}})
		}
		var batch struct{ Answers []ensemble.Answer }
		testkit.Check(t, postJSON(url+"/v1/batch", map[string]any{"requests": requests}, &batch))
		for i, p := range predicted {
			var alone ensemble.Answer
			testkit.Check(t, postJSON(url+"/v1/score", requests[i], &alone))
			if want := (ensemble.ValueScore{Value: p.Value, Score: p.Score, Raw: p.Raw, Main: p.Main}); alone.Scores[0] != want || batch.Answers[i].Scores[0] != want {
				t.Errorf("%s: got %+v alone and %+v in a batch, want %+v", p.Subject, alone.Scores, batch.Answers[i].Scores, want)
			}
		}
		if len(predicted) < 100 {
			t.Errorf("only %d triples were compared", len(predicted))
		}
	}
}

func TestServeFinishesARequestWhenStopped(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there is no SIGTERM")
	}
	command, url := startServer(t)
	address := strings.TrimPrefix(url, "http://")
	connection, err := net.Dial("tcp", address)
	testkit.Check(t, err)
	defer connection.Close()
	const body = `{"text": "Ann Roe was a poet.", "values": ["poet"]}`
	fmt.Fprintf(connection, "POST /v1/score HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n", len(body))
	answers := bufio.NewReader(connection)
	_, err = http.ReadResponse(answers, nil)
	testkit.Check(t, err)
	testkit.Check(t, command.Process.Signal(syscall.SIGTERM))
	for err == nil {
		var other net.Conn
		if other, err = net.Dial("tcp", address); err == nil {
			other.Close()
			time.Sleep(5 * time.Millisecond)
		}
	}
	fmt.Fprint(connection, body)
	response, err := http.ReadResponse(answers, nil)
	testkit.Check(t, err)
	if answer, _ := io.ReadAll(response.Body); !strings.Contains(string(answer), `"value":"poet"`) {
		t.Errorf("got %s", answer)
	}
	testkit.Check(t, command.Wait())
}

func TestKillLosesNoAcceptedVote(t *testing.T) {
	data, model := sampleFolders(t)
	for _, name := range []string{"profession.train", "nationality.train"} {
		testkit.Check(t, os.Remove(filepath.Join(data, name)))
	}
	var accepted []string
	for round := range 4 {
		command, url := startServer(t, "--data", data, "--model", model)
		for votes := 0; ; votes++ {
			if votes == 2 {
				time.AfterFunc(time.Duration(round)*time.Millisecond, func() { _ = command.Process.Kill() })
			}
			var asked struct{ Next *ensemble.Description }
			if postJSON(url+"/v1/judge/next", map[string]any{"relation": "profession"}, &asked) != nil || asked.Next == nil {
				break
			}
			vote := map[string]any{"relation": "profession", "subject": asked.Next.Subject, "main": asked.Next.Values[:1]}
			if postJSON(url+"/v1/judge/vote", vote, &struct{}{}) == nil {
				accepted = append(accepted, asked.Next.Subject+"\t"+asked.Next.Values[0]+"\t1\n")
			}
		}
	}
	written, left := testkit.Read(t, data, "profession.votes"), run(t, "judge", "--data", data, "--model", model, "--relation", "profession", "--next", "99")
	for _, row := range accepted {
		if subject, _, _ := strings.Cut(row, "\t"); strings.Count(written, row) != 1 || strings.Contains(left, subject) {
			t.Errorf("%q was accepted, and the file has\n%s", row, written)
		}
	}
	if len(accepted) < 2 {
		t.Errorf("only %d votes were accepted", len(accepted))
	}
	run(t, "train", "--data", data, "--model", model)
}

func TestServesAPackedModelAndItsSuccessor(t *testing.T) {
	data, model := sampleFolders(t)
	testkit.Check(t, os.Remove(filepath.Join(data, "nationality.train")))
	testkit.Check(t, os.Remove(filepath.Join(data, "profession.train")))
	packed, url := filepath.Join(t.TempDir(), "model.pack"), ""
	request := ensemble.Request{Relation: "profession", Text: "Ann Roe was a poet. She was a teacher.", Values: []string{"Poet", "Teacher"}}
	var raws []float64
	for _, votes := range []string{"", "Albert Einstein\tTeacher\n"} {
		testkit.Write(t, data, "profession.votes", votes)
		run(t, "train", "--data", data, "--model", model)
		run(t, "pack", "--model", model, "-o", packed)
		if url == "" {
			_, url = startServer(t, "--model", packed)
		}
		var want, got ensemble.Answer
		testkit.Check(t, json.Unmarshal([]byte(run(t, "score", "--json", "--model", packed, "--relation", "profession", "--text", request.Text, "Poet", "Teacher")), &want))
		for deadline := time.Now().Add(time.Minute); !slices.Equal(got.Scores, want.Scores); time.Sleep(20 * time.Millisecond) {
			if testkit.Check(t, postJSON(url+"/v1/score", request, &got)); time.Now().After(deadline) {
				t.Fatalf("got %+v, want %+v", got, want)
			}
		}
		raws = append(raws, got.Scores[1].Raw)
	}
	if raws[0] >= raws[1] {
		t.Errorf("a vote for Teacher took its score from %v to %v", raws[0], raws[1])
	}
}
