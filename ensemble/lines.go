package ensemble

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	fastjson "github.com/goccy/go-json"

	"github.com/triplescore/triplescore/data"
)

// linesInFlight bounds the requests that have been read and not yet written.
const linesInFlight = 32

// maxLineBytes leaves room for the escapes of the longest text.
const maxLineBytes = 2 * data.MaxTextBytes

// ScoreLines reads a Request in JSON from each line, and writes its Answer, or {"error": "..."}, as
// soon as it is known and in the same order. A request takes what it leaves out from defaults,
// except for its text and values. It returns the number of lines that got an error.
func (m *Model) ScoreLines(ctx context.Context, in io.Reader, out io.Writer, defaults Request, options Options) (failed int, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	type reply struct {
		line []byte
		err  error
	}
	replies, writer := make(chan chan reply, linesInFlight), bufio.NewWriterSize(out, 64<<10)
	var readErr error
	go func() {
		defer close(replies)
		reader := bufio.NewReaderSize(in, 64<<10)
		for readErr == nil {
			var line []byte
			if line, readErr = readLine(reader); len(bytes.TrimSpace(line)) == 0 {
				continue
			}
			answered := make(chan reply, 1)
			select {
			case replies <- answered:
			case <-ctx.Done():
				readErr = ctx.Err()
				return
			}
			go func() {
				answer, err := m.answerLine(line, defaults, options)
				answered <- reply{answer, err}
			}()
		}
	}()
	for {
		var answered chan reply
		select {
		case answered = <-replies:
		case <-ctx.Done(): // the reader may be waiting for input
			return failed, cmp.Or(writer.Flush(), ctx.Err())
		}
		if answered == nil {
			break
		}
		r := <-answered
		if r.err != nil {
			failed++
			r.line, _ = fastjson.MarshalWithOption(map[string]string{"error": r.err.Error()}, fastjson.DisableHTMLEscape())
		}
		if _, err = writer.Write(append(r.line, '\n')); err == nil && len(replies) == 0 {
			err = writer.Flush()
		}
		if err != nil {
			return failed, err
		}
	}
	if errors.Is(readErr, io.EOF) {
		readErr = nil
	}
	return failed, readErr
}

func (m *Model) answerLine(line []byte, defaults Request, options Options) ([]byte, error) {
	if len(line) > maxLineBytes {
		return nil, fmt.Errorf("the line is longer than the limit of %d MiB", maxLineBytes>>20)
	} else if !utf8.Valid(line) {
		return nil, errors.New("the line is not UTF-8")
	}
	request := Request{Subject: defaults.Subject, Relation: defaults.Relation, Explain: defaults.Explain}
	if err := fastjson.Unmarshal(line, &request); err != nil {
		if wrong, ok := errors.AsType[*fastjson.UnmarshalTypeError](err); ok && strings.EqualFold(wrong.Field, "values") {
			return nil, errors.New(`the values must be a list of strings, as in ["teacher", "poet"]`)
		}
		return nil, fmt.Errorf("expected a JSON object with text and values: %.200s", err.Error())
	}
	answer, err := m.Score(request, options)
	if err != nil {
		return nil, err
	}
	return fastjson.MarshalWithOption(answer, fastjson.DisableHTMLEscape())
}

// readLine keeps little more than maxLineBytes of a longer line.
func readLine(reader *bufio.Reader) (line []byte, err error) {
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
		var part []byte
		if part, err = reader.ReadSlice('\n'); len(line) <= maxLineBytes {
			line = append(line, part...)
		}
	}
	return line, err
}
