package judge

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
)

const (
	maxTries       = 6
	maxReplyBytes  = 4 << 20
	maxReplyTime   = 5 * time.Minute
	maxWaitSeconds = 120
	quotedBytes    = 200
)

// An LLM is a language model behind an OpenAI-compatible address.
type LLM struct {
	// URL is that of the server, of its API or of its chat completions.
	URL, Model string
	// Key may be "". No error holds it.
	Key string
	// FirstWait is the wait before a request's second try, and doubles with each further one.
	FirstWait time.Duration
}

// A chat asks one LLM.
type chat struct {
	LLM
	endpoint string
	client   *http.Client
	// plain is set for a server that takes no schema or temperature.
	plain bool
}

func newChat(llm LLM) (*chat, error) {
	u, err := url.Parse(llm.URL)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("the language model's address must be a URL such as http://127.0.0.1:8080/v1")
	}
	if u.Path = strings.TrimSuffix(strings.TrimRight(u.Path, "/"), "/chat/completions"); u.Path == "" {
		u.Path = "/v1"
	}
	// A redirect could take the key and the texts elsewhere.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &chat{LLM: llm, endpoint: u.JoinPath("chat/completions").String(), client: &http.Client{Timeout: maxReplyTime, CheckRedirect: stay}}, nil
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

type completionRequest struct {
	Model          string          `json:"model,omitempty"`
	Messages       []message       `json:"messages"`
	Temperature    *float64        `json:"temperature,omitempty"`
	ResponseFormat json.RawMessage `json:"response_format,omitempty"`
}

// errRefused is the error of a request that the server took for wrong. Another subject's may pass.
var errRefused = errors.New("the request was refused")

// complete returns the reply to a prompt. The format is dropped, for good, if the server does better without.
func (c *chat) complete(ctx context.Context, prompt string, format json.RawMessage, retrying backoff.Notify) (reply string, err error) {
	send := func(r completionRequest) (string, error) {
		r.Model, r.Messages = c.Model, []message{{"user", prompt}}
		waits := &backoff.ExponentialBackOff{InitialInterval: c.FirstWait, Multiplier: 2, RandomizationFactor: 0.25, MaxInterval: time.Minute}
		return backoff.Retry(ctx, func() (string, error) { return c.post(ctx, r) },
			backoff.WithBackOff(waits), backoff.WithMaxTries(maxTries), backoff.WithMaxElapsedTime(0), backoff.WithNotify(retrying))
	}
	if !c.plain {
		if reply, err = send(completionRequest{Temperature: new(0.0), ResponseFormat: format}); !errors.Is(err, errRefused) {
			return reply, err
		}
	}
	reply, err = send(completionRequest{})
	c.plain = c.plain || err == nil
	return reply, err
}

func (c *chat) post(ctx context.Context, r completionRequest) (string, error) {
	body, err := json.Marshal(r)
	if err != nil {
		return "", backoff.Permanent(err)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.endpoint, bytes.NewReader(body))
	if err != nil {
		return "", backoff.Permanent(err)
	}
	if request.Header.Set("Content-Type", "application/json"); c.Key != "" {
		request.Header.Set("Authorization", "Bearer "+c.Key)
	}
	response, err := c.client.Do(request)
	if err != nil {
		// The outer error repeats the address, which may hold a secret.
		return "", fmt.Errorf("the language model does not answer: %s", c.quote(errors.Unwrap(err).Error()))
	}
	defer response.Body.Close()
	if body, err = io.ReadAll(io.LimitReader(response.Body, maxReplyBytes)); err != nil {
		return "", fmt.Errorf("the language model's answer is cut short: %w", err)
	} else if response.StatusCode != http.StatusOK {
		return "", c.statusError(response, body)
	}
	var completion struct{ Choices []struct{ Message message } }
	if json.Unmarshal(body, &completion) != nil || len(completion.Choices) == 0 {
		return "", fmt.Errorf("the answer is no chat completion: %s", c.quote(string(body)))
	}
	return completion.Choices[0].Message.Content, nil
}

// statusError says whether to try again, and when.
func (c *chat) statusError(response *http.Response, body []byte) error {
	status := response.StatusCode
	err := fmt.Errorf("the language model's server answered %d %s: %s", status, http.StatusText(status), c.quote(string(body)))
	switch {
	case status == http.StatusBadRequest, status == http.StatusRequestEntityTooLarge, status == http.StatusUnprocessableEntity:
		return backoff.Permanent(fmt.Errorf("%w: %w", errRefused, err))
	case status < http.StatusInternalServerError && status != http.StatusRequestTimeout && status != http.StatusTooManyRequests:
		return backoff.Permanent(fmt.Errorf("%w; check the address, the model's name and the key", err))
	}
	if seconds, _ := strconv.Atoi(response.Header.Get("Retry-After")); seconds > 0 {
		return fmt.Errorf("%w; %w", err, backoff.RetryAfter(min(seconds, maxWaitSeconds)))
	}
	return err
}

// quote makes what a server said fit for a log. Some repeat the key that they were sent.
func (c *chat) quote(said string) string {
	if c.Key != "" {
		said = strings.NewReplacer(c.Key, "[key]", strings.ReplaceAll(c.Key, "/", `\/`), "[key]").Replace(said)
	}
	return fmt.Sprintf("%.*s", quotedBytes, strings.Join(strings.Fields(said), " "))
}
